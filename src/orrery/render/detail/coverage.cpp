#include "orrery/render/detail/coverage.hpp"

#include <freetype/ftglyph.h>
#include <freetype/ftoutln.h>
#include <freetype/ftstroke.h>

#include <algorithm>
#include <cmath>

#include "orrery/render/detail/page_space.hpp"

namespace orrery::detail {

Coverage rasterize(FT_Library library, const GlyphShape& shape) {
  FT_Face face = shape.font->face.get();
  if (std::exchange(shape.font->size, shape.size) != shape.size) FT_Set_Char_Size(face, 0, shape.size, 72, 72);
  // Light hinting sharpens horizontal strokes, and leaves the widths that the layout counts on.
  if (FT_Load_Glyph(face, shape.id, FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP) != 0) return {};
  FT_Outline_Translate(&face->glyph->outline, shape.shift, 0);
  FT_Glyph glyph = nullptr;
  if (FT_Get_Glyph(face->glyph, &glyph) != 0) return {};
  const std::unique_ptr<FT_Glyph, void (*)(FT_Glyph*)> owner{&glyph, [](FT_Glyph* latest) { FT_Done_Glyph(*latest); }};
  if (FT_Stroker stroker = nullptr; shape.stroke > 0 && FT_Stroker_New(library, &stroker) == 0) {
    FT_Stroker_Set(stroker, shape.stroke, FT_STROKER_LINECAP_ROUND, FT_STROKER_LINEJOIN_ROUND, 0);
    FT_Glyph_StrokeBorder(&glyph, stroker, false, true);
    FT_Stroker_Done(stroker);
  }
  // A clear border keeps the edges soft when the text is turned.
  const int margin = 1 + shape.blur;
  FT_BBox bounds;
  FT_Glyph_Get_CBox(glyph, FT_GLYPH_BBOX_PIXELS, &bounds);
  if (std::max(bounds.xMax - bounds.xMin, bounds.yMax - bounds.yMin) + 2 * margin > PageSpace::page_side) return {};
  if (FT_Glyph_To_Bitmap(&glyph, FT_RENDER_MODE_LIGHT, nullptr, true) != 0) return {};

  const auto& drawn = *reinterpret_cast<FT_BitmapGlyph>(glyph);
  const FT_Bitmap& bitmap = drawn.bitmap;
  if (bitmap.width == 0 || bitmap.rows == 0) return {};
  Coverage coverage{{static_cast<int>(bitmap.width) + 2 * margin, static_cast<int>(bitmap.rows) + 2 * margin},
                    to_vec2({drawn.left - margin, -drawn.top - margin})};
  coverage.texels.resize(static_cast<std::size_t>(coverage.size.x) * coverage.size.y);
  for (std::ptrdiff_t row = 0; row < bitmap.rows; ++row) {
    std::copy_n(bitmap.buffer + row * bitmap.pitch, bitmap.width,
                coverage.texels.begin() + (row + margin) * coverage.size.x + margin);
  }
  return coverage;
}

void blur(Coverage& coverage, int pixels) {
  std::vector<float> weights;
  float total = 0;
  for (int away = -pixels; away <= pixels; ++away) {
    total += weights.emplace_back(std::exp(-3 * static_cast<float>(away * away) / static_cast<float>(pixels * pixels)));
  }
  std::vector<float> values{coverage.texels.begin(), coverage.texels.end()}, spread(values.size());
  // Each pass spreads along the rows and transposes.
  for (const auto [width, height] : {coverage.size, Int2{coverage.size.y, coverage.size.x}}) {
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        float sum = 0;
        for (int at = std::max(x - pixels, 0); at <= std::min(x + pixels, width - 1); ++at)
          sum += values[y * width + at] * weights[at - x + pixels];
        spread[x * height + y] = sum / total;
      }
    }
    std::swap(values, spread);
  }
  // Thin strokes would otherwise spread to nothing.
  std::ranges::transform(values, coverage.texels.begin(),
                         [](float value) { return static_cast<std::uint8_t>(std::min(2 * value, 255.0F)); });
}

}  // namespace orrery::detail
