#pragma once

#include <future>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "orrery/render/canvas.hpp"
#include "orrery/render/detail/coverage.hpp"
#include "orrery/render/detail/page_space.hpp"
#include "orrery/render/detail/painter.hpp"
#include "orrery/render/detail/typesetter.hpp"

namespace orrery::detail {

/// 0, a half or 1.
inline float fraction_of(Align align) { return static_cast<float>(align) / 2; }

/// Draws text from glyphs that are made at the size they have on the target. They fill one page, which is emptied when
/// it is full. Where content loads in the background, so are glows blurred, and they show a frame or two later.
class Lettering {
 public:
  Lettering(const Content& content, Painter& painter);

  /// The fallbacks must last for the frame.
  void begin_frame(Name usual_font, std::span<const Name> fallbacks);
  Vec2 measure(std::string_view utf8, const TextStyle& style);
  void draw(std::string_view utf8, const Transform& at, const TextStyle& style, Blend blend);
  /// Rises whenever text is measured or drawn without a font or a glow that is still to come.
  std::uint64_t waits() const { return waits_; }

 private:
  struct Glyph {
    Region region;
    Vec2 corner;  ///< From the pen, in texels.
    bool is_awaited = false;
  };

  struct ShapeHash {
    std::size_t operator()(const GlyphShape& shape) const;
  };

  /// The letters themselves, their outline or their glow. Lengths are in the text's own coordinates.
  struct Coat {
    Color color;
    float stroke = 0, blur = 0;
  };

  using Glows = std::vector<std::pair<GlyphShape, Coverage>>;

  const Layout& lay_out(std::string_view utf8, const TextStyle& style, bool& is_loading);
  void draw_coat(const Layout& layout, const Transform& at, const TextStyle& style, const Coat& coat, Blend blend);
  Glyph glyph(const GlyphShape& shape);
  Glyph keep(const GlyphShape& shape, const Coverage& coverage);
  void forget_glyphs();

  const Content& content_;
  Painter& painter_;
  Fonts fonts_;
  Typesetter typesetter_;
  std::uint64_t revision_, waits_ = 0;

  std::uint16_t texture_;
  PageSpace page_;
  std::unordered_map<GlyphShape, Glyph, ShapeHash> glyphs_;
  Glows unblurred_;
  std::future<Glows> blurring_;
};

}  // namespace orrery::detail
