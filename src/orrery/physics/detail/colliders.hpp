#pragma once

#include <tuple>

#include "orrery/physics/detail/loose_grid.hpp"
#include "orrery/physics/detail/pieces.hpp"

namespace orrery::detail {

/// Whose shape something is, and whom it passes through.
struct Identity {
  Entity entity, owner;

  bool ignores(const Identity& other) const {
    return (entity && (entity == other.entity || entity == other.owner)) || (owner && owner == other.entity);
  }
};

/// One convex part of a collider or a map, in the level's coordinates.
struct Piece {
  Convex shape;
  Material material;
  Identity identity;
  std::uint32_t number = 0;  ///< It tells one entity's pieces apart, and depends only on the state.

  bool comes_before(const Piece& other) const {
    return std::tie(identity.entity, number) < std::tie(other.identity.entity, other.number);
  }
};

/// The pieces of some colliders. Their ids depend on the set's past; `Piece::comes_before` does not.
class ColliderSet {
 public:
  /// Stands for all the pieces of one collider.
  using Handle = std::uint32_t;
  static constexpr Handle none = UINT32_MAX;

  std::size_t size() const { return solids_.size() + sensors_.size(); }
  void clear();
  Handle add(const World& world, Entity entity, const Collider& collider, const Transform& at);
  void remove(Handle handle);
  /// Around a collider's pieces, of which there must be some.
  Box bounds(Handle handle) const;

  const LooseGrid& solids() const { return solids_; }
  const LooseGrid& sensors() const { return sensors_; }
  /// Of both kinds.
  void each_meeting(const Reach& reach, LooseGrid::Visit visit) const;
  const Piece& piece(std::uint32_t id) const { return pieces_[id]; }

 private:
  LooseGrid& grid_of(const Piece& piece) { return piece.material.sensor ? sensors_ : solids_; }

  std::vector<Piece> pieces_;
  std::vector<Handle> next_;  ///< The same collider's next piece, or the next free id.
  Handle free_ = none;
  LooseGrid solids_, sensors_;
  Pieces shapes_;
  std::vector<Material> materials_;
};

}  // namespace orrery::detail
