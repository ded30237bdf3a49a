#include "orrery/scene/detail/spawn_bundle.hpp"

#include "orrery/world/world.hpp"

namespace orrery::detail {

List<Entity> spawn_bundle(World& world, const Bundle& bundle, const Transform& at, Level level) {
  List<Entity> spawned = import_entities(world, bundle, level);
  for (const Entity entity : spawned) {
    if (Transform* transform = world.try_edit<Transform>(entity)) *transform = at * *transform;
  }
  return spawned;
}

}  // namespace orrery::detail
