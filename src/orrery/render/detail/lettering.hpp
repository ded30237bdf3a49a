#pragma once

#include <freetype/freetype.h>

#include <memory>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "orrery/render/canvas.hpp"
#include "orrery/render/detail/page_space.hpp"
#include "orrery/render/detail/painter.hpp"
#include "orrery/render/detail/typesetter.hpp"

namespace orrery::detail {

/// 0, a half or 1.
inline float fraction_of(Align align) { return static_cast<float>(align) / 2; }

/// Draws text from glyphs that are made at the size they have on the target. They fill one page, which is emptied when
/// it is full.
class Lettering {
 public:
  explicit Lettering(Painter& painter);

  Vec2 measure(std::string_view utf8, const TextStyle& style);
  void draw(std::string_view utf8, const Transform& at, const TextStyle& style, Blend blend);

 private:
  struct Glyph {
    Region region;
    Vec2 corner;  ///< From the pen, in texels.
  };

  const Layout& lay_out(std::string_view utf8, const TextStyle& style);
  /// `size` is in 64ths of a pixel, and `phase` in quarters of one to the right.
  const Glyph& glyph(std::uint32_t id, int size, int phase);
  Glyph rasterize(std::uint32_t id, int size, int phase);
  Int2 find_room(Int2 size);

  Painter& painter_;
  Typesetter typesetter_;
  std::unique_ptr<FT_LibraryRec_, FT_Error (*)(FT_Library)> library_;
  FT_Face face_ = nullptr;  ///< The library owns it.
  int face_size_ = 0;

  std::uint16_t texture_;
  PageSpace page_;
  std::unordered_map<std::uint64_t, Glyph> glyphs_;
  std::vector<std::uint8_t> texels_;
};

}  // namespace orrery::detail
