#pragma once

#include "orrery/physics/collider.hpp"
#include "orrery/world/world.hpp"

namespace orrery::app {

/// Where a walker begins: at an object whose name or class says so, or else in the middle of the first map. It is moved
/// to the nearest cell where it fits, and if possible has ground under it.
Vec2 start_point(const World& world, const Collider& feet);

/// Content, under the empty name: where a server's new characters begin, in place of the project's start.
struct NewcomersStart {
  Name map;
  Name object;  ///< With none, those that mark a start.
};

struct StartingPlace {
  Level level;
  Vec2 position;
};
/// Where a character begins on a server: at one of the start's objects, and anywhere that it fits within one that has
/// an area. It is a Fault if NewcomersStart leads nowhere.
StartingPlace place_for_newcomer(World& world, const Collider& feet);

}  // namespace orrery::app
