#include "orrery/world/input.hpp"

namespace orrery {
namespace {

constexpr float full_tilt = 32767;

}  // namespace

Vec2 InputFrame::axis(std::uint32_t slot) const {
  return clamp_length(Vec2{static_cast<float>(axes[2 * slot]), static_cast<float>(axes[2 * slot + 1])} / full_tilt, 1);
}

void InputFrame::set_axis(std::uint32_t slot, Vec2 direction) {
  const Vec2 tilt = clamp_length(direction, 1) * full_tilt;
  axes[2 * slot] = static_cast<std::int16_t>(math::to_int(math::round(tilt.x)));
  axes[2 * slot + 1] = static_cast<std::int16_t>(math::to_int(math::round(tilt.y)));
}

PlayerInput& TickInput::of(Player player) {
  require(player.index < max_players, "a player's index must be below max_players");
  if (player.index >= players.size()) players.resize(player.index + 1);
  return players[player.index];
}

}  // namespace orrery
