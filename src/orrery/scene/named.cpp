#include "orrery/scene/named.hpp"

#include "orrery/world/world.hpp"

namespace orrery {

Entity find_named(const World& world, Name name, Level level) {
  Entity first;
  const auto consider = [&](Entity entity, const Named& named) {
    if (named.name == name && (!first || entity < first)) first = entity;
  };
  const auto all = world.query<Entity, const Named>().in(level);
  all.each(consider);
  for (const Entity entity : all.pending()) consider(entity, world.get<Named>(entity));
  return first;
}

}  // namespace orrery
