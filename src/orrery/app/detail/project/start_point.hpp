#pragma once

#include "orrery/physics/collider.hpp"
#include "orrery/world/world.hpp"

namespace orrery::app {

/// Where a walker begins: at an object whose name or class says so, or else in the middle of the first map. It is moved
/// to the nearest cell where it fits, and if possible has ground under it.
Vec2 start_point(const World& world, const Collider& feet);

}  // namespace orrery::app
