#include "orrery/editor/detail/singletons.hpp"

#include <algorithm>

#include "orrery/world/detail/seats.hpp"
#include "orrery/world/world.hpp"

namespace orrery::editor {

std::vector<const TypeInfo*> singletons_of(const World& world, Level level) {
  std::vector<const TypeInfo*> types;
  for (const auto& table : detail::storage_of(world).tables()) {
    if (table->role == detail::Role::single && table->count > 0 && table->level == level.index)
      types.push_back(table->columns[1]);
  }
  std::ranges::sort(types, {}, &TypeInfo::name);
  return types;
}

const void* find_singleton(const World& world, const TypeInfo& type, Level level) {
  return detail::storage_of(world).find_single<false>(type.index, level.index);
}

void* edit_singleton(World& world, const TypeInfo& type, Level level) {
  return detail::storage_of(world).find_single<true>(type.index, level.index);
}

bool is_bookkeeping(const TypeInfo& type) {
  return &type == &type_of<Family>() || &type == &type_of<detail::WorldClock>() ||
         &type == &type_of<detail::WorldLevels>() || &type == &type_of<detail::PlayerSeats>();
}

}  // namespace orrery::editor
