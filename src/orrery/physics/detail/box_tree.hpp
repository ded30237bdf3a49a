#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "orrery/core/delegate.hpp"
#include "orrery/core/geometry.hpp"

namespace orrery::detail {

/// Where something is, and what it can meet.
struct Reach {
  Box box;
  std::uint32_t layers = 0, mask = 0;

  /// Boxes that only touch count, so that one with no area can be found.
  bool meets(const Reach& other) const {
    return (box.min.x <= other.box.max.x) & (other.box.min.x <= box.max.x) & (box.min.y <= other.box.max.y) &
           (other.box.min.y <= box.max.y) & ((layers & other.mask) != 0) & ((other.layers & mask) != 0);
  }
  Reach merged(const Reach& other) const { return {box.merged(other.box), layers | other.layers, mask | other.mask}; }
  Reach moved(Vec2 by) const { return {box.moved(by), layers, mask}; }
};

/// The broad phase: a shallow tree of boxes, built all at once. It finds things in an order that may differ between
/// standard libraries, so sort what it finds before that can decide anything.
class BoxTree {
 public:
  using Visit = Delegate<void(std::uint32_t id)>;
  using VisitPair = Delegate<void(std::uint32_t id, std::uint32_t other_id)>;

  void clear();
  /// The box must be finite. Call `build` after the last.
  void add(const Reach& reach, std::uint32_t id) { items_.push_back({reach, id}); }
  void build();

  void each_meeting(const Reach& reach, Visit visit) const;
  /// Each pair within this tree that meets, once.
  void each_pair(VisitPair visit) const;
  /// Each pair of one from this tree, moved by `shift`, and one from `other`.
  void each_pair(Vec2 shift, const BoxTree& other, VisitPair visit) const;

 private:
  struct Item {
    Reach reach;
    std::uint32_t id;
  };

  struct Node {
    Reach reach;  ///< Of all below it.
    std::uint32_t first = 0, count = 0;
    std::uint32_t second_child = 0;  ///< 0 for a leaf. The first child is the next node.
  };

  struct Crossing;

  /// Parts them along the longer side of their spread, and returns how many are in the first part.
  static std::uint32_t divide(std::span<Item> items);
  Reach split(std::uint32_t first, std::uint32_t count);
  void search(std::uint32_t index, const Reach& reach, const Visit& visit) const;

  std::vector<Item> items_;
  std::vector<Node> nodes_;
};

}  // namespace orrery::detail
