#pragma once

#include <cstdint>
#include <vector>

#include "orrery/core/geometry.hpp"

namespace orrery::replication {

/// Whether they overlap or touch.
inline bool meet(const Box& a, const Box& b) {
  return (a.min.x <= b.max.x) & (b.min.x <= a.max.x) & (a.min.y <= b.max.y) & (b.min.y <= a.max.y);
}

/// Boxes of any size in any number of levels, which is filled anew for each round of asking.
class BoxGrid {
 public:
  struct Entry {
    Box box;
    std::uint32_t level = 0, id = 0;
  };

  /// The areas asked about should be a few cells wide.
  void clear(float cell_side);
  void add(const Entry& entry) { added_.push_back(entry); }
  /// Call it between adding and asking.
  void sort();

  /// Visits the id of each that meets the area, perhaps more than once.
  template <class Visit>
  void each_meeting(std::uint32_t level, const Box& area, Visit visit) const {
    const auto scan = [&](std::size_t bucket) {
      for (std::uint32_t i = starts_[bucket]; i < starts_[bucket + 1]; ++i) {
        if (meet(sorted_[i].box, area) && sorted_[i].level == level) visit(sorted_[i].id);
      }
    };
    if (sorted_.empty()) return;
    each_bucket(level, cells_of(area), scan);
    scan(large_bucket(level));
  }

 private:
  struct Cells {
    std::int64_t left, top, right, bottom;
  };

  static constexpr std::size_t large_buckets = 64;

  Cells cells_of(const Box& box) const;
  std::size_t large_bucket(std::uint32_t level) const { return mask_ + 1 + level % large_buckets; }
  template <class Visit>
  void each_bucket(std::uint32_t level, const Cells& cells, Visit visit) const {
    for (std::int64_t y = cells.top; y <= cells.bottom; ++y) {
      for (std::int64_t x = cells.left; x <= cells.right; ++x)
        visit(static_cast<std::size_t>(x + y * 167 + std::int64_t{level} * 7919) & mask_);
    }
  }

  float cells_a_pixel_ = 1;
  std::size_t mask_ = 0;
  std::vector<Entry> added_, sorted_;
  std::vector<std::uint32_t> starts_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> places_;
};

}  // namespace orrery::replication
