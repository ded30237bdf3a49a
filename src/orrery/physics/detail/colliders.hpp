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

/// The pieces of some colliders, in the level's coordinates and in the order in which they were added. Those added
/// since `build` are outside its tree, and are searched one by one.
class ColliderSet {
 public:
  struct Part {
    Identity identity;
    bool sensor = false;
    bool retired = false;
  };

  std::uint32_t size() const { return static_cast<std::uint32_t>(parts_.size()); }
  std::size_t outside_tree() const { return outside_.size(); }
  /// Whether any has been added or retired since `build`.
  bool is_patched() const { return has_retired_ || !outside_.empty(); }

  void clear();
  void add(const World& world, Entity entity, const Collider& collider, const Transform& at);
  /// Call it once after `clear`.
  void build();
  /// Hides those pieces from `each_meeting`.
  void retire(std::uint32_t first, std::uint32_t end);
  /// Drops the last pieces, which must be outside the tree.
  void truncate(std::uint32_t count);

  /// The ids of these two are those of `piece` and `part`.
  void each_meeting(const Reach& reach, BoxTree::Visit visit) const;
  /// The whole set, unless it is patched.
  const BoxTree& tree() const { return tree_; }
  const Convex& piece(std::uint32_t id) const { return pieces_[id]; }
  const Part& part(std::uint32_t id) const { return parts_[id]; }

 private:
  Pieces pieces_;
  std::vector<Part> parts_;
  BoxTree tree_;
  std::vector<Reach> outside_;
  bool has_retired_ = false;
};

}  // namespace orrery::detail
