#pragma once

#include "orrery/physics/detail/box_tree.hpp"
#include "orrery/physics/detail/pieces.hpp"

namespace orrery::detail {

/// Whose shape something is, and whom it passes through.
struct Identity {
  Entity entity, owner;

  bool ignores(const Identity& other) const {
    return (entity && (entity == other.entity || entity == other.owner)) || (owner && owner == other.entity);
  }
};

/// The pieces of some colliders, in the level's coordinates and in the order in which they were added.
class ColliderSet {
 public:
  struct Part {
    Identity identity;
    bool sensor = false;
  };

  bool empty() const { return pieces_.empty(); }
  void clear();
  /// Call `build` after the last.
  void add(const World& world, Entity entity, const Collider& collider, const Transform& at);
  void build() { tree_.build(); }

  /// Its ids are those of `piece` and `part`.
  const BoxTree& tree() const { return tree_; }
  const Convex& piece(std::uint32_t id) const { return pieces_[id]; }
  const Part& part(std::uint32_t id) const { return parts_[id]; }

 private:
  Pieces pieces_;
  std::vector<Part> parts_;
  BoxTree tree_;
};

}  // namespace orrery::detail
