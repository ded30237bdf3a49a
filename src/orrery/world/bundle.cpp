#include "orrery/world/bundle.hpp"

#include <algorithm>

#include "orrery/core/reflect.hpp"
#include "orrery/world/world.hpp"

namespace orrery {
namespace {

class IdMap {
 public:
  IdMap(const Bundle& bundle, const List<Entity>& spawned) {
    for (std::size_t i = 0; i < spawned.size(); ++i) pairs_.push_back({bundle.entities[i].id, spawned[i]});
    std::ranges::sort(pairs_);
  }

  Entity operator()(Entity old) const {
    const auto* found = std::ranges::lower_bound(pairs_, old, {}, &std::pair<Entity, Entity>::first);
    return old && found != pairs_.end() && found->first == old ? found->second : Entity{};
  }

 private:
  List<std::pair<Entity, Entity>> pairs_;
};

Entity make_over(World& world, Entity entity, Level level, const List<Any>& components) {
  for (const Entity child : world.children_of(entity)) world.destroy(child);
  if (world.level_of(entity) != level) world.move_to(entity, level);
  for (const TypeInfo* type : world.components_of(entity)) {
    if (type != &type_of<Family>() && std::ranges::count(components, type, &Any::type) == 0) {
      world.remove_any(entity, *type);
    }
  }
  for (const Any& component : components) world.add_any(entity, component);
  return entity;
}

}  // namespace

Bundle export_entity(const World& world, Entity root) {
  Bundle bundle{.level = world.level_of(root)};
  for (const Entity entity : world.family_of(root)) {
    BundledEntity& bundled = bundle.entities.push_back({entity, entity == root ? Entity{} : world.parent_of(entity)});
    for (const TypeInfo* type : world.components_of(entity)) {
      if (type != &type_of<Family>()) bundled.components.push_back({*type, world.find_any(entity, *type)});
    }
  }
  return bundle;
}

List<Entity> import_entities(World& world, const Bundle& bundle, Level level) {
  return import_entities(world, bundle, ImportOptions{.level = level});
}

List<Entity> import_entities(World& world, const Bundle& bundle, const ImportOptions& options) {
  List<Entity> spawned;
  for (const BundledEntity& bundled : bundle.entities) {
    const bool is_there = spawned.empty() && world.alive(options.onto);
    spawned.push_back(is_there ? make_over(world, options.onto, options.level, bundled.components)
                               : world.spawn_any(options.level, bundled.components));
  }

  const IdMap new_id{bundle, spawned};
  const auto remap_entity = [&new_id](void* field) {
    *static_cast<Entity*>(field) = new_id(*static_cast<Entity*>(field));
  };
  const auto remap_level = [&bundle, &options](void* field) {
    Level& named = *static_cast<Level*>(field);
    if (!named) return;
    named = named == bundle.level ? options.level : options.other_level ? options.other_level(named) : Level{};
  };
  for (std::size_t i = 0; i < spawned.size(); ++i) {
    for (const Any& component : bundle.entities[i].components) {
      void* value = world.try_edit_any(spawned[i], *component.type());
      visit_each(*component.type(), value, type_of<Entity>(), remap_entity);
      visit_each(*component.type(), value, type_of<Level>(), remap_level);
    }
    if (const Entity parent = new_id(bundle.entities[i].parent)) world.set_parent(spawned[i], parent);
  }
  return spawned;
}

}  // namespace orrery
