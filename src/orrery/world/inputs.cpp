#include "orrery/world/inputs.hpp"

#include <algorithm>

#include "orrery/world/detail/seats.hpp"
#include "orrery/world/game.hpp"

namespace orrery {
namespace {

const detail::Seat* seat_of(const World& world, Player player) {
  const List<detail::Seat>& seats = world.get<detail::PlayerSeats>().seats;
  return player.index < seats.size() && seats[player.index].present ? &seats[player.index] : nullptr;
}

Vec2 direction_named(std::string_view name) {
  if (name == "left") return {-1, 0};
  if (name == "right") return {1, 0};
  if (name == "up") return {0, -1};
  if (name == "down") return {0, 1};
  fail(concat("an axis has no direction \"", name, "\"; it has left, right, up and down"));
}

/// How many ticks back a span of time reaches, within what the world remembers.
std::uint32_t reach_of(const World& world, float seconds) { return std::min(world.ticks(seconds), world.tick_rate()); }

}  // namespace

const InputFrame& PlayerControls::frame() const {
  static constexpr InputFrame idle;
  const detail::Seat* seat = seat_of(*world_, player_);
  if (!seat || ticks_ago_ > detail::remembered_ticks(world_->tick_rate())) return idle;
  const std::uint64_t now = world_->get<detail::WorldClock>().inputs_taken;
  for (std::size_t i = seat->recent.size(); i-- > 0;) {
    if (seat->recent[i].since + ticks_ago_ <= now) return seat->recent[i].frame;
  }
  return idle;
}

bool PlayerControls::present() const { return seat_of(*world_, player_) != nullptr; }

bool PlayerControls::held(std::string_view button) const {
  const std::size_t dot_at = button.find('.');
  if (dot_at == std::string_view::npos) return frame().button(world_->game().controls.button_slot(button));
  return dot(axis(button.substr(0, dot_at)), direction_named(button.substr(dot_at + 1))) > 0.5F;
}

Vec2 PlayerControls::axis(std::string_view name) const { return frame().axis(world_->game().controls.axis_slot(name)); }

PlayerControls PlayerControls::ago(std::uint32_t ticks) const {
  PlayerControls earlier = *this;
  earlier.ticks_ago_ += std::min(ticks, UINT32_MAX - ticks_ago_);
  return earlier;
}

bool PlayerControls::pressed_within(std::string_view button, float seconds) const {
  for (std::uint32_t back = 0; back <= reach_of(*world_, seconds); ++back) {
    if (ago(back).pressed(button)) return true;
  }
  return false;
}

bool PlayerControls::combo(std::initializer_list<std::string_view> buttons, float seconds) const {
  if (buttons.size() == 0 || !pressed(buttons.end()[-1])) return false;
  const std::uint32_t reach = reach_of(*world_, seconds);
  std::uint32_t back = 0;
  for (const std::string_view* next = buttons.end() - 1; next != buttons.begin(); --next) {
    const std::string_view step = next[-1];
    // Two different buttons may come on one tick, but one press cannot count twice.
    const bool is_repeated = step == *next;
    if (is_repeated) ++back;
    // A fighter who is crouching already need not stand up to begin with "down".
    const bool may_be_held = next - 1 == buttons.begin() && !is_repeated && step.find('.') != std::string_view::npos;
    while (back <= reach && !(may_be_held ? ago(back).held(step) : ago(back).pressed(step))) ++back;
  }
  return back <= reach;
}

Inputs::Inputs(const World& world) : dt(world.dt()), world_(&world) {}

List<Player> Inputs::players() const {
  List<Player> present;
  for (std::uint32_t index = 0; index < world_->get<detail::PlayerSeats>().seats.size(); ++index) {
    if (seat_of(*world_, {index})) present.push_back({index});
  }
  return present;
}

bool Inputs::any_pressed(std::string_view button) const {
  return std::ranges::any_of(players(), [&](Player player) { return of(player).pressed(button); });
}

}  // namespace orrery
