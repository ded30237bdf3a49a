// Boxes are most of what most games stack, so their manifolds are found many at a time.

#include <algorithm>

#include "orrery/physics/detail/manifold.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "orrery/physics/detail/box_manifolds.cpp"
#include <hwy/foreach_target.h>

#include "orrery/physics/detail/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace orrery::detail::HWY_NAMESPACE {
namespace {

struct Boxes {
  Floats x, y, cos, sin, half_x, half_y;
};

HWY_INLINE Boxes pick(Mask mask, const Boxes& yes, const Boxes& no) {
  return {hn::IfThenElse(mask, yes.x, no.x),           hn::IfThenElse(mask, yes.y, no.y),
          hn::IfThenElse(mask, yes.cos, no.cos),       hn::IfThenElse(mask, yes.sin, no.sin),
          hn::IfThenElse(mask, yes.half_x, no.half_x), hn::IfThenElse(mask, yes.half_y, no.half_y)};
}

/// The gaps along a box's own two axes. `cos` and `sin` are the sizes of those of the angle between the boxes.
struct AxisGaps {
  Floats x, y;

  HWY_INLINE AxisGaps(const Boxes& own, const Boxes& other, Floats cos, Floats sin) {
    const Floats dx = other.x - own.x, dy = other.y - own.y;
    x = hn::Abs(dx * own.cos + dy * own.sin) - own.half_x - (cos * other.half_x + sin * other.half_y);
    y = hn::Abs(dy * own.cos - dx * own.sin) - own.half_y - (sin * other.half_x + cos * other.half_y);
  }
};

HWY_INLINE void collide_lanes(const Boxes& a, const Boxes& b, Floats slop, Manifold* out) {
  using HWY_NAMESPACE::pick;
  const Floats zero = all(0);
  const Floats cos = hn::Abs(a.cos * b.cos + a.sin * b.sin), sin = hn::Abs(a.cos * b.sin - a.sin * b.cos);
  const AxisGaps of_a{a, b, cos, sin}, of_b{b, a, cos, sin};
  const Floats widest_a = greater(of_a.x, of_a.y), widest_b = greater(of_b.x, of_b.y);

  // The face with the widest gap is the reference. A near tie goes to `a`, so that it does not flicker.
  const Mask is_flipped = widest_b > widest_a + slop * all(0.1F);
  const Boxes own = pick(is_flipped, b, a), other = pick(is_flipped, a, b);
  const Mask is_y_face = pick(is_flipped, of_b.y, of_a.y) >= pick(is_flipped, of_b.x, of_a.x);
  const Floats depth = pick(is_y_face, own.half_y, own.half_x), width = pick(is_y_face, own.half_x, own.half_y);
  const Floats dx = other.x - own.x, dy = other.y - own.y;
  Floats nx = pick(is_y_face, hn::Neg(own.sin), own.cos), ny = pick(is_y_face, own.cos, own.sin);
  const Mask is_behind = dx * nx + dy * ny < zero;
  nx = pick(is_behind, hn::Neg(nx), nx);
  ny = pick(is_behind, hn::Neg(ny), ny);

  // The other box's nearest side, in coordinates along the normal (n) and the tangent (t).
  const Floats x_axis_n = other.cos * nx + other.sin * ny, x_axis_t = other.sin * nx - other.cos * ny;
  const Mask faces_by_x = hn::Abs(x_axis_n) > hn::Abs(x_axis_t);
  const Floats out_n = pick(faces_by_x, x_axis_n, hn::Neg(x_axis_t)), out_t = pick(faces_by_x, x_axis_t, x_axis_n);
  const Floats back = pick(faces_by_x, other.half_x, other.half_y), to_side = pick(out_n > zero, hn::Neg(back), back);
  const Floats middle_n = dx * nx + dy * ny + to_side * out_n, middle_t = dy * nx - dx * ny + to_side * out_t;
  const Floats reach = hn::Abs(out_n) * pick(faces_by_x, other.half_y, other.half_x), slope = hn::Neg(out_t) / out_n;

  const Floats low = lesser(greater(middle_t - reach, hn::Neg(width)), width);
  const Floats high = lesser(greater(middle_t + reach, hn::Neg(width)), width);
  const Floats widest = pick(is_flipped, widest_b, widest_a);
  // Corners that only graze would catch a box that slides from one floor tile to the next.
  const Mask grazes = hn::And(high - low<slop, widest> hn::Neg(slop));

  Floats gaps[2], xs[2], ys[2];
  for (std::size_t i = 0; i < 2; ++i) {
    const Floats t = i == 0 ? pick(is_flipped, high, low) : pick(is_flipped, low, high);
    const Floats gap = greater(middle_n + slope * (t - middle_t) - depth, widest), n = depth + gap * all(0.5F);
    gaps[i] = pick(grazes, all(Manifold::no_point), gap);
    xs[i] = own.x + (nx * n - ny * t);
    ys[i] = own.y + (ny * n + nx * t);
  }
  scatter({pick(is_flipped, hn::Neg(nx), nx), pick(is_flipped, hn::Neg(ny), ny), gaps[0], gaps[1]},
          [out](std::size_t lane) { return &out[lane].normal; });
  scatter({xs[0], ys[0], xs[1], ys[1]}, [out](std::size_t lane) { return out[lane].points.data(); });
}

}  // namespace

void box_manifolds(const Frame* frames, const Pairs& pairs, float slop, Manifold* out) {
  for (std::size_t done = 0; done < pairs.count; done += lanes) {
    const std::uint32_t *first = &pairs.first[done], *second = &pairs.second[done];
    const Four a = gather([=](std::size_t lane) { return &frames[first[lane]].center; });
    const Four b = gather([=](std::size_t lane) { return &frames[second[lane]].center; });
    const Four more_a = gather([=](std::size_t lane) { return &frames[first[lane]].half; });
    const Four more_b = gather([=](std::size_t lane) { return &frames[second[lane]].half; });
    collide_lanes({a.x, a.y, a.z, a.w, more_a.x, more_a.y}, {b.x, b.y, b.z, b.w, more_b.x, more_b.y}, all(slop),
                  out + done);
  }
}

}  // namespace orrery::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace orrery::detail {

HWY_EXPORT(box_manifolds);

void collide_boxes(const Frame* frames, Pairs& pairs, const Tuning& tuning, Manifold* manifolds) {
  if (pairs.count == 0) return;
  pairs.make_room(0);
  std::fill_n(&pairs.first[pairs.count], 16, pairs.first[0]);
  std::fill_n(&pairs.second[pairs.count], 16, pairs.second[0]);
  HWY_DYNAMIC_DISPATCH(box_manifolds)(frames, pairs, tuning.slop, manifolds);
}

}  // namespace orrery::detail
#endif
