#pragma once

#include "orrery/scene/transform.hpp"
#include "orrery/world/bundle.hpp"

namespace orrery::detail {

/// Imports a bundle whose Transforms are relative to `at`, and returns the new ids in its order.
List<Entity> spawn_bundle(World& world, const Bundle& bundle, const Transform& at, Level level);

}  // namespace orrery::detail
