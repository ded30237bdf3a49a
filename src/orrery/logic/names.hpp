#pragma once

#include "orrery/core/list.hpp"
#include "orrery/core/name.hpp"
#include "orrery/world/entity.hpp"

namespace orrery {

class World;

/// The entities of a level that have this name, or with `is_prefix` a name that starts with it, by id. Answers are
/// kept until a named entity comes, goes or changes.
List<Entity> all_named(const World& world, Level level, Name name, bool is_prefix = false);
/// The first of those, or none.
Entity first_named(const World& world, Level level, Name name);

}  // namespace orrery
