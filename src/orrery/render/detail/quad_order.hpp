#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "orrery/render/detail/radix_sort.hpp"

namespace orrery::detail {

/// Quads are drawn by layer, then by depth, then by entity index. The last keeps overlapping sprites from changing
/// places when the world's rows do.
struct QuadKey {
  std::int16_t layer;
  std::uint16_t texture;  ///< It has no part in the order.
  std::uint32_t depth;
  std::uint32_t entity;
};

/// Works out the order of drawing. Only depths are sorted: quads are filed under their entity's index, and then dealt
/// out to their layers from that file.
class QuadOrder {
 public:
  struct Item {
    std::uint32_t depth;
    std::uint32_t quad;  ///< Its position among the keys.
  };

  struct Layer {
    std::int16_t number;
    std::uint32_t first = 0, end = 0;  ///< Its items.
  };

  /// Equal keys keep their order.
  void sort(std::span<const QuadKey> keys);

  /// Those that have quads, lowest first.
  std::span<const Layer> layers() const { return layers_; }
  std::span<const Item> items() const { return items_; }

 private:
  /// A link is a quad's number, with this bit if its entity has a further one. That happens across the edge of a Wrap,
  /// and with both kinds of sprite.
  static constexpr std::uint32_t has_next = 1U << 31;

  std::uint32_t& tally(std::int16_t layer) { return tallies_[static_cast<std::uint16_t>(layer)]; }
  void file(std::span<const QuadKey> keys);
  void deal(std::span<const QuadKey> keys);

  /// Links by entity index. One counts only if its bit in `filed_` is set.
  std::vector<std::uint32_t> first_;
  std::vector<std::uint64_t> filed_;
  std::vector<std::uint32_t> next_;  ///< Links by quad.

  /// By layer: how many quads it has, and while dealing, where in `items_` its next one goes. Otherwise 0.
  std::vector<std::uint32_t> tallies_ = std::vector<std::uint32_t>(UINT16_MAX + 1);
  std::vector<Layer> layers_;
  std::vector<Item> items_;
  RadixSort<Item> sort_;
};

}  // namespace orrery::detail
