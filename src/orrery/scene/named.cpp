#include "orrery/scene/named.hpp"

#include "orrery/world/world.hpp"

namespace orrery {

Entity find_named(const World& world, Name name, Level level) {
  Entity first;
  for (const auto [entity, named] : world.query<Entity, const Named>().in(level)) {
    if (named.name == name && (!first || entity < first)) first = entity;
  }
  return first;
}

}  // namespace orrery
