#include "orrery/server/detail/replication/box_grid.hpp"

#include <bit>
#include <numeric>

namespace orrery::replication {

void BoxGrid::clear(float cell_side) {
  cells_a_pixel_ = 1 / cell_side;
  added_.clear();
  sorted_.clear();
}

BoxGrid::Cells BoxGrid::cells_of(const Box& box) const {
  const auto cell = [this](float place) { return math::floor_to_int(place * cells_a_pixel_); };
  return {cell(box.min.x), cell(box.min.y), cell(box.max.x), cell(box.max.y)};
}

void BoxGrid::sort() {
  constexpr std::int64_t widest = 8;
  mask_ = std::bit_ceil(added_.size() + 64) - 1;
  starts_.assign(mask_ + large_buckets + 3, 0);
  places_.clear();
  for (std::uint32_t index = 0; index < added_.size(); ++index) {
    const Entry& entry = added_[index];
    const auto place = [&](std::size_t bucket) {
      ++starts_[bucket + 2];
      places_.emplace_back(static_cast<std::uint32_t>(bucket), index);
    };
    const Cells cells = cells_of(entry.box);
    const bool is_large = cells.right - cells.left >= widest || cells.bottom - cells.top >= widest;
    is_large ? place(large_bucket(entry.level)) : each_bucket(entry.level, cells, place);
  }
  // Each bucket's start is one place too far on, until filling it has moved it up to the next one's.
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  sorted_.resize(places_.size());
  for (const auto& [bucket, index] : places_) sorted_[starts_[bucket + 1]++] = added_[index];
}

}  // namespace orrery::replication
