#include "orrery/render/detail/quad_order.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "orrery/render/detail/float4.hpp"

namespace orrery::detail {

void QuadOrder::sort(std::span<const QuadKey> keys) {
  items_.resize(keys.size());
  next_.resize(keys.size());
  layers_.clear();
  file(keys);

  std::ranges::sort(layers_, {}, &Layer::number);
  std::uint32_t end = 0;
  for (Layer& layer : layers_) {
    layer.first = end;
    layer.end = end += std::exchange(tally(layer.number), layer.first);
  }
  deal(keys);

  for (const Layer& layer : layers_) {
    tally(layer.number) = 0;
    sort_(std::span{items_}.subspan(layer.first, layer.end - layer.first), [](Item item) { return item.depth; });
  }
}

void QuadOrder::file(std::span<const QuadKey> keys) {
  // Backwards, so that an entity's first quad ends up at the head of its links.
  for (auto quad = static_cast<std::uint32_t>(keys.size()); quad-- > 0;) {
    if (quad >= 4 * lookahead) {
      prefetch(&keys[quad - 4 * lookahead]);
      prefetch(first_.data(), keys[quad - lookahead].entity);
    }
    const std::int16_t layer = keys[quad].layer;
    if (tally(layer)++ == 0) [[unlikely]]
      layers_.push_back({layer});

    const std::uint32_t entity = keys[quad].entity;
    if (entity / 64 >= filed_.size()) [[unlikely]] {
      filed_.resize(entity / 64 + 1);
      first_.resize(filed_.size() * 64 + lookahead);
    }
    std::uint64_t& word = filed_[entity / 64];
    const std::uint64_t bit = std::uint64_t{1} << entity % 64;
    if ((word & bit) != 0) [[unlikely]] {
      next_[quad] = std::exchange(first_[entity], quad | has_next);
    } else {
      word |= bit;
      first_[entity] = quad;
    }
  }
}

void QuadOrder::deal(std::span<const QuadKey> keys) {
  for (std::size_t word = 0; word < filed_.size(); ++word) {
    for (std::uint64_t bits = std::exchange(filed_[word], 0); bits != 0; bits &= bits - 1) {
      const std::size_t entity = word * 64 + std::countr_zero(bits);
      prefetch(keys.data(), first_[entity + lookahead]);
      for (std::uint32_t link = first_[entity];; link = next_[link & ~has_next]) {
        const std::uint32_t quad = link & ~has_next;
        Item* item = &items_[tally(keys[quad].layer)++];
        prefetch(item, lookahead);
        *item = {keys[quad].depth, quad};
        if (link == quad) [[likely]]
          break;
      }
    }
  }
}

}  // namespace orrery::detail
