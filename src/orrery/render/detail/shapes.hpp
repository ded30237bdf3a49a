#pragma once

#include <span>
#include <vector>

#include "orrery/render/detail/painter.hpp"

namespace orrery::detail {

/// Turns shapes into triangles with soft edges. It works in the target's pixels, with premultiplied colours.
class Shapes {
 public:
  explicit Shapes(Painter& painter) : painter_(painter) {}

  void disc(Vec2 center, float radius, Color color);
  void ring(Vec2 center, float radius, float width, Color color);
  void glow(Vec2 center, float radius, Color color);

  /// Sets the corners for `fill` or `stroke`, from the coordinates of something that stands at `at`.
  void trace(std::span<const Vec2> points, const Transform& at, bool closed);
  void fill(Color color);
  /// Corners are mitred unless they are sharp; those and the ends are round.
  void stroke(float width, Color color);

 private:
  /// `form` gives all but the corners' places and offsets.
  void square(ShapeVertex form, float reach);
  void band(const ShapeVertex& a, const ShapeVertex& b, const ShapeVertex& c, const ShapeVertex& d);
  bool in_view(float margin) const;
  Vec2 direction_from(std::size_t corner) const;
  std::size_t before(std::size_t corner) const { return (corner == 0 ? corners_.size() : corner) - 1; }
  std::size_t after(std::size_t corner) const { return corner + 1 == corners_.size() ? 0 : corner + 1; }
  /// For corners that go clockwise.
  void fill_inside(Color color);
  bool is_ear(std::size_t a, std::size_t b, std::size_t c) const;

  Painter& painter_;
  std::vector<Vec2> corners_;
  bool closed_ = false;
  std::vector<Vec2> inset_;
  std::vector<std::size_t> next_, dents_;
};

}  // namespace orrery::detail
