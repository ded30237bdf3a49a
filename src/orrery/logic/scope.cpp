#include "orrery/logic/scope.hpp"

#include "orrery/world/content.hpp"

namespace orrery {

Level Scope::level() const {
  if (home) return home;
  for (const Entity entity : {self, activator}) {
    if (world.alive(entity) && world.level_of(entity)) return world.level_of(entity);
  }
  return main_level;
}

void report(const Scope& scope, const Error& error) {
  scope.world.content().report({error});
  if (scope.changes) scope.changes->fire(LogicError{error});
}

}  // namespace orrery
