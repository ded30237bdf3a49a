#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

#include "orrery/render/detail/float4.hpp"
#include "orrery/render/detail/painter.hpp"
#include "orrery/render/detail/radix_sort.hpp"

namespace orrery::detail {

/// The bytes of a Quad, in three registers.
struct PackedQuad {
  Float4 at, scale_and_pivot, region_and_tint;

  static PackedQuad of(Float4 at, const Sprite& sprite, const Region& region) {
    static_assert(offsetof(Sprite, pivot) == offsetof(Sprite, scale) + sizeof(Vec2));
    using Pair = std::uint64_t __attribute__((vector_size(16)));
    Float4 scale_and_pivot;
    std::memcpy(&scale_and_pivot, reinterpret_cast<const std::byte*>(&sprite) + offsetof(Sprite, scale),
                sizeof scale_and_pivot);
    const auto words = std::bit_cast<std::array<std::uint32_t, 3>>(region);
    const Pair rest{std::uint64_t{words[1]} << 32 | words[0],
                    std::uint64_t{std::bit_cast<std::uint32_t>(sprite.tint)} << 32 | words[2]};
    return {at, scale_and_pivot, std::bit_cast<Float4>(rest)};
  }

  std::uint16_t texture() const { return std::bit_cast<Quad>(*this).region.texture; }
  void send(PackedQuad* to) const {
    store_past_cache(&to->at, at);
    store_past_cache(&to->scale_and_pivot, scale_and_pivot);
    store_past_cache(&to->region_and_tint, region_and_tint);
  }
};

/// Sends a frame's quads to the GPU in the order of drawing: by layer, then by depth, then by entity index. The last
/// keeps overlapping sprites from changing places when the world's rows do.
///
/// Holding quads back to sort them takes most of the time. So if the last frame's came in order, these go straight to
/// the GPU, and are asked for again should that prove wrong.
class QuadQueue {
 public:
  struct Key {
    std::int16_t layer;
    std::uint32_t depth;
    Entity entity;
  };

  explicit QuadQueue(Painter& painter) : painter_(painter) {}

  /// Replaces the quads with those that `add_all()` adds. It may be called twice.
  template <class Function>
  void fill(Function add_all) {
    do {
      begin();
      add_all();
    } while (!finish());
  }

  void make_room(std::size_t more);
  /// There must be room.
  void add(Key key, std::uint16_t texture, const PackedQuad& quad) {
    const std::size_t index = count_++;
    const Entry entry{rank_of(key.layer, key.depth), key.entity.index, static_cast<std::uint32_t>(index)};
    if (direct_) {
      follow(entry, texture, index);
      quad.send(quads_ + index);
    } else {
      entries_[index] = entry;
      quads_[index] = quad;
    }
  }

  /// Those up to and including a layer that have not been drawn yet.
  void draw_through(int layer, const Lens& lens);

 private:
  struct Entry {
    std::uint64_t rank;
    std::uint32_t entity;
    std::uint32_t quad;
  };

  /// Quads of one layer and texture.
  struct Run {
    int layer;
    std::uint16_t texture;
    std::size_t first;
  };

  static std::uint64_t rank_of(int layer, std::uint32_t depth) {
    return static_cast<std::uint64_t>(layer - INT16_MIN) << 32 | depth;
  }

  /// Notes the quad that goes to the GPU at `index`.
  void follow(const Entry& entry, std::uint16_t texture, std::size_t index) {
    if (entry.rank != last_rank_ || texture != last_texture_ || entry.entity < last_entity_) [[unlikely]] {
      follow_change(entry, texture, index);
    }
    last_entity_ = entry.entity;
  }
  void follow_change(Entry entry, std::uint16_t texture, std::size_t index);
  void begin();
  bool finish();
  void send_sorted();

  Painter& painter_;
  VertexStream stream_ = Painter::quad_stream();
  bool direct_ = false;
  bool in_order_ = false;  ///< So far in this frame, or else in the last.

  PackedQuad* quads_ = nullptr;  ///< In the stream, or in `held_`.
  std::size_t count_ = 0, room_ = 0;
  /// They only grow; the first `count_` are in use.
  std::vector<PackedQuad> held_;
  std::vector<Entry> entries_;
  RadixSort<Entry> sort_;

  std::vector<Run> runs_;
  std::size_t runs_drawn_ = 0;
  std::uint64_t last_rank_ = 0;
  std::uint32_t last_entity_ = 0;
  std::uint16_t last_texture_ = 0;
};

}  // namespace orrery::detail
