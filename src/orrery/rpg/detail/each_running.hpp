#pragma once

#include "orrery/world/world.hpp"

namespace orrery::rpg {

/// Calls `visit(Entity, T&)` for each entity whose T `is_running`, and writes nothing if none is.
///
/// It is for timers that run on most actors of a battle. An `edit` of each would have a snapshot copy, for all of those
/// rows, every other component that was edited in any one of them, such as their trees.
template <class T, class Test, class Visit>
void each_running(World& world, Test is_running, Visit visit) {
  for (const auto [seen] : world.query<const T>()) {
    if (!is_running(seen)) continue;
    return world.query<Entity, T>().each([&](Entity entity, T& own) {
      if (is_running(own)) visit(entity, own);
    });
  }
}

}  // namespace orrery::rpg
