#pragma once

#include <vector>

#include "orrery/physics/collider.hpp"
#include "orrery/physics/detail/convex.hpp"
#include "orrery/scene/tile.hpp"

namespace orrery {
class World;
}

namespace orrery::detail {

/// The convex parts of a shape.
using Pieces = std::vector<Convex>;

/// There must be at least one.
Box bounds_of(std::span<const Convex> pieces);

/// A point adds none, and a polygon whose edges cross may add only those.
void add_pieces(Pieces& pieces, const Outline& outline, const Affine& placement);

/// `entity` supplies the outline where that is the shape. A Fault that names it if a size or its place makes no sense.
void add_pieces(Pieces& pieces, const World& world, Entity entity, const Collider& collider, const Transform& at);

}  // namespace orrery::detail
