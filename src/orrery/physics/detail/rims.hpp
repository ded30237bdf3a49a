#pragma once

#include "orrery/physics/detail/colliders.hpp"

namespace orrery::detail {

/// A convex polygon that is to be merged with those around it.
struct Slab {
  Convex shape;
  Material material;
  Vec2 anchor;            ///< The same for all the slabs of one tile.
  bool is_wanted = true;  ///< Any other only hides edges, and gives rims their neighbours.
};

/// Adds the outline of the slabs' union as `Form::rim` links, with straight runs of one material joined. A one-way slab
/// gives only the edges that face its way, and hides none but its own tile's. Of two edges that coincide, the earlier
/// slab's is kept.
void add_rims(std::span<const Slab> slabs, std::vector<Piece>& rims);

}  // namespace orrery::detail
