#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

#include "orrery/render/detail/float4.hpp"
#include "orrery/render/detail/painter.hpp"
#include "orrery/render/detail/quad_order.hpp"

namespace orrery::detail {

/// The bytes of a Quad, in three registers.
struct PackedQuad {
  struct RegionAndTint {
    Region region;
    Color tint;
  };

  Float4 at, scale_and_pivot, region_and_tint;

  static PackedQuad of(Float4 at, const Sprite& sprite, const Region& region) {
    static_assert(offsetof(Sprite, pivot) == offsetof(Sprite, scale) + sizeof(Vec2));
    using Pair = std::uint64_t __attribute__((vector_size(16)));
    Float4 scale_and_pivot;
    std::memcpy(&scale_and_pivot, reinterpret_cast<const std::byte*>(&sprite) + offsetof(Sprite, scale),
                sizeof scale_and_pivot);
    static_assert(sizeof(Region) == 12);
    std::uint64_t area;
    std::uint32_t source;
    std::memcpy(&area, &region, sizeof area);
    std::memcpy(&source, reinterpret_cast<const std::byte*>(&region) + sizeof area, sizeof source);
    const Pair rest{area, std::uint64_t{std::bit_cast<std::uint32_t>(sprite.tint)} << 32 | source};
    return {at, scale_and_pivot, std::bit_cast<Float4>(rest)};
  }

  std::uint16_t texture() const { return std::bit_cast<RegionAndTint>(region_and_tint).region.texture; }
  void send(PackedQuad* to) const {
    store_past_cache(&to->at, at);
    store_past_cache(&to->scale_and_pivot, scale_and_pivot);
    store_past_cache(&to->region_and_tint, region_and_tint);
  }
};

/// Sends a frame's quads to the GPU in the order of their keys.
///
/// Holding quads back to sort them more than doubles their cost. So if the last frame's came in order, these go
/// straight to the GPU, and are asked for again should that prove wrong.
class QuadQueue {
 public:
  explicit QuadQueue(Painter& painter) : painter_(painter) {}

  /// Replaces the quads with those that `add_all()` adds. It may be called twice.
  template <class Function>
  void fill(Function add_all) {
    do {
      begin();
      add_all();
    } while (!finish());
  }

  /// Takes quads in a tight loop, in which its fields can stay in registers.
  class Batch {
   public:
    void add(QuadKey key, const PackedQuad& quad) {
      *key_++ = key;
      if (direct_) {
        quad.send(quad_++);
      } else {
        prefetch(quad_, lookahead);
        prefetch(key_, lookahead);
        *quad_++ = quad;
      }
    }

   private:
    friend class QuadQueue;
    Batch(QuadKey* key, PackedQuad* quad, bool direct) : key_(key), quad_(quad), direct_(direct) {}

    QuadKey* key_;
    PackedQuad* quad_;
    bool direct_;
  };

  /// With room for `most` quads. It must be closed before the next is opened.
  Batch open(std::size_t most);
  void close(Batch batch);

  /// Those up to and including a layer that have not been drawn yet.
  void draw_through(int layer, const Lens& lens);

 private:
  /// Quads of one layer and texture.
  struct Run {
    int layer;
    std::uint16_t texture;
    std::size_t first;
  };

  /// Notes the runs among quads that have gone straight to the GPU, and whether they are in order.
  void follow(std::span<const QuadKey> keys);
  void begin();
  bool finish();
  void send_sorted();

  Painter& painter_;
  VertexStream stream_ = Painter::quad_stream();
  bool direct_ = false;
  bool in_order_ = false;  ///< So far in this frame, or else in the last.

  PackedQuad* quads_ = nullptr;  ///< In the stream, or in `held_`.
  std::size_t count_ = 0, room_ = 0;
  std::vector<PackedQuad> held_;  ///< It only grows; the first `count_` are in use.
  std::vector<QuadKey> keys_;     ///< Of the held quads, or of one batch that goes straight to the GPU.
  QuadOrder order_;

  std::vector<Run> runs_;
  std::size_t runs_drawn_ = 0;
  QuadKey last_{};
};

}  // namespace orrery::detail
