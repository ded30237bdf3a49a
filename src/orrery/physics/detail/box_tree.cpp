#include "orrery/physics/detail/box_tree.hpp"

#include <algorithm>
#include <span>

namespace orrery::detail {

/// A descent through two trees at once.
struct BoxTree::Crossing {
  void descend(std::uint32_t a_index, std::uint32_t b_index) const {
    const Node &a = from.nodes_[a_index], &b = to.nodes_[b_index];
    const Reach reach = a.reach.moved(shift);
    if (!reach.meets(b.reach)) return;
    const auto girth = [](const Node& node) { return node.reach.box.size().x + node.reach.box.size().y; };
    if (a.second_child != 0 && (b.second_child == 0 || girth(a) > girth(b))) {
      descend(a_index + 1, b_index);
      descend(a.second_child, b_index);
    } else if (b.second_child != 0) {
      descend(a_index, b_index + 1);
      descend(a_index, b.second_child);
    } else {
      for (const Item& item : std::span{from.items_}.subspan(a.first, a.count)) meet(item, b.first, b.first + b.count);
    }
  }

  void meet(const Item& item, std::uint32_t first, std::uint32_t end) const {
    const Reach reach = item.reach.moved(shift);
    for (std::uint32_t i = first; i < end; ++i) {
      if (reach.meets(to.items_[i].reach)) visit(item.id, to.items_[i].id);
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

void BoxTree::split(std::uint32_t first, std::uint32_t count) {
  constexpr std::uint32_t leaf_size = 6;
  const std::span<Item> items = std::span{items_}.subspan(first, count);
  Reach all = items[0].reach;
  Box corners{all.box.min, all.box.min};
  for (const Item& item : items) {
    all = {all.box.merged(item.reach.box), all.layers | item.reach.layers, all.mask | item.reach.mask};
    corners = corners.merged({item.reach.box.min, item.reach.box.min});
  }
  const std::size_t index = nodes_.size();
  nodes_.push_back({all, first, count});
  if (count <= leaf_size) return;

  const float Vec2::* axis = corners.size().x > corners.size().y ? &Vec2::x : &Vec2::y;
  const std::uint32_t half = count / 2;
  std::ranges::nth_element(items, items.begin() + half, {},
                           [axis](const Item& item) { return item.reach.box.min.*axis; });
  split(first, half);
  nodes_[index].second_child = static_cast<std::uint32_t>(nodes_.size());
  split(first + half, count - half);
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
    for (std::uint32_t i = node.first; i < end; ++i) crossing.meet(items_[i], i + 1, end);
  }
}

void BoxTree::each_pair(Vec2 shift, const BoxTree& other, VisitPair visit) const {
  if (!nodes_.empty() && !other.nodes_.empty()) Crossing{*this, other, shift, visit}.descend(0, 0);
}

}  // namespace orrery::detail
