#include "orrery/world/diff.hpp"

#include <algorithm>
#include <map>

#include "orrery/core/reflect.hpp"
#include "orrery/world/world.hpp"

namespace orrery {
namespace {

using detail::Role;
using detail::Storage;
using detail::Table;

/// One component or singleton in each of the two worlds; null where it is absent.
struct Pair {
  const TypeInfo* type = nullptr;
  std::array<const void*, 2> values{};
};

void compare(Entity entity, const std::string& name, const Pair& pair, std::vector<Difference>& found) {
  const auto [before, after] = pair.values;
  if (!before || !after) {
    const auto show = [&](const void* value) { return value ? to_string(*pair.type, value) : "absent"; };
    found.push_back({entity, name, "", show(before), show(after)});
    return;
  }
  for (const FieldChange& change : changed_fields(*pair.type, before, after)) {
    found.push_back({entity, name, change.path, change.before, change.after});
  }
}

void compare_singletons(const std::array<const World*, 2>& worlds, std::vector<Difference>& found) {
  std::map<std::string, Pair> pairs;
  for (std::size_t side = 0; side < 2; ++side) {
    for (const auto& table : detail::storage_of(*worlds[side]).tables()) {
      if (table->role != Role::single || table->count == 0) continue;
      const std::string& name = table->columns[1]->name;
      Pair& pair = pairs[table->level == 0 ? name : concat(name, "(level ", table->level, ")")];
      pair.type = table->columns[1];
      pair.values[side] = table->at(1, 0);
    }
  }
  for (const auto& [name, pair] : pairs) compare({}, name, pair, found);
}

void compare_entity(const std::array<const World*, 2>& worlds, Entity entity, std::vector<Difference>& found) {
  const Level was_in = worlds[0]->level_of(entity), is_in = worlds[1]->level_of(entity);
  if (was_in != is_in) found.push_back({entity, "", "level", concat(was_in.index), concat(is_in.index)});

  std::map<std::string_view, Pair> pairs;
  for (std::size_t side = 0; side < 2; ++side) {
    for (const TypeInfo* type : worlds[side]->components_of(entity)) {
      pairs[type->name].type = type;
      pairs[type->name].values[side] = worlds[side]->find_any(entity, *type);
    }
  }
  for (const auto& [name, pair] : pairs) compare(entity, pair.type->name, pair, found);
}

std::string summary(const World& world, Entity entity) {
  if (!world.alive(entity)) return "absent";
  std::string names;
  for (const TypeInfo* type : world.components_of(entity)) names += concat(names.empty() ? "" : ", ", type->name);
  return concat("{", names, "}");
}

std::vector<Entity> free_ids(const Storage& storage) {
  const Table& table =
      **std::ranges::find(storage.tables(), Role::free_ids, [](const auto& each) { return each->role; });
  std::vector<Entity> ids;
  for (std::uint32_t row = table.count; row-- > 0;) ids.push_back(table.entity(row));
  ids.push_back({storage.id_count(), 1});
  return ids;
}

/// For worlds with the same entities.
void compare_order(const Storage& before, const Storage& after, std::vector<Difference>& found) {
  const auto row_in = [](const Storage& storage, Entity entity) {
    const detail::Row row = storage.row_of(entity);
    return row.block->first_row + row.row;
  };
  for (std::uint32_t index = 0; index < before.id_count(); ++index) {
    const Entity entity = before.entity_at(index);
    if (entity && row_in(before, entity) != row_in(after, entity)) {
      found.push_back({entity, "", "row", concat(row_in(before, entity)), concat(row_in(after, entity))});
    }
  }
  if (const auto difference = detail::diff_next_ids(free_ids(before), free_ids(after))) found.push_back(*difference);
}

}  // namespace

std::optional<Difference> detail::diff_next_ids(const std::vector<Entity>& before, const std::vector<Entity>& after) {
  const auto [was, is] = std::ranges::mismatch(before, after);
  if (was == before.end() || is == after.end()) return std::nullopt;
  return Difference{{}, "ids to be issued", concat('[', was - before.begin(), ']'), to_string(*was), to_string(*is)};
}

std::string to_string(const Difference& difference) {
  std::string subject = difference.component;
  if (!subject.empty() && !difference.field.empty() && difference.field[0] != '[') subject += '.';
  subject += difference.field;
  if (difference.entity) subject = concat(to_string(difference.entity), subject.empty() ? "" : " ", subject);
  return concat(subject, ": ", difference.before, " -> ", difference.after);
}

std::vector<Difference> diff(const World& before, const World& after, std::size_t most) {
  const Storage &old_storage = detail::storage_of(before), &new_storage = detail::storage_of(after);
  std::vector<Difference> found;
  compare_singletons({&before, &after}, found);

  const std::uint32_t ids = std::max(old_storage.id_count(), new_storage.id_count());
  for (std::uint32_t index = 0; index < ids && found.size() < most; ++index) {
    const Entity was = old_storage.entity_at(index), is = new_storage.entity_at(index);
    if (was == is) {
      if (was) compare_entity({&before, &after}, was, found);
      continue;
    }
    for (const Entity entity : {was, is}) {
      if (entity) found.push_back({entity, "", "", summary(before, entity), summary(after, entity)});
    }
  }
  if (found.empty()) compare_order(old_storage, new_storage, found);
  if (found.size() > most) found.resize(most);
  return found;
}

}  // namespace orrery
