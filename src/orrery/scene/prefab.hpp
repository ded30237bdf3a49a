#pragma once

#include "orrery/core/name.hpp"
#include "orrery/scene/transform.hpp"
#include "orrery/world/bundle.hpp"

namespace orrery {

/// Content: an entity, first in the bundle, with its children. Positions are relative to where it will be spawned.
struct Prefab {
  Bundle bundle;
};

/// A Fault if the prefab does not load.
Entity spawn_prefab(World& world, Name prefab, const Transform& at = {}, Level level = main_level);

}  // namespace orrery
