#pragma once

#include <span>
#include <vector>

#include "orrery/render/detail/quad.hpp"
#include "orrery/render/detail/vertex_stream.hpp"
#include "orrery/render/renderer.hpp"

namespace orrery::detail {

/// A corner of a shape's triangle, in the target's pixels. A pixel is covered where the length of `offset` is within
/// `half_width` of `radius`, which serves for discs, rings, strokes and the soft edges of polygons.
struct ShapeVertex {
  Vec2 pixel;
  Vec2 offset;
  float radius = 0;
  float half_width = 0;  ///< Negative for a glow, which fades over that distance.
  Color color;           ///< Premultiplied.
};

/// Draws quads and triangles in the order given, in as few calls as that allows.
class Painter {
 public:
  enum class Format : std::uint8_t { color, coverage };

  Painter();

  /// A texture is a stack of pages, with none until `shape_texture`, which loses what it held.
  std::uint16_t add_texture(Format format);
  void shape_texture(std::uint16_t texture, Int2 size, int pages);
  /// `texels` has the region's size. Colours are premultiplied.
  void write(const Region& region, const void* texels);

  /// Starts on the Target that has just begun.
  void begin(Int2 target_size, bool smooth);
  /// `offset` and `tint` apply to quads.
  void set_lens(const Lens& lens, Vec2 offset = {}, Color tint = {});
  const Lens& lens() const { return lens_; }

  void add(const Quad& quad);
  /// `mixed` says whether they may differ in texture.
  void add(std::span<const Quad> quads, bool mixed);
  /// Three a triangle.
  void add(std::span<const ShapeVertex> vertices);
  void flush();

  /// For quads that are sent to the GPU by other means: flush, point the stream at the first, then draw.
  static VertexStream quad_stream();
  void draw_streamed(std::size_t count, std::uint16_t texture_index);

  FrameStats stats;

 private:
  struct Texture {
    GlObject name;
    Format format;
    Int2 size;
  };

  void add_run(std::span<const Quad> quads);

  GlObject quad_program_, shape_program_;
  VertexStream quad_stream_ = quad_stream(), shape_stream_;
  std::vector<Texture> textures_;

  Vec2 target_size_;
  bool smooth_ = false;
  Lens lens_;
  Vec2 offset_;
  Color tint_;
  /// What waits to be drawn: one or the other.
  std::vector<Quad> quads_;
  std::vector<ShapeVertex> vertices_;
};

}  // namespace orrery::detail
