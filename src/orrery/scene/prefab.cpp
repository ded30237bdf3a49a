#include "orrery/scene/prefab.hpp"

#include "orrery/scene/detail/spawn_bundle.hpp"
#include "orrery/world/detail/shelves.hpp"
#include "orrery/world/world.hpp"

namespace orrery {

Entity spawn_prefab(World& world, Name prefab, const Transform& at, Level level) {
  const Bundle& bundle = world.content().get<Prefab>(prefab).bundle;
  if (bundle.entities.empty()) fail(concat("the prefab \"", prefab, "\" holds no entity"));
  const Entity root = detail::spawn_bundle(world, bundle, at, level).front();
  if (!world.has<Transform>(root)) world.add(root, at);
  if (detail::Supplier* supplier = detail::shelves_of(world.content()).supplier) supplier->note_spawn(prefab, root);
  return root;
}

}  // namespace orrery
