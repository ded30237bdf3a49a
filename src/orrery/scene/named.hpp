#pragma once

#include "orrery/core/name.hpp"
#include "orrery/world/entity.hpp"

namespace orrery {

class World;

/// What an entity is called within its level. Map objects get the name that they have in the editor.
struct Named {
  Name name;
};
ORRERY_DESCRIBE(Named, name);

/// The entity of that name in the level, or none. Of several, it is the one with the lowest id.
Entity find_named(const World& world, Name name, Level level = main_level);

}  // namespace orrery
