#pragma once

#include <compare>
#include <cstdint>
#include <string>

#include "orrery/core/describe.hpp"

namespace orrery {

/// The id of a thing in a world. It finds nothing once that thing is destroyed, even when its index is used again.
/// `Entity{}` is no entity.
struct Entity {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;

  /// Whether this is an id at all. `World::alive` tells whether its entity still exists.
  explicit constexpr operator bool() const { return generation != 0; }
  friend constexpr auto operator<=>(Entity, Entity) = default;
};
ORRERY_DESCRIBE(Entity, index, generation);

/// "entity 12v3": its index and generation.
std::string to_string(Entity entity);

/// The id of a level. `Level{}` is the place of things that belong to no level; it never freezes.
struct Level {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;

  explicit constexpr operator bool() const { return index != 0; }
  friend constexpr auto operator<=>(Level, Level) = default;
};
ORRERY_DESCRIBE(Level, index, generation);

/// Every world has this level. Players start in it, and `World::spawn` puts entities in it.
inline constexpr Level main_level{1, 0};

/// An event, fired by `World::discard` while the level still holds all that it had.
struct LevelDiscarding {
  Level level;
};

/// One of the players, counted from 0. As a component it marks an entity as theirs, which keeps its level awake.
struct Player {
  std::uint32_t index = 0;

  friend constexpr auto operator<=>(Player, Player) = default;
};
ORRERY_DESCRIBE((Player, seen_by(Audience::everyone)), index);

}  // namespace orrery
