// The core's maths and random numbers, on everyday values and on floats of every size.

#include <bit>

#include "../scene.hpp"
#include "orrery/core/color.hpp"
#include "orrery/core/easing.hpp"
#include "orrery/core/noise.hpp"
#include "orrery/core/text.hpp"

namespace orrery::scenes::maths {

struct Results {
  List<float> reals;
  List<std::int64_t> wholes;
  List<Color> colors;
  Text printed;
  double sum = 0;

  /// No NaN may enter a world, but which calls give one must agree.
  void add(std::initializer_list<float> values) {
    for (const float value : values) reals.push_back(value == value ? value : -1);
  }
};
ORRERY_DESCRIBE(Results, reals, wholes, colors, printed, sum);

void apply_functions(Results& results, float x, float y) {
  results.add({math::sin(x),
               math::cos(x),
               math::tan(x),
               math::asin(x),
               math::acos(x),
               math::atan(x),
               math::atan2(y, x),
               math::exp(x),
               math::log(x),
               math::pow(x, y),
               math::pow(x, math::round(y)),
               math::sqrt(x),
               math::floor(x),
               math::ceil(x),
               math::round(x),
               math::wrap(x, -3, 4.5F),
               x * y + y,
               x / y,
               math::min(x, y),
               math::max(x, y),
               length({x, y}),
               normalized({x, y}).x,
               Rotation::from_degrees(x).sin,
               Rotation::facing({x, y}).radians()});
  results.wholes.push_back(math::to_int(x));
  results.wholes.push_back(math::floor_to_int(x));
}

void compute(Results& results, Random& random) {
  results = {.sum = results.sum};
  for (int i = 0; i < 12; ++i) {
    const Vec2 everyday{random.symmetric(i < 6 ? 1 : 400), random.symmetric(6)};
    apply_functions(results, everyday.x, everyday.y);
    const auto any = std::bit_cast<std::array<float, 2>>(random.bits());
    if (math::is_finite(any[0]) && math::is_finite(any[1])) apply_functions(results, any[0], any[1]);
  }
  const std::array edges{0.0F, -0.0F, 1.0F, -1.0F, 0.5F, -2.5F, 1e-45F, 1e-38F, 3e38F, 2147483648.0F, math::infinity};
  const Vec2 edge{random.pick(edges), random.pick(edges)};
  apply_functions(results, edge.x, edge.y);

  const float fraction = random.unit();
  for (const MemberInfo& value : type_of<Ease>().members) {
    const auto shape = static_cast<Ease>(value.value);
    results.add({ease_in(shape, fraction), ease_out(shape, fraction), ease_in_out(shape, fraction)});
  }
  results.add({random.gaussian(3, 2), random.centered(-5, 9), random.direction().y,
               Noise{.seed = 7, .size = 24, .octaves = 4}.at(random.point_in({{-1e4, -1e4}, {1e4, 1e4}}))});
  results.wholes.append(std::array<std::int64_t, 3>{random.between(INT32_MIN, 77), random.below(3'000'000'000),
                                                    static_cast<std::int64_t>(random.weighted({0.1F, 2, 0, 0.7F}))});
  random.shuffle(results.wholes);

  const Color color = Color::rgb(random.below(1 << 24));
  results.colors = {color.faded(fraction), color * color, lerp(color, Color{}, fraction)};
  results.sum = results.sum * 0.999 + static_cast<double>(fraction) / 3;
  results.printed = concat(results.reals[8], ' ', results.reals[31], ' ', results.sum, " é ", color.to_hex());
}

const Added added{{.name = "maths", .rules = [](Game& game) { game.system(Phase::control, compute); }}};

}  // namespace orrery::scenes::maths
