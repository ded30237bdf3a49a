#include "orrery/scene/outlines.hpp"

namespace orrery {

List<Vec2> corners_of(const Outline& outline) {
  const bool is_capsule = outline.form == Outline::Form::capsule;
  if ((!is_capsule && outline.form != Outline::Form::ellipse) || outline.points.size() != 4) return outline.points;

  const Vec2 across = (outline.points[1] - outline.points[0]) / 2, down = (outline.points[3] - outline.points[0]) / 2;
  const Vec2 center = outline.points[0] + across + down;
  const float least = math::min(length(across), length(down));
  const Vec2 round_across = is_capsule ? normalized(across) * least : across;
  const Vec2 round_down = is_capsule ? normalized(down) * least : down;
  constexpr int count = 24;
  List<Vec2> corners;
  for (int index = 0; index < count; ++index) {
    const Vec2 way = Rotation::from_degrees((static_cast<float>(index) + 0.5F) * 360 / count).forward();
    const Vec2 straight = (across - round_across) * math::sign(way.x) + (down - round_down) * math::sign(way.y);
    corners.push_back(center + straight + round_across * way.x + round_down * way.y);
  }
  return corners;
}

bool polygon_contains(std::span<const Vec2> corners, Vec2 point) {
  bool is_inside = false;
  for (std::size_t index = 0; index < corners.size(); ++index) {
    const Vec2 a = corners[index], b = corners[(index + 1) % corners.size()];
    if ((a.y > point.y) == (b.y > point.y)) continue;
    if (point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)) is_inside = !is_inside;
  }
  return is_inside;
}

float signed_area(std::span<const Vec2> corners) {
  float twice = 0;
  for (std::size_t index = 2; index < corners.size(); ++index) {
    twice += cross(corners[index - 1] - corners[0], corners[index] - corners[0]);
  }
  return twice / 2;
}

}  // namespace orrery
