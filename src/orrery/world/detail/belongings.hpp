#pragma once

#include "orrery/world/entity.hpp"

namespace orrery {
class World;
}

namespace orrery::detail {

/// For an entity that is about to end. If it is the body of a character that is still being saved, its Belongings go to
/// no level, where the server finds them.
void set_belongings_aside(World& world, Entity body);

}  // namespace orrery::detail
