#include "orrery/scene/follow_edits.hpp"

#include <algorithm>
#include <map>

#include "orrery/core/detail/layout.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/scene/detail/changed_chunks.hpp"
#include "orrery/scene/edit_map.hpp"
#include "orrery/world/world.hpp"

namespace orrery {
namespace {

/// An entity of a bundle and all below it.
using Clan = std::span<const BundledEntity>;

const Any* component_of(const List<Any>& components, const TypeInfo* type) {
  const Any* found = std::ranges::find(components, type, &Any::type);
  return found != components.end() ? found : nullptr;
}

void merge(const TypeInfo& type, void* live, const void* before, const void* after) {
  if (detail::are_same(type, before, after)) return;
  if (detail::are_same(type, live, before)) return assign(type, live, after);
  // The parts of these mean nothing apart.
  if (type.kind != TypeKind::structure || &type == &type_of<Rotation>() || &type == &type_of<Entity>()) return;
  for (const MemberInfo& field : type.members) {
    merge(*field.type, field_of(live, field), field_of(before, field), field_of(after, field));
  }
}

/// One edit of one bundle, as it was spawned at one place.
class Edit {
 public:
  Edit(World& world, Level level, const Transform& at) : world_(world), level_(level), at_(at) {}

  /// Pairs a live family with what it was and is now, in order. Either clan may be empty, and then so is the family.
  void match(Entity root, Clan before, Clan after) {
    const List<Entity> family = root ? world_.family_of(root) : List<Entity>{};
    // Where children have come or gone, places say nothing about which is which.
    const bool keeps_children = before.size() == after.size();
    for (std::size_t i = 0; i < before.size() && i < family.size(); ++i) {
      const auto is_had = [&](const Any& part) { return world_.find_any(family[i], *part.type()) != nullptr; };
      if (i > 0 && !std::ranges::all_of(before[i].components, is_had)) continue;
      const bool stays = !after.empty() && (i == 0 || keeps_children);
      matches_.push_back({&before[i], stays ? &after[i] : nullptr, family[i]});
    }
    for (std::size_t i = before.empty() ? 0 : 1; i < after.size() && !keeps_children; ++i) {
      matches_.push_back({nullptr, &after[i], world_.spawn_any(level_, after[i].components)});
    }
  }

  void apply() {
    for (const auto& [before, after, live] : matches_) {
      if (before) old_ids_[before->id] = live;
      if (after) new_ids_[after->id] = live;
    }
    for (const auto& [before, after, live] : matches_) {
      if (!before) create(*after, live);
      if (before && after) change(with_live_ids(*before, old_ids_), with_live_ids(*after, new_ids_), live);
    }
    for (const auto& [before, after, live] : matches_) {
      if (!after) world_.destroy(live);
    }
  }

 private:
  struct Match {
    const BundledEntity *before, *after;
    Entity live;
  };

  static List<Any> with_live_ids(const BundledEntity& entity, const std::map<Entity, Entity>& ids) {
    List<Any> components = entity.components;
    visit_each(type_of<List<Any>>(), &components, type_of<Entity>(), [&ids](void* field) {
      const auto found = ids.find(*static_cast<Entity*>(field));
      *static_cast<Entity*>(field) = found != ids.end() ? found->second : Entity{};
    });
    return components;
  }

  void add(Entity live, const Any& component) {
    const Transform* place = component.as<Transform>();
    world_.add_any(live, place ? Any{at_ * *place} : component);
  }

  void create(const BundledEntity& entity, Entity live) {
    for (const Any& component : with_live_ids(entity, new_ids_)) add(live, component);
    if (const auto parent = new_ids_.find(entity.parent); entity.parent && parent != new_ids_.end())
      world_.set_parent(live, parent->second);
  }

  void move(Transform& live, const Transform& before, const Transform& after) const {
    if (live == at_ * before) return void(live = at_ * after);
    live.position += at_.rotation * (after.position - before.position);
    if (after.rotation != before.rotation) live.rotation = live.rotation * before.rotation.inverse() * after.rotation;
  }

  void change(const List<Any>& before, const List<Any>& after, Entity live) {
    for (const Any& old : before) {
      if (!component_of(after, old.type()) && !old.as<Transform>()) world_.remove_any(live, *old.type());
    }
    for (const Any& now : after) {
      const TypeInfo& type = *now.type();
      const Any* old = component_of(before, &type);
      const bool is_had = world_.find_any(live, type) != nullptr;
      if (!old && !is_had) add(live, now);
      // One that it had as another's need, or from the game, started at its defaults as far as anyone can tell.
      const Any from = old ? *old : Any{type};
      if (!is_had || detail::are_same(type, from.data(), now.data())) continue;
      if (const Transform* place = now.as<Transform>()) {
        move(world_.edit<Transform>(live), *from.as<Transform>(), *place);
      } else {
        merge(type, world_.try_edit_any(live, type), from.data(), now.data());
      }
    }
  }

  World& world_;
  Level level_;
  Transform at_;
  std::vector<Match> matches_;
  std::map<Entity, Entity> old_ids_, new_ids_;
};

template <class T>
const T* part_of(const BundledEntity& entity) {
  const Any* found = component_of(entity.components, &type_of<T>());
  return found ? found->as<T>() : nullptr;
}

/// An importer puts each object's children straight after it.
std::map<std::uint32_t, Clan> objects_of(const TileMap& map) {
  std::map<std::uint32_t, Clan> objects;
  for (Clan rest = map.objects.entities; !rest.empty();) {
    const auto next = std::find_if(rest.begin() + 1, rest.end(), part_of<MapObject>);
    if (const auto* object = part_of<MapObject>(rest.front())) objects.emplace(object->id, Clan{rest.begin(), next});
    rest = {next, rest.end()};
  }
  return objects;
}

/// A tile, apart from any map's numbering.
std::pair<Name, std::uint32_t> meaning_of(std::span<const TilesetUse> tilesets, Tile tile) {
  const TilesetUse* use = tileset_of(tilesets, tile);
  return use ? std::pair{use->tileset, tile.bits - use->first_id} : std::pair{Name{}, 0U};
}

/// A chunk in which the game has changed any tile is state, and would hide the edit of all its others.
void follow_tiles(World& world, Entity map, const TileMap& before, const TileMap& after) {
  if (!world.has<detail::ChangedChunks>(map)) return;
  for (const detail::ChunkPlace& place : List{world.get<detail::ChangedChunks>(map).places}) {
    if (place.layer >= after.layers.size()) continue;
    const MapLayer& now = after.layers[place.layer];
    const auto old = std::ranges::find_if(before.layers, [&](const MapLayer& layer) {
      return layer.style.name == now.style.name && layer.kind == now.kind;
    });
    for (std::int32_t i = 0; old != before.layers.end() && i < chunk_side * chunk_side; ++i) {
      const Int2 cell{place.chunk.x * chunk_side + i % chunk_side, place.chunk.y * chunk_side + i / chunk_side};
      const auto was = meaning_of(before.tilesets, old->tile(cell));
      const Tile wanted = now.tile(cell);
      const MapReader live{world, map};
      if (was != meaning_of(after.tilesets, wanted) &&
          was == meaning_of(live.tilesets(), live.tile(place.layer, cell))) {
        set_tile(world, map, place.layer, cell, wanted);
      }
    }
  }
}

}  // namespace

void follow_edit(World& world, Entity root, const Prefab& before, const Prefab& after) {
  const Transform* place = world.find<Transform>(root);
  Edit edit{world, world.level_of(root), place ? *place : Transform{}};
  edit.match(root, before.bundle.entities, after.bundle.entities);
  edit.apply();
}

void follow_edit(World& world, Name map, const TileMap& before, const TileMap& after) {
  const std::map<std::uint32_t, Clan> old_objects = objects_of(before), new_objects = objects_of(after);
  List<Entity> placings;
  for (const auto [entity, placed] : world.query<Entity, const PlacedMap>().everywhere()) {
    if (placed.map == map) placings.push_back(entity);
  }
  std::multimap<std::pair<std::uint32_t, std::uint32_t>, Entity> unclaimed;
  for (const auto [entity, object] : world.query<Entity, const MapObject>().everywhere()) {
    if (object.map == map) unclaimed.emplace(std::pair{world.level_of(entity).index, object.id}, entity);
  }

  for (const Entity placing : placings) {
    const Level level = world.level_of(placing);
    const Transform at = world.get<Transform>(placing);
    Edit edit{world, level, at};
    for (const auto& [id, clan] : old_objects) {
      // A map may be placed twice in a level, and then each takes the object that is nearest to its own.
      const Transform* own = part_of<Transform>(clan.front());
      const Vec2 home = at * (own ? own->position : Vec2{});
      const auto [first, end] = unclaimed.equal_range({level.index, id});
      const auto nearest = std::ranges::min_element(
          first, end, {}, [&](const auto& each) { return length(world.get<Transform>(each.second).position - home); });
      if (nearest == end) continue;
      const auto now = new_objects.find(id);
      edit.match(unclaimed.extract(nearest).mapped(), clan, now != new_objects.end() ? now->second : Clan{});
    }
    for (const auto& [id, clan] : new_objects) {
      if (!old_objects.contains(id)) edit.match({}, {}, clan);
    }
    edit.apply();
    follow_tiles(world, placing, before, after);
  }
}

}  // namespace orrery
