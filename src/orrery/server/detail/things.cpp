#include "orrery/server/detail/things.hpp"

#include "orrery/scene/tile_map.hpp"
#include "orrery/world/game.hpp"

namespace orrery::serving {
namespace {

Entity object_like(const World& world, Level level, const MapObject* saved) {
  if (!saved) return {};
  for (const auto [entity, object] : world.query<Entity, const MapObject>().in(level)) {
    if (object.id == saved->id && object.map == saved->map) return entity;
  }
  return {};
}

}  // namespace

void Things::restore(Sql& sql, const Log& log) {
  for (const SqlRow& row : sql.rows("SELECT id, level, state FROM things")) {
    const Name name = world_.game().saves.renamed(row.text(1));
    if (!territory_.has(name.empty() ? world_.name_of(main_level) : name)) continue;
    const std::string what = concat("thing ", row.integer(0));
    const std::optional<Keepsake> keepsake = ledger_.read({world_.game(), row.bytes(2)}, what);
    if (!keepsake) continue;
    const Level level = level_called(world_, name);
    if (!level && !name.empty()) {
      log.warn("unreadable", {{"row", what}, {"why", concat("its level, ", name, ", does not load")}});
      continue;
    }
    const Entity entity = put_into(world_, *keepsake, level, object_like(world_, level, keepsake->find<MapObject>()));
    world_.add(entity, Stored{static_cast<std::uint64_t>(row.integer(0))});
    things_[row.integer(0)] = {entity};
  }
}

void Things::save(Entity thing) {
  const auto known = things_.find(static_cast<std::int64_t>(world_.get<Stored>(thing).id));
  const bool is_new = known == things_.end() || known->second.entity != thing;
  const std::int64_t id = is_new ? new_id() : known->first;
  if (is_new) world_.edit<Stored>(thing).id = static_cast<std::uint64_t>(id);
  Keepsake keepsake = keepsake_of(world_, thing);
  const std::uint64_t hash = keepsake.hash();
  if (!is_new && hash == known->second.hash) return;
  things_[id] = {thing, hash};
  const Name level = keepsake.level();
  ledger_.write_thing(id, std::move(keepsake));
  // It is the other server's from now on, which finds it when it next starts.
  if (!level.empty() && !territory_.has(level)) {
    things_.erase(id);
    world_.destroy(thing);
  }
}

void Things::save_some(std::uint64_t turn, std::uint64_t turns) {
  List<Entity> due;
  for (const auto [entity, stored] : world_.query<Entity, const Stored>().everywhere()) {
    const Level level = world_.level_of(entity);
    // A map's own, in a copy of another server's level, are not this one's to write.
    if (stored.id % turns == turn % turns && (stored.id != 0 || territory_.has(level ? level : main_level))) {
      due.push_back(entity);
    }
  }
  for (const Entity entity : due) {
    if (world_.alive(entity)) save(entity);
  }
  std::erase_if(things_, [this](const auto& each) {
    if (world_.has<Stored>(each.second.entity)) return false;
    ledger_.write_thing(each.first, std::nullopt);
    return true;
  });
}

}  // namespace orrery::serving
