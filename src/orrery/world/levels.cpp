#include "orrery/world/detail/belongings.hpp"
#include "orrery/world/detail/player_index.hpp"
#include "orrery/world/detail/seats.hpp"
#include "orrery/world/persistence.hpp"
#include "orrery/world/world.hpp"

namespace orrery {

using detail::LevelEntry;
using detail::WorldLevels;

std::uint32_t World::index_of(Level level) const {
  require(exists(level), "that level does not exist; it may have been discarded");
  return level.index;
}

Level World::add_level(Name name) {
  require(!name.empty(), "a level needs a name");
  if (find_level(name)) fail(concat("there already is a level called \"", name, '"'));
  List<LevelEntry>& entries = edit<WorldLevels>().entries;
  std::uint32_t index = 0;
  while (index < entries.size() && entries[index].exists) ++index;
  if (index == entries.size()) entries.push_back({});
  entries[index] = {.name = name, .generation = entries[index].generation};
  return {index, entries[index].generation};
}

void World::discard(Level level) {
  require(index_of(level) != 0, "Level{} cannot be discarded");
  fire(LevelDiscarding{level});
  for (std::uint32_t index = is_served(*this) ? storage_.id_count() : 0; index-- > 0;) {
    const Entity entity = storage_.entity_at(index);
    if (entity && storage_.level_of(entity) == level.index) detail::set_belongings_aside(*this, entity);
  }
  for (std::uint32_t index = storage_.id_count(); index-- > 0;) {
    const Entity entity = storage_.entity_at(index);
    if (entity && storage_.level_of(entity) == level.index) storage_.destroy(entity);
  }
  for (const auto& table : storage_.tables()) {
    if (table->role == detail::Role::single && table->level == level.index) table->clear();
  }
  if (level != main_level)
    edit<WorldLevels>().entries[level.index] = {.generation = level.generation + 1, .exists = false};
}

List<Level> World::levels() const {
  List<Level> all;
  for (std::uint32_t index = main_level.index; index < levels_->entries.size(); ++index) {
    if (levels_->entries[index].exists) all.push_back({index, levels_->entries[index].generation});
  }
  return all;
}

Level World::find_level(Name name) const {
  for (const Level level : levels()) {
    if (name_of(level) == name) return level;
  }
  return {};
}

Name World::name_of(Level level) const { return levels_->entries[index_of(level)].name; }

void World::rename(Level level, Name name) {
  require(level && !name.empty(), "rename needs a level and a name");
  if (find_level(name) && find_level(name) != level) fail(concat("there already is a level called \"", name, '"'));
  edit<WorldLevels>().entries[index_of(level)].name = name;
}

bool World::frozen(Level level) const { return levels_->entries[index_of(level)].frozen; }

void World::keep_awake(Level level, bool awake) {
  edit<WorldLevels>().entries[index_of(level)].kept_awake = awake || !level;
}

Level World::level_of(Entity entity) const {
  require_alive(entity, "level_of");
  const std::uint32_t index = storage_.level_of(entity);
  return {index, levels_->entries[index].generation};
}

Level World::level_of(Player player) const {
  if (const Entity own = detail::first_of_player(*this, player, [this](Entity each) { return bool{level_of(each)}; }))
    return level_of(own);
  const List<detail::Seat>& seats = get<detail::PlayerSeats>().seats;
  return player.index < seats.size() && exists(seats[player.index].level) ? seats[player.index].level : main_level;
}

void World::move_to(Entity entity, Level level) {
  const std::uint32_t index = index_of(level);
  if (level_of(entity) == level) return;
  detach(entity);
  for (const Entity member : family_of(entity)) storage_.move_to_level(member, index);
}

}  // namespace orrery
