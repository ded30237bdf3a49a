#pragma once

#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "orrery/render/detail/quad.hpp"
#include "orrery/render/detail/target.hpp"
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

  /// Fills the only page of a texture of the Target's size.
  void write(std::uint16_t texture, const Target& source) { source.copy_to_page(textures_[texture].name); }
  /// For other programs' samplers on unit 0. Returns its size.
  Int2 bind(std::uint16_t texture) const;

  /// Starts a frame on a Target that has just begun.
  void begin(Target& target, bool smooth);
  /// Goes on in a Target, whose top-left corner is at that one of the lenses' pixels. It also puts right whatever other
  /// use of OpenGL has changed.
  void draw_to(Target& target, Int2 origin = {});
  /// Lets `work()` draw anywhere and in any way, and then goes on as before.
  template <class Function>
  void aside(Function work) {
    flush();
    const auto before = std::tuple{target_, origin_, lens_, offset_, tint_, std::exchange(is_emissive_, false)};
    work();
    flush();
    std::tie(target_, origin_, lens_, offset_, tint_, is_emissive_) = before;
    draw_to(*target_, origin_);
  }
  /// Whether what follows keeps its colours in the dark.
  void set_emissive(bool is_emissive);
  /// The table that streamed quads with `Region::is_styled` refer to, or 0.
  void set_styles(GLuint texture, float seconds);
  /// Runs the program in use, which has `shaders::cover_vertex`, over all that the Target is confined to.
  void cover(const Target& target);
  /// What `drawing` adds shows only within those pixels.
  void clip(IntBox pixels, const std::function<void()>& drawing);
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
  void draw_streamed(std::size_t count, std::uint16_t texture_index, bool may_be_styled = true);

  FrameStats stats;

 private:
  struct Texture {
    GlObject name;
    Format format;
    Int2 size;
  };

  void add_run(std::span<const Quad> quads);

  /// For points that become pixels by `point * scale + start`.
  void use(GLuint program, float scale, Vec2 start);

  GlObject quad_program_, shape_program_;
  std::optional<GlObject> styled_program_;
  GlObject no_vertices_ = GlObject::vertex_array();
  VertexStream quad_stream_ = quad_stream(), shape_stream_;
  std::vector<Texture> textures_;

  Target* target_ = nullptr;
  Int2 origin_;
  bool is_emissive_ = false;
  GLuint styles_ = 0;
  bool smooth_ = false;
  Lens lens_;
  Vec2 offset_;
  Color tint_;
  /// What waits to be drawn: one or the other.
  std::vector<Quad> quads_;
  std::vector<ShapeVertex> vertices_;
};

}  // namespace orrery::detail
