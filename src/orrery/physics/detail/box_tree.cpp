#include "orrery/physics/detail/box_tree.hpp"

#include <algorithm>

namespace orrery::detail {

/// A descent through two trees at once.
struct BoxTree::Crossing {
  void descend(std::uint32_t a_index, std::uint32_t b_index) const {
    const Node &a = from.nodes_[a_index], &b = to.nodes_[b_index];
    const Reach reach = a.reach.moved(shift);
    if (!reach.meets(b.reach)) return;
    const auto girth = [](const Node& node) { return node.reach.box.size().x + node.reach.box.size().y; };
    if (a.second_child == 0) {
      // One by one, since the box around a few scattered items may cover the whole of the other tree.
      for (const Item& item : std::span{from.items_}.subspan(a.first, a.count)) {
        to.search(b_index, item.reach.moved(shift), [&](std::uint32_t other) { visit(item.id, other); });
      }
    } else if (b.second_child == 0 || girth(a) > girth(b)) {
      descend(a_index + 1, b_index);
      descend(a.second_child, b_index);
    } else {
      descend(a_index, b_index + 1);
      descend(a_index, b.second_child);
    }
  }

  const BoxTree &from, &to;
  Vec2 shift;
  const VisitPair& visit;
};

void BoxTree::clear() {
  items_.clear();
  nodes_.clear();
}

void BoxTree::build() {
  if (!items_.empty()) split(0, static_cast<std::uint32_t>(items_.size()));
}

std::uint32_t BoxTree::divide(std::span<Item> items) {
  Box corners{items[0].reach.box.min, items[0].reach.box.min};
  for (const Item& item : items) corners = corners.merged({item.reach.box.min, item.reach.box.min});
  const float Vec2::* axis = corners.size().x > corners.size().y ? &Vec2::x : &Vec2::y;
  const float middle = corners.center().*axis;

  // Every item is swapped, so that there is no branch to mispredict.
  std::uint32_t before = 0;
  for (Item& item : items) {
    const bool is_before = item.reach.box.min.*axis < middle;
    std::swap(item, items[before]);
    before += is_before ? 1 : 0;
  }

  const auto count = static_cast<std::uint32_t>(items.size());
  if (math::min(before, count - before) > count / 16) return before;
  // A crowd with a few far away: halving it keeps the tree shallow.
  std::ranges::nth_element(items, items.begin() + count / 2, {},
                           [axis](const Item& item) { return item.reach.box.min.*axis; });
  return count / 2;
}

Reach BoxTree::split(std::uint32_t first, std::uint32_t count) {
  constexpr std::uint32_t leaf_size = 8;
  const std::span<Item> items = std::span{items_}.subspan(first, count);
  const std::size_t index = nodes_.size();
  nodes_.push_back({.first = first, .count = count});
  Reach all = items[0].reach;
  if (count <= leaf_size) {
    for (const Item& item : items) all = all.merged(item.reach);
  } else {
    const std::uint32_t before = divide(items);
    all = split(first, before);
    nodes_[index].second_child = static_cast<std::uint32_t>(nodes_.size());
    all = all.merged(split(first + before, count - before));
  }
  return nodes_[index].reach = all;
}

void BoxTree::each_meeting(const Reach& reach, Visit visit) const {
  if (!nodes_.empty()) search(0, reach, visit);
}

void BoxTree::search(std::uint32_t index, const Reach& reach, const Visit& visit) const {
  const Node& node = nodes_[index];
  if (!reach.meets(node.reach)) return;
  if (node.second_child != 0) {
    search(index + 1, reach, visit);
    search(node.second_child, reach, visit);
    return;
  }
  for (const Item& item : std::span{items_}.subspan(node.first, node.count)) {
    if (reach.meets(item.reach)) visit(item.id);
  }
}

void BoxTree::each_pair(VisitPair visit) const {
  const Crossing crossing{*this, *this, {}, visit};
  for (std::uint32_t index = 0; index < nodes_.size(); ++index) {
    const Node& node = nodes_[index];
    if (node.second_child != 0) {
      crossing.descend(index + 1, node.second_child);
      continue;
    }
    const std::uint32_t end = node.first + node.count;
    for (std::uint32_t i = node.first; i < end; ++i) {
      for (std::uint32_t j = i + 1; j < end; ++j) {
        if (items_[i].reach.meets(items_[j].reach)) visit(items_[i].id, items_[j].id);
      }
    }
  }
}

void BoxTree::each_pair(Vec2 shift, const BoxTree& other, VisitPair visit) const {
  if (!nodes_.empty() && !other.nodes_.empty()) Crossing{*this, other, shift, visit}.descend(0, 0);
}

}  // namespace orrery::detail
