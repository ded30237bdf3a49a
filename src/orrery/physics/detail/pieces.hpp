#pragma once

#include <string>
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

/// What a piece is like, from its Collider.
struct Material {
  std::uint32_t layers = default_layer, mask = all_layers;
  float friction = Collider{}.friction, bounce = 0, density = 1;
  Vec2 only_side;  ///< The way in which a one-way surface faces; zero for any other.
  bool sensor = false;
};

/// There must be at least one.
Box bounds_of(std::span<const Convex> pieces);

/// What is wrong with it, in words that follow "its collider"; null if nothing is.
const char* fault_of(const Collider& collider);
/// The same in words that follow "its outline"; empty if nothing is.
std::string fault_of(const Outline& outline);

/// A point adds none, nor does an outline with no points. Returns the outline's fault, if it has one.
std::string add_pieces(Pieces& pieces, const Outline& outline, const Affine& placement);

/// Makes `piece` the shape of a collider that has no fault and no outline, and returns its bounds.
Box place_simple(Convex& piece, const Collider& collider, const Transform& at);

/// `entity` supplies the outline where that is the shape, and its ExtraShapes. A Fault that names it if a size or its
/// place makes no sense. `materials`, if given, is kept as long as `pieces`.
void add_pieces(Pieces& pieces, const World& world, Entity entity, const Collider& collider, const Transform& at,
                std::vector<Material>* materials = nullptr);

}  // namespace orrery::detail
