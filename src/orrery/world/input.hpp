#pragma once

#include <array>
#include <cstdint>

#include "orrery/core/any.hpp"
#include "orrery/core/geometry.hpp"
#include "orrery/core/list.hpp"
#include "orrery/world/entity.hpp"

namespace orrery {

inline constexpr std::uint32_t max_players = 4096;
inline constexpr std::uint32_t max_buttons = 32;
inline constexpr std::uint32_t max_axes = 4;

/// The position of a player's controls during one tick. `Controls` says which name has which slot.
struct InputFrame {
  std::uint32_t buttons = 0;  ///< A bit for each one that is held.
  std::array<std::int16_t, 2 * max_axes> axes{};
  Vec2 pointer;  ///< In world coordinates.

  bool button(std::uint32_t slot) const { return (buttons >> slot & 1) != 0; }
  void set_button(std::uint32_t slot, bool held) { buttons = (buttons & ~(1U << slot)) | (held ? 1U << slot : 0); }
  /// Never longer than 1.
  Vec2 axis(std::uint32_t slot) const;
  void set_axis(std::uint32_t slot, Vec2 direction);

  bool operator==(const InputFrame&) const = default;
};
ORRERY_DESCRIBE(InputFrame, buttons, axes, pointer);

/// All that one player does in one tick. Apart from `join`, it is ignored unless the player is present.
struct PlayerInput {
  InputFrame frame;
  bool join = false;
  bool leave = false;
  Any brings;  ///< With `join`: a described struct for `Game::on_join`, such as a name and a loadout.
  List<Any> commands;
};
ORRERY_DESCRIBE(PlayerInput, frame, join, leave, brings, commands);

/// The only way into a world. A player with no entry holds nothing.
struct TickInput {
  List<PlayerInput> players;

  /// Adds entries as needed.
  PlayerInput& of(Player player);
};
ORRERY_DESCRIBE(TickInput, players);

}  // namespace orrery
