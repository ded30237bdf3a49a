#include "orrery/scene/lifetime.hpp"

#include "orrery/scene/detail/systems.hpp"
#include "orrery/world/world.hpp"

namespace orrery {

void detail::end_lifetimes(World& world) {
  for (const auto [entity, lifetime] : world.query<Entity, Lifetime>()) {
    lifetime.age_ticks += world.time_scale(entity);
    if (lifetime.age_ticks >= static_cast<float>(world.ticks(lifetime.seconds))) world.destroy(entity);
  }
}

void destroy_owned(World& world, Player player) {
  for (const auto [entity, owner] : world.query<Entity, const Player>().everywhere()) {
    if (owner == player) world.destroy(entity);
  }
}

}  // namespace orrery
