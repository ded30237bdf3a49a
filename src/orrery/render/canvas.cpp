#include "orrery/render/canvas.hpp"

#include <array>

#include "orrery/render/detail/stage.hpp"

namespace orrery {
namespace {

/// With premultiplied alpha, a colour that hides nothing is added.
Color paint(Color color, Blend blend) {
  color = detail::premultiplied(color);
  if (blend == Blend::add) color.a = 0;
  return color;
}

std::array<Vec2, 4> corners_of(Box box) { return {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}; }

}  // namespace

void Canvas::sprite(const Sprite& sprite, const Transform& at) {
  if (detail::is_hidden(sprite)) return;

  detail::Region frame = stage_->pictures.frame_of(sprite);
  if (blend_ == Blend::add) frame.flags |= detail::Region::adds;
  const detail::Quad quad{transform_ * at, sprite.scale, sprite.pivot, frame, sprite.tint};
  if (quad.bounds().overlaps(area().grown(1))) stage_->painter.add(quad);
}

void Canvas::nine_slice(const Sprite& sprite, Box box, int border) {
  if (detail::is_hidden(sprite) || box.empty()) return;
  const detail::Region frame = stage_->pictures.frame_of(sprite);
  border = math::clamp(border, 0, math::min(frame.width, frame.height) / 2);
  const Vec2 edge = lower_of(sprite.scale * static_cast<float>(border), box.size() / 2);
  const std::array<Int2, 4> cuts{
      {{}, {border, border}, {frame.width - border, frame.height - border}, {frame.width, frame.height}}};
  std::array<Vec2, 4> stops{box.min, box.min + edge, box.max - edge, box.max};
  // On whole pixels, the slices' soft edges leave no seams.
  const detail::Lens& lens = stage_->painter.lens();
  for (Vec2& stop : stops) stop = lens.from_pixel(detail::nearest_whole(to_pixel(stop)));
  for (std::size_t slice = 0; slice < 9; ++slice) {
    const std::size_t x = slice % 3, y = slice / 3;
    const IntBox part{{cuts[x].x, cuts[y].y}, {cuts[x + 1].x, cuts[y + 1].y}};
    const Box to{{stops[x].x, stops[y].y}, {stops[x + 1].x, stops[y + 1].y}};
    if (!part.empty() && !to.empty())
      stage_->painter.add({{to.min}, to.size() / to_vec2(part.size()), {}, frame.part(part), sprite.tint});
  }
}

void Canvas::clip(Box box, const std::function<void()>& drawing) {
  const auto pixel = [this](Vec2 point) { return floor_to_int2(detail::nearest_whole(to_pixel(point))); };
  stage_->painter.clip({pixel(box.min), pixel(box.max)}, drawing);
}

void Canvas::fill_rounded(Box box, float radius, Color color) {
  constexpr int steps = 6;
  radius = math::min(radius, 0.499F * math::min(box.size().x, box.size().y));
  if (!(radius > 0)) return fill_rect(box, color);
  const Box inner = box.grown(-radius);
  std::array<Vec2, 4 * (steps + 1)> outline;
  for (int quarter = 0;
       const Vec2 corner : {inner.max, {inner.min.x, inner.max.y}, inner.min, {inner.max.x, inner.min.y}}) {
    for (int step = 0; step <= steps; ++step) {
      const float degrees = 90 * static_cast<float>(quarter * steps + step) / steps;
      outline[quarter * (steps + 1) + step] = corner + Rotation::from_degrees(degrees).forward() * radius;
    }
    ++quarter;
  }
  fill_polygon(outline, color);
}

void Canvas::image(const Image& image, Box box, Color tint) {
  if (image.pixels.empty() || box.empty()) return;
  detail::Region region = stage_->loose_pictures.region_of(image);
  if (blend_ == Blend::add) region.flags |= detail::Region::adds;
  stage_->painter.add({transform_ * Transform{box.min}, box.size() / region.size(), {}, region, tint});
}

void Canvas::target(Box box, const TargetOptions& options, const std::function<void(Canvas&)>& drawing) {
  if (box.empty()) return;
  const detail::Lens outer = stage_->painter.lens();
  const bool is_kept = !options.keep_as.empty();
  // A kept one goes by whole scales, so that a zoom does not draw it anew in each frame.
  const float scale = outer.snaps ? 1 : is_kept ? math::ceil(outer.scale) : outer.scale;
  const Int2 size = floor_to_int2({math::ceil(box.size().x * scale), math::ceil(box.size().y * scale)});
  detail::Quad quad{transform_ * Transform{box.min}, Vec2{1, 1} / scale, {}, {.width = 1, .height = 1}, options.tint};
  if (!detail::Quad{quad.at, box.size(), {}, quad.region}.bounds().overlaps(area())) return;

  const std::uint64_t key = is_kept ? options.keep_as.hash() : stage_->offscreen.passing_key();
  const std::optional<detail::Region> region = stage_->offscreen.reserve(key, size, is_kept);
  if (!region) return;
  detail::Chain chain;
  chain.add(stage_->pictures.content(), options.chain, options.passes, 1);
  const std::uint64_t waits = stage_->lettering.waits();
  stage_->offscreen.paint(key, is_kept ? std::optional{options.version} : std::nullopt, chain,
                          {{}, scale, {}, outer.snaps}, stage_->moment->seconds(), [this, &drawing] {
                            Canvas inner{*stage_};
                            drawing(inner);
                          });
  if (stage_->lettering.waits() != waits) stage_->offscreen.spoil(key);
  quad.region = *region;
  if (blend_ == Blend::add) quad.region.flags |= detail::Region::adds;
  stage_->painter.add(quad);
}

void Canvas::light(const Light& light, const Transform& at, std::uint64_t seed) {
  stage_->light_map.add(light, transform_ * at, seed);
}

void Canvas::set_emissive(bool is_emissive) { stage_->painter.set_emissive(is_emissive); }
Entity Canvas::pointed() const { return stage_->styles.pointed(); }

void Canvas::fill_rect(Box box, Color color) {
  if (!box.empty()) fill_polygon(corners_of(box), color);
}

void Canvas::stroke_rect(Box box, Color color, float width) { stroke_polygon(corners_of(box), color, width); }

void Canvas::fill_circle(Vec2 center, float radius, Color color) {
  stage_->shapes.disc(to_pixel(center), to_pixels(radius), paint(color, blend_));
}

void Canvas::stroke_circle(Vec2 center, float radius, Color color, float width) {
  stage_->shapes.ring(to_pixel(center), to_pixels(radius), to_pixels(width), paint(color, blend_));
}

void Canvas::glow(Vec2 center, float radius, Color color) {
  stage_->shapes.glow(to_pixel(center), to_pixels(radius), paint(color, blend_));
}

void Canvas::fill_polygon(Points points, Color color) {
  stage_->shapes.trace(points, transform_, true);
  stage_->shapes.fill(paint(color, blend_));
}

void Canvas::stroke_polygon(Points points, Color color, float width) {
  stage_->shapes.trace(points, transform_, true);
  stage_->shapes.stroke(to_pixels(width), paint(color, blend_));
}

void Canvas::line(Vec2 from, Vec2 to, Color color, float width) { polyline({from, to}, color, width); }

void Canvas::polyline(Points points, Color color, float width) {
  stage_->shapes.trace(points, transform_, false);
  stage_->shapes.stroke(to_pixels(width), paint(color, blend_));
}

void Canvas::text(std::string_view utf8, Vec2 at, const TextStyle& style) {
  stage_->lettering.draw(utf8, {transform_ * at, transform_.rotation}, style, blend_);
}

Vec2 Canvas::measure(std::string_view utf8, const TextStyle& style) const {
  return stage_->lettering.measure(utf8, style);
}

Transform Canvas::transform_of(Entity entity) const {
  return stage_->moment->transform_of(entity, stage_->moment->world().get<Transform>(entity));
}

List<Vec2> Canvas::wrapped(Vec2 position, float radius) const {
  List<Vec2> places{position};
  stage_->moment->for_each_echo(Box::around(position, {radius, radius}),
                                [&](Vec2 shift) { places.push_back(position + shift); });
  return places;
}

float Canvas::time() const { return static_cast<float>(stage_->moment->seconds()); }
float Canvas::frame_seconds() const { return stage_->frame_seconds; }
Box Canvas::area() const { return stage_->painter.lens().area(); }
Level Canvas::level() const { return stage_->moment->level(); }
std::span<const Player> Canvas::local_players() const { return stage_->players; }
Vec2 Canvas::to_screen(Vec2 point) const { return stage_->screen_lens.from_pixel(stage_->level_lens.to_pixel(point)); }

Vec2 Canvas::to_pixel(Vec2 point) const { return stage_->painter.lens().to_pixel(transform_ * point); }
float Canvas::to_pixels(float length) const { return length * stage_->painter.lens().scale; }

}  // namespace orrery
