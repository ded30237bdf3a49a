#include "orrery/render/detail/lettering.hpp"

#include <algorithm>
#include <bit>

#include "orrery/world/detail/shelves.hpp"

namespace orrery::detail {
namespace {

constexpr int phases = 4;
constexpr float largest_phased = 48;  ///< In larger text, a pixel more or less between letters does not show.
constexpr float largest_made = 384;   ///< Larger text is stretched.
constexpr float widest_blur = 8;      ///< A wider glow is made smaller, and stretched.
constexpr std::size_t most_glyphs = 32768;

/// In 64ths of a pixel. Only six bits of the size are kept, so that a zoom does not make new glyphs on every frame.
int size_to_make(float pixels) {
  const int size = math::to_int(math::clamp(pixels, 1.0F, largest_made) * 64);
  const int step = static_cast<int>(std::bit_floor(static_cast<unsigned>(size))) / 32;
  return (size + step / 2) / step * step;
}

}  // namespace

std::size_t Lettering::ShapeHash::operator()(const GlyphShape& shape) const {
  const std::uint64_t form = static_cast<std::uint64_t>(shape.size * 64 + shape.shift) << 32 |
                             static_cast<std::uint32_t>(shape.stroke * 16 + shape.blur);
  return mix(reinterpret_cast<std::uintptr_t>(shape.font) + shape.id, form);
}

Lettering::Lettering(const Content& content, Painter& painter)
    : content_(content),
      painter_(painter),
      fonts_(content),
      revision_(content.revision()),
      texture_(painter.add_texture(Painter::Format::coverage)) {
  painter.shape_texture(texture_, {PageSpace::page_side, PageSpace::page_side}, 1);
}

void Lettering::begin_frame(Name usual_font, std::span<const Name> fallbacks) {
  fonts_.usual = usual_font;
  fonts_.fallbacks = fallbacks;
  if (std::exchange(revision_, content_.revision()) != content_.revision()) {
    blurring_ = {};
    unblurred_.clear();
    forget_glyphs();
    typesetter_ = {};
    fonts_.reopen();
  }
  if (blurring_.valid() && blurring_.wait_for(std::chrono::seconds{0}) == std::future_status::ready) {
    for (const auto& [shape, coverage] : blurring_.get()) keep(shape, coverage);
  }
  if (blurring_.valid() || unblurred_.empty()) return;
  blurring_ = std::async(std::launch::async, [glows = std::exchange(unblurred_, {})]() mutable {
    for (auto& [shape, coverage] : glows) blur(coverage, shape.blur);
    return std::move(glows);
  });
}

const Layout& Lettering::lay_out(std::string_view utf8, const TextStyle& style, bool& is_loading) {
  const FontChain fonts = fonts_.chain(style.look.font, is_loading);
  if (is_loading) ++waits_;
  return typesetter_.lay_out(utf8, style.wrap_width > 0 ? style.wrap_width / style.size : 0, fonts);
}

Vec2 Lettering::measure(std::string_view utf8, const TextStyle& style) {
  bool is_loading = false;
  return style.size > 0 ? lay_out(utf8, style, is_loading).size * style.size : Vec2{};
}

void Lettering::draw(std::string_view utf8, const Transform& at, const TextStyle& style, Blend blend) {
  if (!(style.size > 0) || style.color.a == 0) return;
  bool is_loading = false;
  const Layout& layout = lay_out(utf8, style, is_loading);
  if (is_loading) return;
  const TextLook& look = style.look;
  const float opacity = static_cast<float>(style.color.a) / 255;
  const float outline = look.outline > 0 ? math::min(look.outline, style.size) : 0;
  if (look.glow > 0)
    draw_coat(layout, at, style, {look.glow_color.faded(opacity), outline, math::min(look.glow, 2 * style.size)},
              blend);
  if (outline > 0) draw_coat(layout, at, style, {look.outline_color.faded(opacity), outline}, blend);
  draw_coat(layout, at, style, {style.color}, blend);
}

void Lettering::draw_coat(const Layout& layout, const Transform& at, const TextStyle& style, const Coat& coat,
                          Blend blend) {
  const Lens& lens = painter_.lens();
  const Box near = lens.area().grown(2 * style.size + coat.stroke + coat.blur);
  const float pixels = style.size * (coat.blur > 0 ? math::min(lens.scale, widest_blur / coat.blur) : lens.scale);
  const int size = size_to_make(pixels);
  const bool on_pixels = at.rotation == Rotation{} && pixels >= 1 && pixels <= largest_made && coat.blur == 0;
  const float texel = on_pixels ? 1 / lens.scale : style.size * 64 / static_cast<float>(size);
  const int stroke = math::to_int(coat.stroke / texel * 4 + 0.5F) * 16;
  const int spread = coat.blur > 0 ? math::clamp(math::to_int(coat.blur / texel + 0.5F), 1, 15) : 0;

  for (const auto& [font, id, line, pen] : layout.glyphs) {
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
    auto [region, corner, is_awaited] = glyph({font, id, size, phase * 64 / phases, stroke, spread});
    if (is_awaited) ++waits_;
    if (region.width == 0) continue;
    if (blend == Blend::add) region.flags |= Region::adds;
    painter_.add({{position + at.rotation * corner * texel, at.rotation}, {texel, texel}, {}, region, coat.color});
  }
}

Lettering::Glyph Lettering::glyph(const GlyphShape& shape) {
  if (const auto found = glyphs_.find(shape); found != glyphs_.end()) return found->second;
  Coverage coverage = rasterize(fonts_.library(), shape);
  if (shape.blur > 0 && shelves_of(content_).supplier) {
    unblurred_.emplace_back(shape, std::move(coverage));
    keep(shape, {});
    return glyphs_[shape] = {.is_awaited = true};
  }
  if (shape.blur > 0) blur(coverage, shape.blur);
  return keep(shape, coverage);
}

Lettering::Glyph Lettering::keep(const GlyphShape& shape, const Coverage& coverage) {
  if (glyphs_.size() >= most_glyphs) forget_glyphs();
  if (coverage.texels.empty()) return glyphs_[shape] = {};
  std::optional<Int2> corner = page_.place(coverage.size);
  if (!corner) {
    forget_glyphs();
    corner = page_.place(coverage.size);
  }
  const Region region = Region{.flags = Region::is_glyph, .texture = texture_}.part({*corner, *corner + coverage.size});
  painter_.write(region, coverage.texels.data());
  return glyphs_[shape] = {region, coverage.corner};
}

void Lettering::forget_glyphs() {
  painter_.flush();  // What waits there needs the old ones.
  glyphs_.clear();
  page_ = {};
}

}  // namespace orrery::detail
