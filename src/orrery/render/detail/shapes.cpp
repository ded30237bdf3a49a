#include "orrery/render/detail/shapes.hpp"

#include <algorithm>
#include <array>

namespace orrery::detail {
namespace {

/// The cosine of the sharpest turn that is mitred. Its point is twice as far from the corner as the stroke's edge.
constexpr float sharpest_mitre = -0.5F;

Color weakened(Color color, float share) { return share < 1 ? lerp(Color{0, 0, 0, 0}, color, share) : color; }

/// Where the edges that are one unit to the right of two directions meet, held in at the very sharpest turns.
Vec2 mitre(Vec2 in, Vec2 out) { return perpendicular(in + out) / math::max(1 + dot(in, out), 0.04F); }

Box pixels_of(const Lens& lens) { return {to_vec2(lens.viewport.min), to_vec2(lens.viewport.max)}; }

}  // namespace

// What is thinner than a pixel is drawn a pixel thick, and fainter.

void Shapes::disc(Vec2 center, float radius, Color color) {
  if (!(radius > 0)) return;
  const float drawn = math::max(radius, 0.75F), share = radius / drawn;
  square({center, {}, 0, drawn, weakened(color, share * share)}, drawn + 0.5F);
}

void Shapes::ring(Vec2 center, float radius, float width, Color color) {
  if (!(radius > 0 && width > 0)) return;
  const float half = math::max(width, 1.0F) / 2;
  square({center, {}, radius, half, weakened(color, width)}, radius + half + 0.5F);
}

void Shapes::glow(Vec2 center, float radius, Color color) {
  if (radius > 0) square({center, {}, 0, -radius, color}, radius);
}

void Shapes::square(ShapeVertex form, float reach) {
  if (!Box::around(form.pixel, {reach, reach}).overlaps(pixels_of(painter_.lens()))) return;
  const auto corner = [&form](float x, float y) {
    return ShapeVertex{form.pixel + Vec2{x, y}, {x, y}, form.radius, form.half_width, form.color};
  };
  band(corner(-reach, -reach), corner(reach, -reach), corner(-reach, reach), corner(reach, reach));
}

void Shapes::band(const ShapeVertex& a, const ShapeVertex& b, const ShapeVertex& c, const ShapeVertex& d) {
  painter_.add(std::array{a, b, c, c, b, d});
}

void Shapes::trace(std::span<const Vec2> points, const Transform& at, bool closed) {
  const auto same = [](Vec2 a, Vec2 b) { return length_squared(a - b) < 1e-4F; };
  corners_.clear();
  for (const Vec2 point : points) {
    const Vec2 pixel = painter_.lens().to_pixel(at * point);
    if (!math::is_finite(pixel.x + pixel.y)) return corners_.clear();
    if (corners_.empty() || !same(pixel, corners_.back())) corners_.push_back(pixel);
  }
  if (closed && corners_.size() > 1 && same(corners_.front(), corners_.back())) corners_.pop_back();
  closed_ = closed && corners_.size() > 2;
}

bool Shapes::in_view(float margin) const {
  if (corners_.empty()) return false;
  Box bounds{corners_[0], corners_[0]};
  for (const Vec2 corner : corners_) bounds = bounds.merged({corner, corner});
  return bounds.grown(margin).overlaps(pixels_of(painter_.lens()));
}

Vec2 Shapes::direction_from(std::size_t corner) const { return normalized(corners_[after(corner)] - corners_[corner]); }

void Shapes::stroke(float width, Color color) {
  if (!(width > 0) || !in_view(width + 2)) return;
  const float half = math::max(width, 1.0F) / 2, reach = half + 0.5F;
  color = weakened(color, width);
  if (corners_.size() == 1) return square({corners_[0], {}, 0, half, color}, reach);

  struct Across {
    ShapeVertex left, right;
  };
  const auto across = [&](Vec2 middle, Vec2 right, float beyond) {
    return Across{{middle - right * reach, {-reach, beyond}, 0, half, color},
                  {middle + right * reach, {reach, beyond}, 0, half, color}};
  };
  // One end of a segment, where it meets `other`, if there is one. `outward` is 1 at its end and -1 at its start.
  const auto finish = [&](Vec2 corner, Vec2 direction, std::optional<Vec2> other, float outward) {
    if (other && dot(direction, *other) >= sharpest_mitre) return across(corner, mitre(direction, *other), 0);
    const Across base = across(corner, perpendicular(direction), 0);
    const Across tip = across(corner + direction * (reach * outward), perpendicular(direction), reach);
    band(base.left, base.right, tip.left, tip.right);
    return base;
  };

  const std::size_t segments = corners_.size() - (closed_ ? 0 : 1);
  for (std::size_t from = 0; from < segments; ++from) {
    const std::size_t to = after(from);
    const Vec2 direction = direction_from(from);
    const bool follows = closed_ || from > 0, leads = closed_ || to < segments;
    const Across start =
        finish(corners_[from], direction, follows ? std::optional{direction_from(before(from))} : std::nullopt, -1);
    const Across end = finish(corners_[to], direction, leads ? std::optional{direction_from(to)} : std::nullopt, 1);
    band(start.left, start.right, end.left, end.right);
  }
}

void Shapes::fill(Color color) {
  if (corners_.size() < 3 || !in_view(2)) return;
  float twice_area = 0, perimeter = 0;
  for (std::size_t corner = 0; corner < corners_.size(); ++corner) {
    twice_area += cross(corners_[corner] - corners_[0], corners_[after(corner)] - corners_[0]);
    perimeter += distance(corners_[corner], corners_[after(corner)]);
  }
  if (twice_area < 0) std::ranges::reverse(corners_);
  // The soft edge straddles the outline, but in a sliver it must not reach out through the far side.
  const float thickness = math::abs(twice_area) / perimeter, inward = math::min(thickness, 0.5F);
  color = weakened(color, thickness * 2);

  inset_.clear();
  const auto edge_at = [&](std::size_t corner) {
    const Vec2 in = mitre(direction_from(before(corner)), direction_from(corner));
    return std::pair{ShapeVertex{corners_[corner] + in * inward, {0, 0}, 0, 0.5F, color},
                     ShapeVertex{corners_[corner] - in * 0.5F, {1, 0}, 0, 0.5F, color}};
  };
  auto last = edge_at(corners_.size() - 1);
  for (std::size_t corner = 0; corner < corners_.size(); ++corner) {
    const auto edge = edge_at(corner);
    band(last.first, last.second, edge.first, edge.second);
    inset_.push_back(edge.first.pixel);
    last = edge;
  }
  fill_inside(color);
}

/// Clips ears: corners whose triangle holds no other corner. Only a dent can lie in one.
void Shapes::fill_inside(Color color) {
  next_.clear();
  dents_.clear();
  for (std::size_t corner = 0; corner < corners_.size(); ++corner) {
    next_.push_back(after(corner));
    const Vec2 at = corners_[corner];
    if (cross(at - corners_[before(corner)], corners_[after(corner)] - at) <= 0) dents_.push_back(corner);
  }
  const auto vertex = [&](std::size_t corner) { return ShapeVertex{inset_[corner], {}, 0, 0.5F, color}; };
  std::size_t a = 0, passed = 0;
  for (std::size_t left = corners_.size(); left >= 3;) {
    const std::size_t b = next_[a], c = next_[b];
    // Edges that cross may leave no ear. Clipping something anyway brings it to an end.
    if (passed < left && !is_ear(a, b, c)) {
      a = b;
      ++passed;
      continue;
    }
    painter_.add(std::array{vertex(a), vertex(b), vertex(c)});
    std::erase(dents_, b);
    next_[a] = c;
    a = c;
    --left;
    if (passed < left + 1) passed = 0;
  }
}

bool Shapes::is_ear(std::size_t a, std::size_t b, std::size_t c) const {
  const Vec2 p = corners_[a], q = corners_[b], r = corners_[c];
  return cross(q - p, r - q) >= 0 && std::ranges::none_of(dents_, [&](std::size_t dent) {
           const Vec2 at = corners_[dent];
           return at != p && at != q && at != r && cross(q - p, at - p) >= 0 && cross(r - q, at - q) >= 0 &&
                  cross(p - r, at - r) >= 0;
         });
}

}  // namespace orrery::detail
