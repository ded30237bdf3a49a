#include "orrery/physics/detail/pair_finder.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "orrery/physics/detail/pair_finder.cpp"
#include <hwy/foreach_target.h>

#include "orrery/physics/detail/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace orrery::detail::HWY_NAMESPACE {
namespace {

/// Tests one box against runs of a grid's. Runs are short, so it uses no more than eight lanes.
class Scanner {
 public:
  Scanner(const SortedGrid& grid, Pairs& pairs) : grid_(grid), pairs_(pairs) {}

  HWY_INLINE void scan(const Box& box, std::uint32_t id, std::uint32_t first, std::uint32_t end) {
    const hn::CappedTag<float, 8> floats;
    const hn::RebindToUnsigned<decltype(floats)> ids;
    pairs_.make_room(end - first);
    std::size_t count = pairs_.count;
    do {
      const auto across = hn::And(hn::LoadU(floats, &grid_.left[first]) <= hn::Set(floats, box.max.x),
                                  hn::LoadU(floats, &grid_.right[first]) >= hn::Set(floats, box.min.x));
      const auto down = hn::And(hn::LoadU(floats, &grid_.top[first]) <= hn::Set(floats, box.max.y),
                                hn::LoadU(floats, &grid_.bottom[first]) >= hn::Set(floats, box.min.y));
      const auto meets =
          hn::RebindMask(ids, hn::And(hn::And(across, down), hn::FirstN(floats, math::min(end - first, 8U))));
      hn::StoreU(hn::Set(ids, id), ids, &pairs_.first[count]);
      hn::StoreU(hn::Compress(hn::LoadU(ids, &grid_.ids[first]), meets), ids, &pairs_.second[count]);
      count += hn::CountTrue(ids, meets);
      first += static_cast<std::uint32_t>(hn::Lanes(floats));
    } while (first < end);
    pairs_.count = count;
  }

  /// From the box `first` to the end of the cell `last`, which may lie past the end of the table.
  HWY_INLINE void scan_through(const Box& box, std::uint32_t id, std::uint32_t first, std::uint32_t last) {
    if (last > grid_.cell_mask) [[unlikely]] {
      scan(box, id, std::exchange(first, 0), grid_.count);
      last &= grid_.cell_mask;
    }
    scan(box, id, first, grid_.starts[last + 1]);
  }

 private:
  const SortedGrid& grid_;
  Pairs& pairs_;
};

}  // namespace

/// Each box looks ahead in its own row of cells, and at the three cells below.
void pairs_within(const SortedGrid& grid, Pairs& pairs) {
  Scanner scanner{grid, pairs};
  for (std::uint32_t i = 0; i < grid.count; ++i) {
    const Box box{{grid.left[i], grid.top[i]}, {grid.right[i], grid.bottom[i]}};
    const std::uint32_t id = grid.ids[i], cell = grid.cells[i], below = (cell + grid.row_step - 1) & grid.cell_mask;
    scanner.scan_through(box, id, i + 1, cell + 1);
    scanner.scan_through(box, id, grid.starts[below], below + 2);
  }
}

void pairs_with(const SortedGrid& grid, const Box& box, std::uint32_t id, Pairs& pairs) {
  Scanner scanner{grid, pairs};
  const std::int64_t column = grid.line_of(box.min.x - grid.cell_size), columns = grid.line_of(box.max.x) - column + 1;
  const std::int64_t row = grid.line_of(box.min.y - grid.cell_size), rows = grid.line_of(box.max.y) - row + 1;
  // Rows that came round the table to meet each other would give a pair twice.
  if (columns < 1 || columns > grid.row_step || rows * grid.row_step > grid.cell_mask)
    return scanner.scan(box, id, 0, grid.count);
  for (std::int64_t i = 0; i < rows; ++i) {
    const std::uint32_t cell = grid.cell_at(column, row + i);
    scanner.scan_through(box, id, grid.starts[cell], cell + static_cast<std::uint32_t>(columns) - 1);
  }
}

}  // namespace orrery::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace orrery::detail {
namespace {

HWY_EXPORT(pairs_within);
HWY_EXPORT(pairs_with);

float extent_of(const Box& box) { return math::max(box.size().x, box.size().y); }

}  // namespace

void PairFinder::build(std::span<const Box> boxes) {
  boxes_ = boxes;
  left_.resize(boxes.size());
  std::iota(left_.begin(), left_.end(), 0);
  for (grid_count_ = 0; !left_.empty(); ++grid_count_) {
    if (grid_count_ == grids_.size()) grids_.emplace_back();
    build_grid(grids_[grid_count_]);
  }
}

void PairFinder::build_grid(SortedGrid& grid) {
  // Up to twice the median of a sample. A handful are quicker to compare with each other than to sort again.
  std::array<float, 15> sample;
  for (std::size_t i = 0; i < sample.size(); ++i)
    sample[i] = extent_of(boxes_[left_[i * left_.size() / sample.size()]]);
  std::ranges::sort(sample);
  const float largest = left_.size() > 16 ? 2 * sample[sample.size() / 2] : math::infinity;

  taken_.resize(left_.size());
  std::size_t count = 0, kept = 0;
  float cell_size = 0;
  for (const std::uint32_t id : left_) {
    const float extent = extent_of(boxes_[id]);
    if (extent > largest) {
      left_[kept++] = id;
    } else {
      taken_[count++] = id;
      cell_size = math::max(cell_size, extent);
    }
  }
  left_.resize(kept);

  const auto table_bits = static_cast<std::uint32_t>(std::bit_width(std::max<std::size_t>(count * 3 / 2, 32)));
  grid.cell_size = 1.001 * cell_size + 0x1p-20;
  grid.per_pixel = 1 / grid.cell_size;
  grid.cell_mask = (1U << table_bits) - 1;
  grid.row_step = (1U << (table_bits + 1) / 2) + 1;
  grid.count = static_cast<std::uint32_t>(count);

  grid.starts.assign(grid.cell_mask + std::size_t{3}, 0);
  cells_.resize(count);
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2 corner = boxes_[taken_[i]].min;
    ++grid.starts[(cells_[i] = grid.cell_at(grid.line_of(corner.x), grid.line_of(corner.y))) + 2];
  }
  std::partial_sum(grid.starts.begin(), grid.starts.end(), grid.starts.begin());

  for (auto* numbers : {&grid.cells, &grid.ids}) numbers->resize(count + 16);
  for (auto* sides : {&grid.left, &grid.top, &grid.right, &grid.bottom}) sides->resize(count + 16);
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t id = taken_[i], cell = cells_[i], place = grid.starts[cell + 1]++;
    const Box box = boxes_[id];
    grid.cells[place] = cell;
    grid.ids[place] = id;
    grid.left[place] = box.min.x;
    grid.top[place] = box.min.y;
    grid.right[place] = box.max.x;
    grid.bottom[place] = box.max.y;
  }
}

void PairFinder::find_pairs(Pairs& pairs) const {
  const auto with = HWY_DYNAMIC_DISPATCH(pairs_with);
  for (std::size_t tier = 0; tier < grid_count_; ++tier) {
    const SortedGrid& grid = grids_[tier];
    HWY_DYNAMIC_DISPATCH(pairs_within)(grid, pairs);
    for (const SortedGrid& finer : std::span{grids_}.first(tier)) {
      for (const std::uint32_t id : std::span{grid.ids}.first(grid.count)) with(finer, boxes_[id], id, pairs);
    }
  }
}

void PairFinder::find_meeting(const Box& box, std::uint32_t id, Pairs& pairs) const {
  for (const SortedGrid& grid : std::span{grids_}.first(grid_count_))
    HWY_DYNAMIC_DISPATCH(pairs_with)(grid, box, id, pairs);
}

}  // namespace orrery::detail
#endif
