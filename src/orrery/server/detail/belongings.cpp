#include "orrery/server/detail/belongings.hpp"

#include "orrery/world/belonging.hpp"
#include "orrery/world/world.hpp"

namespace orrery::serving {

void hand_down_belongings(World& world, Resident& resident) {
  List<Entity> belongings = world.children_of(resident.holder);
  for (const auto [entity, belonging] : world.query<Entity, const Belonging>().in(Level{})) {
    if (belonging.character == static_cast<std::uint64_t>(resident.id) && !world.parent_of(entity)) {
      belongings.push_back(entity);
    }
  }

  const bool has_body = world.alive(resident.body);
  if (!has_body && !belongings.empty() && !world.alive(resident.holder)) {
    resident.holder = world.spawn_in(Level{}, Bodiless{resident.player});
  }
  for (const Entity entity : belongings) world.set_parent(entity, has_body ? resident.body : resident.holder);
  if (has_body) world.destroy(std::exchange(resident.holder, {}));
}

}  // namespace orrery::serving
