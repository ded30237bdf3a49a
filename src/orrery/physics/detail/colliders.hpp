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
  /// Follows a change of the Transform alone, for a collider with no outline and no extra shapes. If it returns false,
  /// the collider must be removed and added again.
  bool try_moving(Handle handle, const Collider& collider, const Transform& at);
  /// Around a collider's pieces, of which there must be some.
  Box bounds(Handle handle) const;

  const LooseGrid& solids() const { return solids_; }
  const LooseGrid& sensors() const { return sensors_; }
  /// Of both kinds.
  void each_meeting(const Reach& reach, LooseGrid::Visit visit) const;
  /// As `solids().each_meeting`, for something that asks under one small number on every tick, and has moved little.
  template <class Visit>
  void each_solid_near(std::uint32_t asker, const Reach& reach, Visit visit) const {
    if (asker >= surroundings_.size() || !surroundings_[asker].covers(reach.box)) look_around(asker, reach.box);
    const Surroundings& near = surroundings_[asker];
    if (near.count > near.ids.size()) return solids_.each_meeting(reach, visit);
    for (const std::uint32_t id : std::span{near.ids}.first(near.count)) {
      if (reach.meets(solids_.reach(id))) visit(id);
    }
  }
  const Piece& piece(std::uint32_t id) const { return pieces_[id]; }

 private:
  /// The solids that meet an area, unless they are too many to list.
  struct Surroundings {
    Box area{{1, 1}, {0, 0}};
    std::uint32_t count = 0;
    std::array<std::uint32_t, 7> ids{};

    bool covers(const Box& box) const {
      return (area.min.x <= box.min.x) & (area.min.y <= box.min.y) & (box.max.x <= area.max.x) &
             (box.max.y <= area.max.y);
    }
  };

  void look_around(std::uint32_t asker, const Box& box) const;
  void forget_around(const Box& box);
  LooseGrid& grid_of(const Piece& piece) { return piece.material.sensor ? sensors_ : solids_; }

  std::vector<Piece> pieces_;
  std::vector<Handle> next_;  ///< The same collider's next piece, or the next free id.
  Handle free_ = none;
  LooseGrid solids_, sensors_;
  mutable std::vector<Surroundings> surroundings_;
  mutable std::uint32_t changes_since_looking_ = 0;
  Pieces shapes_;
  std::vector<Material> materials_;
};

}  // namespace orrery::detail
