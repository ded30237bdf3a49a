#pragma once

#include <cstdint>
#include <vector>

#include "orrery/core/geometry.hpp"
#include "orrery/render/detail/fonts.hpp"

namespace orrery::detail {

/// A glyph's picture. It has no texels if there is nothing to draw.
struct Coverage {
  Int2 size;
  Vec2 corner;  ///< From the pen, in texels.
  std::vector<std::uint8_t> texels;
};

struct GlyphShape {
  Font* font;
  std::uint32_t id;
  int size;        ///< In 64ths of a pixel.
  int shift = 0;   ///< To the right, in the same.
  int stroke = 0;  ///< How far it is grown on every side, in the same.
  int blur = 0;    ///< How far it spreads, in pixels.

  bool operator==(const GlyphShape&) const = default;
};

/// With room around it for the blur, which is left to `blur`.
Coverage rasterize(FT_Library library, const GlyphShape& shape);
/// Any thread may do this.
void blur(Coverage& coverage, int pixels);

}  // namespace orrery::detail
