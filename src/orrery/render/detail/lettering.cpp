#include "orrery/render/detail/lettering.hpp"

#include <freetype/ftoutln.h>

#include <algorithm>
#include <bit>

#include "orrery/render/detail/font_file.hpp"

namespace orrery::detail {
namespace {

constexpr int phases = 4;
constexpr float largest_phased = 48;  ///< In larger text, a pixel more or less between letters does not show.
constexpr float largest_made = 384;   ///< Larger text is stretched.
constexpr std::size_t most_glyphs = 32768;

/// In 64ths of a pixel. Only six bits of the size are kept, so that a zoom does not make new glyphs on every frame.
int size_to_make(float pixels) {
  const int size = math::to_int(math::clamp(pixels, 1.0F, largest_made) * 64);
  const int step = static_cast<int>(std::bit_floor(static_cast<unsigned>(size))) / 32;
  return (size + step / 2) / step * step;
}

}  // namespace

Lettering::Lettering(Painter& painter)
    : painter_(painter), library_(nullptr, FT_Done_FreeType), texture_(painter.add_texture(Painter::Format::coverage)) {
  FT_Library library = nullptr;
  require(FT_Init_FreeType(&library) == 0, "FreeType did not start");
  library_.reset(library);
  const auto* bytes = reinterpret_cast<const FT_Byte*>(font_file.data());
  require(FT_New_Memory_Face(library, bytes, std::ssize(font_file), 0, &face_) == 0 && FT_IS_SCALABLE(face_),
          "the built-in font is no TrueType or OpenType font; build with another ORRERY_FONT");
  painter.shape_texture(texture_, {PageSpace::page_side, PageSpace::page_side}, 1);
}

const Layout& Lettering::lay_out(std::string_view utf8, const TextStyle& style) {
  return typesetter_.lay_out(utf8, style.wrap_width > 0 ? style.wrap_width / style.size : 0);
}

Vec2 Lettering::measure(std::string_view utf8, const TextStyle& style) {
  return style.size > 0 ? lay_out(utf8, style).size * style.size : Vec2{};
}

void Lettering::draw(std::string_view utf8, const Transform& at, const TextStyle& style, Blend blend) {
  if (!(style.size > 0) || style.color.a == 0) return;
  const Layout& layout = lay_out(utf8, style);
  const Lens& lens = painter_.lens();
  const Box near = lens.area().grown(2 * style.size);
  const float pixels = style.size * lens.scale;
  const int size = size_to_make(pixels);
  const bool on_pixels = at.rotation == Rotation{} && pixels >= 1 && pixels <= largest_made;
  const float texel = on_pixels ? 1 / lens.scale : style.size * 64 / static_cast<float>(size);

  for (const auto& [id, line, pen] : layout.glyphs) {
    const Vec2 anchor{layout.line_widths[line] * fraction_of(style.horizontal),
                      layout.size.y * fraction_of(style.vertical)};
    Vec2 position = at * ((pen - anchor) * style.size);
    if (!near.contains(position)) continue;
    int phase = 0;
    if (on_pixels) {
      const Vec2 pixel = lens.to_pixel(position);
      Vec2 whole = nearest_whole(pixel);
      if (pixels <= largest_phased) {
        const int quarters = math::floor_to_int(pixel.x * phases + 0.5F);
        whole.x = static_cast<float>(math::floor_div(quarters, phases));
        phase = quarters & (phases - 1);
      }
      position = lens.from_pixel(whole);
    }
    auto [region, corner] = glyph(id, size, phase);
    if (region.width == 0) continue;
    if (blend == Blend::add) region.flags |= Region::adds;
    painter_.add({{position + at.rotation * corner * texel, at.rotation}, {texel, texel}, {}, region, style.color});
  }
}

const Lettering::Glyph& Lettering::glyph(std::uint32_t id, int size, int phase) {
  const std::uint64_t key = std::uint64_t{id} << 32 | static_cast<std::uint32_t>(size * phases + phase);
  if (const auto found = glyphs_.find(key); found != glyphs_.end()) return found->second;
  const Glyph made = rasterize(id, size, phase);
  return glyphs_[key] = made;
}

Lettering::Glyph Lettering::rasterize(std::uint32_t id, int size, int phase) {
  if (std::exchange(face_size_, size) != size) FT_Set_Char_Size(face_, 0, size, 72, 72);
  FT_GlyphSlot slot = face_->glyph;
  // Light hinting sharpens horizontal strokes, and leaves the widths that the layout counts on.
  if (FT_Load_Glyph(face_, id, FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP) != 0) return {};
  FT_Outline_Translate(&slot->outline, phase * 64 / phases, 0);
  if (FT_Render_Glyph(slot, FT_RENDER_MODE_LIGHT) != 0) return {};

  // A clear border keeps the edges soft when the text is turned.
  const FT_Bitmap& bitmap = slot->bitmap;
  const Int2 framed{static_cast<int>(bitmap.width) + 2, static_cast<int>(bitmap.rows) + 2};
  if (bitmap.width == 0 || bitmap.rows == 0 || std::max(framed.x, framed.y) > PageSpace::page_side) return {};
  texels_.assign(static_cast<std::size_t>(framed.x) * framed.y, 0);
  for (std::ptrdiff_t row = 0; row < bitmap.rows; ++row) {
    std::copy_n(bitmap.buffer + row * bitmap.pitch, bitmap.width, texels_.begin() + (row + 1) * framed.x + 1);
  }
  const Int2 corner = find_room(framed);
  const Region region = Region{.flags = Region::is_glyph, .texture = texture_}.part({corner, corner + framed});
  painter_.write(region, texels_.data());
  return {region, to_vec2({slot->bitmap_left - 1, -slot->bitmap_top - 1})};
}

Int2 Lettering::find_room(Int2 size) {
  if (glyphs_.size() < most_glyphs) {
    if (const std::optional<Int2> corner = page_.place(size)) return *corner;
  }
  painter_.flush();  // What waits there needs the old glyphs.
  glyphs_.clear();
  page_ = {};
  return *page_.place(size);
}

}  // namespace orrery::detail
