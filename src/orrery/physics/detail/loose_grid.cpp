#include "orrery/physics/detail/loose_grid.hpp"

#include <algorithm>

namespace orrery::detail {
namespace {

/// Cells are 16 pixels times a power of 4, so that there are few tiers, and scaling by them is exact.
float cells_per_pixel(float extent) {
  float per_pixel = 1.0F / 16;
  while (extent * per_pixel > 1) per_pixel /= 4;
  return per_pixel;
}

/// Far cells all count as the last. It has no branches, unlike `floor_to_int2`.
Int2 cell_of(Vec2 in_cells) {
  const auto floor = [](float coordinate) {
    constexpr float farthest = 0x1p29F;
    const float above = coordinate > -farthest ? coordinate : -farthest, within = above < farthest ? above : farthest;
    const auto whole = static_cast<std::int32_t>(within);
    return whole - (static_cast<float>(whole) > within ? 1 : 0);
  };
  return {floor(in_cells.x), floor(in_cells.y)};
}

}  // namespace

std::size_t LooseGrid::Tier::bucket_of(Int2 cell) const {
  return (static_cast<std::uint32_t>(cell.x) + (static_cast<std::uint32_t>(cell.y) * 0x9e3779b1U >> 7)) &
         (buckets.size() - 1);
}

void LooseGrid::clear() {
  for (Tier& tier : tiers_) {
    tier.members.clear();
    std::ranges::fill(tier.buckets, none);
  }
  size_ = 0;
}

void LooseGrid::link(Tier& tier, std::uint32_t id) {
  Item& item = items_[id];
  item.previous = none;
  item.next = std::exchange(tier.buckets[tier.bucket_of(item.cell)], id);
  if (item.next != none) items_[item.next].previous = id;
}

void LooseGrid::insert(std::uint32_t id, const Reach& reach) {
  const Vec2 size = reach.box.size(), per_pixel{cells_per_pixel(size.x), cells_per_pixel(size.y)};
  const auto number =
      static_cast<std::uint32_t>(std::ranges::find(tiers_, per_pixel, &Tier::per_pixel) - tiers_.begin());
  Tier& tier = number < tiers_.size() ? tiers_[number] : tiers_.emplace_back(Tier{per_pixel});
  tier.largest = upper_of(tier.largest, size);
  if (4 * tier.members.size() >= tier.buckets.size()) {
    tier.buckets.assign(std::max<std::size_t>(16, 2 * tier.buckets.size()), none);
    for (const std::uint32_t member : tier.members) link(tier, member);
  }

  if (id >= items_.size()) items_.resize(id + 1);
  items_[id] = {.reach = reach,
                .cell = cell_of(reach.box.min * per_pixel),
                .tier = number,
                .place = static_cast<std::uint32_t>(tier.members.size())};
  tier.members.push_back(id);
  link(tier, id);
  ++size_;
}

void LooseGrid::unlink(Tier& tier, const Item& item) {
  (item.previous != none ? items_[item.previous].next : tier.buckets[tier.bucket_of(item.cell)]) = item.next;
  if (item.next != none) items_[item.next].previous = item.previous;
}

void LooseGrid::move(std::uint32_t id, const Box& box) {
  Item& item = items_[id];
  Tier& tier = tiers_[item.tier];
  if (box.size().x > tier.largest.x || box.size().y > tier.largest.y) {
    erase(id);
    return insert(id, {box, item.reach.layers, item.reach.mask});
  }
  item.reach.box = box;
  const Int2 cell = cell_of(box.min * tier.per_pixel);
  if (cell == item.cell) return;
  unlink(tier, item);
  item.cell = cell;
  link(tier, id);
}

void LooseGrid::erase(std::uint32_t id) {
  const Item& item = items_[id];
  Tier& tier = tiers_[item.tier];
  unlink(tier, item);
  items_[tier.members[item.place] = tier.members.back()].place = item.place;
  tier.members.pop_back();
  --size_;
}

void LooseGrid::each(Visit visit) const {
  for (const Tier& tier : tiers_) std::ranges::for_each(tier.members, visit);
}

void LooseGrid::list(std::vector<std::uint32_t>& ids, std::vector<Box>& boxes) const {
  ids.clear();
  for (const Tier& tier : tiers_) ids.insert(ids.end(), tier.members.begin(), tier.members.end());
  boxes.resize(ids.size());
  std::ranges::transform(ids, boxes.begin(), [this](std::uint32_t id) { return items_[id].reach.box; });
}

void LooseGrid::each_meeting(const Reach& wanted, Visit visit) const {
  const Reach reach = wanted;
  const Item* const items = items_.data();
  for (const Tier& tier : tiers_) {
    if (tier.members.empty()) continue;
    // A little more than the largest, for the rounding of sizes and of this difference.
    const Int2 first = cell_of((reach.box.min - tier.largest * 1.01F) * tier.per_pixel);
    const Int2 last = cell_of(reach.box.max * tier.per_pixel);
    if (2 * std::int64_t{last.x - first.x + 1} * (last.y - first.y + 1) >= std::ssize(tier.members)) {
      for (const std::uint32_t id : tier.members) {
        if (reach.meets(items[id].reach)) visit(id);
      }
      continue;
    }
    const std::uint32_t* const buckets = tier.buckets.data();
    const std::size_t mask = tier.buckets.size() - 1;
    for (std::int32_t y = first.y; y <= last.y; ++y) {
      std::size_t bucket = tier.bucket_of({first.x, y});
      for (std::int32_t x = first.x; x <= last.x; ++x, ++bucket) {
        for (std::uint32_t id = buckets[bucket & mask]; id != none; id = items[id].next) {
          if (items[id].cell == Int2{x, y} && reach.meets(items[id].reach)) visit(id);
        }
      }
    }
  }
}

}  // namespace orrery::detail
