#pragma once

#include "orrery/core/geometry.hpp"
#include "orrery/world/entity.hpp"

namespace orrery {
class World;
}

namespace orrery::replication {

inline constexpr Box everywhere = Box::around({}, {math::infinity, math::infinity});

/// Where an entity shows, sounds or is in the way, in its own coordinates. It is `everywhere` for what belongs to its
/// whole level.
Box extent_of(const World& world, Entity entity);
/// Whether `extent_of` reads it.
bool gives_extent(const TypeInfo& component);

}  // namespace orrery::replication
