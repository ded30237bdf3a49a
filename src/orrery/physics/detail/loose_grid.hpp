#pragma once

#include <cstdint>
#include <vector>

#include "orrery/core/delegate.hpp"
#include "orrery/core/geometry.hpp"

namespace orrery::detail {

/// Boxes that only touch count, so that one with no area can be found.
constexpr bool boxes_meet(const Box& a, const Box& b) {
  return (a.min.x <= b.max.x) & (b.min.x <= a.max.x) & (a.min.y <= b.max.y) & (b.min.y <= a.max.y);
}

/// Where something is, and what it can meet.
struct Reach {
  Box box;
  std::uint32_t layers = 0, mask = 0;

  bool meets(const Reach& other) const {
    return boxes_meet(box, other.box) & ((layers & other.mask) != 0) & ((other.layers & mask) != 0);
  }
  Reach moved(Vec2 by) const { return {box.moved(by), layers, mask}; }
};

/// Finds boxes that are added and removed one at a time, each at a constant cost. Boxes of about one width and height
/// share a hashed grid of that size, in which each is filed under its top-left corner.
///
/// The order in which it finds them depends on its past, so sort what it finds before that can decide anything.
class LooseGrid {
 public:
  using Visit = Delegate<void(std::uint32_t id)>;

  std::size_t size() const { return size_; }
  void clear();
  /// The box must be finite, and the id small and not in use.
  void insert(std::uint32_t id, const Reach& reach);
  void erase(std::uint32_t id);
  /// Gives one that is there another box, which must be finite.
  void move(std::uint32_t id, const Box& box);

  const Reach& reach(std::uint32_t id) const { return items_[id].reach; }
  void each(Visit visit) const;
  /// Replaces what the two hold with each one's id and box.
  void list(std::vector<std::uint32_t>& ids, std::vector<Box>& boxes) const;
  void each_meeting(const Reach& reach, Visit visit) const;

 private:
  static constexpr std::uint32_t none = UINT32_MAX;

  struct Item {
    Reach reach;
    Int2 cell;
    std::uint32_t next = none, previous = none;  ///< In its bucket.
    std::uint32_t tier = 0, place = 0;           ///< Among its tier's members.
  };

  struct Tier {
    Vec2 per_pixel;  ///< Cells.
    Vec2 largest;    ///< No member has been wider or higher.
    std::vector<std::uint32_t> members;
    std::vector<std::uint32_t> buckets;

    std::size_t bucket_of(Int2 cell) const;
  };

  void link(Tier& tier, std::uint32_t id);
  void unlink(Tier& tier, const Item& item);

  std::vector<Item> items_;
  std::vector<Tier> tiers_;
  std::size_t size_ = 0;
};

}  // namespace orrery::detail
