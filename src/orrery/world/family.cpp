#include "orrery/world/family.hpp"

#include "orrery/world/detail/belongings.hpp"
#include "orrery/world/persistence.hpp"
#include "orrery/world/world.hpp"

namespace orrery {

Family& World::family(Entity entity) {
  if (!has<Family>(entity)) add_any(entity, Any{Family{}});
  return edit<Family>(entity);
}

void World::detach(Entity child) {
  if (!parent_of(child)) return;
  Family& links = family(child);
  const Entity previous = std::exchange(links.previous_sibling, {});
  const Entity next = std::exchange(links.next_sibling, {});
  Family& parent = family(std::exchange(links.parent, {}));
  (previous ? family(previous).next_sibling : parent.first_child) = next;
  (next ? family(next).previous_sibling : parent.last_child) = previous;
}

void World::set_parent(Entity child, Entity parent) {
  require_alive(child, "set_parent");
  if (!parent) return detach(child);
  require_alive(parent, "set_parent");
  const Family* own = find<Family>(child);
  for (Entity above = parent; above; above = own && own->first_child ? parent_of(above) : Entity{}) {
    require(above != child, "set_parent would make an entity its own ancestor");
  }

  detach(child);
  move_to(child, level_of(parent));
  const Entity previous = std::exchange(family(parent).last_child, child);
  (previous ? family(previous).next_sibling : family(parent).first_child) = child;
  family(child).parent = parent;
  family(child).previous_sibling = previous;
}

Entity World::parent_of(Entity child) const {
  const Family* links = find<Family>(child);
  return links ? links->parent : Entity{};
}

List<Entity> World::children_of(Entity parent) const {
  List<Entity> children;
  const Family* links = find<Family>(parent);
  for (Entity child = links ? links->first_child : Entity{}; child; child = get<Family>(child).next_sibling) {
    children.push_back(child);
  }
  return children;
}

List<Entity> World::family_of(Entity root) const {
  List<Entity> members;
  if (alive(root)) members.push_back(root);
  for (std::size_t i = 0; i < members.size(); ++i) members.append(children_of(members[i]));
  return members;
}

bool World::destroy_family(Entity root) {
  if (!has<Family>(root)) return storage_.destroy(root);
  if (is_served(*this)) {
    for (const Entity member : family_of(root)) detail::set_belongings_aside(*this, member);
  }
  detach(root);
  for (const Entity member : family_of(root)) storage_.destroy(member);
  return true;
}

}  // namespace orrery
