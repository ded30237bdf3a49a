#include "orrery/scene/transform.hpp"

#include "orrery/scene/detail/pins.hpp"
#include "orrery/scene/detail/systems.hpp"
#include "orrery/world/world.hpp"

namespace orrery {
namespace {

void follow_parent(World& world, Entity child, const Attached& attached) {
  const Transform* parent = world.find<Transform>(world.parent_of(child));
  if (!parent) return;
  Transform relative{attached.offset, attached.rotation};
  if (const Pinned* pinned = world.find<Pinned>(child)) relative = detail::follow_pin(world, child, *pinned, relative);
  const Transform wanted = *parent * relative;
  if (world.get<Transform>(child) != wanted) world.edit<Transform>(child) = wanted;
}

/// The next entity below `top`, parents first. It needs no stack, so any depth will do.
Entity next_below(const World& world, Entity top, Entity current, bool enters) {
  if (const Entity child = world.get<Family>(current).first_child; enters && child) return child;
  for (; current != top; current = world.parent_of(current)) {
    if (const Entity sibling = world.get<Family>(current).next_sibling) return sibling;
  }
  return {};
}

}  // namespace

void detail::follow_parents(World& world) {
  for (const auto [top, family] : world.query<Entity, const Family, With<Attached>>()) {
    if (world.has<Attached>(family.parent)) continue;
    for (Entity entity = top; entity;) {
      const Attached* attached = world.find<Attached>(entity);
      if (attached) follow_parent(world, entity, *attached);
      entity = next_below(world, top, entity, attached != nullptr);
    }
  }
}

}  // namespace orrery
