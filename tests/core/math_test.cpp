#include "orrery/core/math.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <bit>
#include <cmath>

#include "orrery/core/color.hpp"
#include "orrery/core/easing.hpp"
#include "orrery/core/noise.hpp"
#include "orrery/core/random.hpp"

namespace orrery {
namespace {

/// The error of `ours` against the C library's result in doubles, in gaps between floats.
double ulps(float ours, double exact) {
  const auto rounded = static_cast<float>(exact);
  if (std::isnan(exact) || std::isnan(ours)) return std::isnan(exact) && std::isnan(ours) ? 0 : HUGE_VAL;
  if (std::isinf(rounded)) return ours == rounded ? 0 : HUGE_VAL;
  return std::abs(ours - exact) / (std::nextafter(std::abs(rounded), math::infinity) - std::abs(rounded));
}

/// Floats of every size and sign, and more of them at the sizes that games use.
float any_float(Random& random) {
  return random.chance(0.5F) ? std::bit_cast<float>(static_cast<std::uint32_t>(random.bits()))
                             : random.symmetric(random.chance(0.5F) ? 1 : 100);
}

TEST(Math, EveryFunctionIsWithinOneUlp) {
  Random random;
  for (int i = 0; i < 100'000; ++i) {
    const float x = any_float(random), y = any_float(random);
    const float angle = i % 4 == 0 ? static_cast<float>(i * (M_PI / 8)) : std::fmod(x, 1e5F);
    const float power = i % 2 == 0 ? std::round(y) : y;
    const double wide = x;
    const std::array errors{ulps(math::sin(angle), std::sin(double{angle})),
                            ulps(math::cos(angle), std::cos(double{angle})),
                            ulps(math::tan(angle), std::tan(double{angle})),
                            ulps(math::atan(x), std::atan(wide)),
                            ulps(math::atan2(y, x), std::atan2(y, wide)),
                            ulps(math::asin(x), std::asin(wide)),
                            ulps(math::acos(x), std::acos(wide)),
                            ulps(math::exp(x), std::exp(wide)),
                            ulps(math::log(x), std::log(wide)),
                            ulps(math::pow(x, power), std::pow(wide, power))};
    for (std::size_t f = 0; f < errors.size(); ++f)
      ASSERT_LE(errors[f], 1) << "function " << f << " of " << x << ", " << y;
    ASSERT_FALSE(math::is_finite(x) && !(std::abs(math::sin(x)) <= 1)) << x;
  }
}

TEST(Math, EdgeCasesAreDefined) {
  EXPECT_EQ(math::atan2(0, 0), 0);
  EXPECT_EQ(math::atan2(0, -1), math::pi);
  EXPECT_EQ(math::log(0), -math::infinity);
  EXPECT_EQ(math::pow(0, 2), 0);
  EXPECT_EQ(math::pow(-2, 3), -8);
  EXPECT_EQ(math::pow(10, 4), 10000);
  EXPECT_EQ(math::to_int(1e20F), INT32_MAX);
  EXPECT_EQ(math::to_int(std::nanf("")), 0);
  EXPECT_EQ(math::floor_to_int(-0.5F), -1);
  EXPECT_EQ(math::floor_to_int(-math::infinity), INT32_MIN);
  EXPECT_EQ(math::floor_div(-17, 16), -2);
  EXPECT_EQ(math::wrap(-1, 0, 640), 639);
  EXPECT_EQ(math::wrap(-1e-9F, 0, 640), 0);
}

TEST(Geometry, RotationsTurnClockwiseAndDoNotDrift) {
  EXPECT_EQ(Rotation::from_degrees(450) * Vec2({1, 0}), (Vec2{0, 1}));
  EXPECT_NEAR(Rotation::facing({-3, -3}).radians(), -0.75F * math::pi, 1e-6);
  Rotation turned;
  for (int i = 0; i < 100'000; ++i) turned = Rotation::from_radians(0.01F) * turned;
  EXPECT_NEAR(length(turned.forward()), 1, 1e-6);
  EXPECT_NEAR(turned.radians(), std::remainder(1000, 2 * M_PI), 1e-2);
  EXPECT_EQ(normalized({}), Vec2{});
}

TEST(Geometry, BoxesThatOnlyTouchDoNotOverlap) {
  const Box box = Box::at({0, 0}, {10, 10});
  EXPECT_FALSE(box.overlaps(box.moved({10, 0})));
  EXPECT_TRUE(box.overlaps(box.moved({9.5F, -9.5F})));
  EXPECT_TRUE(box.contains({0, 0}) && !box.contains({10, 5}));
  EXPECT_EQ(box.nearest_to({-4, 3}), (Vec2{0, 3}));
}

TEST(Easing, CurvesRunFromZeroToOneWithoutJumps) {
  for (const MemberInfo& member : type_of<Ease>().members) {
    const auto shape = static_cast<Ease>(member.value);
    for (const auto curve : {ease_in, ease_out, ease_in_out}) {
      EXPECT_EQ(curve(shape, -1), 0) << member.name;
      EXPECT_EQ(curve(shape, 1), 1) << member.name;
      for (int i = 0; i < 2000; ++i) {
        ASSERT_NEAR(curve(shape, static_cast<float>(i) / 2000), curve(shape, static_cast<float>(i + 1) / 2000), 0.04)
            << member.name;
      }
    }
  }
  EXPECT_EQ(ease_out(Ease::quad, 0.5F), 0.75F);
  EXPECT_NEAR(ease_in(Ease::back, 0.42F), -0.1, 1e-4);
  EXPECT_NEAR(ease_in(Ease::elastic, 0.85F), -(std::pow(1024, 0.85) - 1) / 1023, 1e-5);
}

TEST(Color, ReadsAndWritesHex) {
  EXPECT_EQ(Color::from_hex("#F80"), Color::rgb(0xff8800));
  EXPECT_EQ(Color::from_hex("11223344"), (Color{0x11, 0x22, 0x33, 0x44}));
  EXPECT_EQ(Color::rgb(0x0a0b0c).to_hex(), "#0a0b0c");
  for (const char* bad : {"", "#", "#12", "#12345", "#ggg", "#-1-1-1", "#123456789", "red"})
    EXPECT_FALSE(Color::from_hex(bad)) << bad;
  EXPECT_TRUE(rc::check([](std::uint32_t bits) {
    const auto color = std::bit_cast<Color>(bits);
    RC_ASSERT(Color::from_hex(color.to_hex()) == color && color * Color{} == color);
  }));
}

struct Moments {
  double mean = 0, deviation = 0, least = HUGE_VAL, most = -HUGE_VAL;
};

template <class Draw>
Moments moments_of(Draw draw) {
  constexpr int count = 50'000;
  Random random = Random::seeded(1);
  Moments moments;
  for (int i = 0; i < count; ++i) {
    const double value = draw(random);
    moments = {moments.mean + value / count, moments.deviation + value * value / count, std::min(moments.least, value),
               std::max(moments.most, value)};
  }
  moments.deviation = std::sqrt(moments.deviation - moments.mean * moments.mean);
  return moments;
}

void expect_moments(const char* what, Moments found, Moments expected) {
  SCOPED_TRACE(what);
  EXPECT_NEAR(found.mean, expected.mean, 0.02 * expected.deviation);
  EXPECT_NEAR(found.deviation, expected.deviation, 0.02 * expected.deviation);
  EXPECT_GE(found.least, expected.least);
  EXPECT_LE(found.most, expected.most);
}

TEST(Random, DistributionsHaveTheirShapes) {
  expect_moments("range", moments_of([](Random& r) { return r.range(2, 14); }), {8, std::sqrt(12), 2, 14});
  expect_moments("symmetric", moments_of([](Random& r) { return r.symmetric(3); }), {0, std::sqrt(3), -3, 3});
  expect_moments("between", moments_of([](Random& r) { return r.between(1, 6); }), {3.5, std::sqrt(35 / 12.0), 1, 6});
  expect_moments("centered", moments_of([](Random& r) { return r.centered(0, 12); }), {6, std::sqrt(6), 0, 12});
  expect_moments("gaussian", moments_of([](Random& r) { return r.gaussian(5, 2); }), {5, 2, -10, 20});
  expect_moments("direction", moments_of([](Random& r) { return r.direction().y; }), {0, std::sqrt(0.5), -1, 1});
  expect_moments("weighted", moments_of([](Random& r) { return r.weighted(std::array{0.F, 3.F, 0.F, 1.F, 0.F}); }),
                 {1.5, std::sqrt(0.75), 1, 3});
  expect_moments("shuffle", moments_of([](Random& r) {
                   std::array items{0, 1, 2};
                   r.shuffle(items);
                   return items[0] + 3 * items[1];
                 }),
                 {4, std::sqrt(14 / 3.0), 1, 7});
}

TEST(Random, IsSplitMix64WithIndependentStreams) {
  Random from_zero;
  EXPECT_EQ(from_zero.bits(), 0xe220a8397b1dcdafU);
  EXPECT_NE(Random::seeded(1, "loot").bits(), Random::seeded(1, "wind").bits());
  EXPECT_NE(Random::seeded(1).bits(), Random::seeded(2).bits());
  EXPECT_EQ(from_zero.between(INT32_MAX, INT32_MAX), INT32_MAX);
  EXPECT_NE(from_zero.between(INT32_MIN, INT32_MAX), from_zero.between(INT32_MIN, INT32_MAX));
  EXPECT_THROW(from_zero.below(0), Fault);
  EXPECT_THROW(from_zero.weighted(std::array{0.F}), Fault);
}

TEST(Noise, IsSmoothVariedAndSeeded) {
  const Noise noise{.seed = 3, .size = 20, .octaves = 3};
  const Moments spread = moments_of([&](Random& r) {
    const Vec2 point = r.point_in({{-1000, -1000}, {1000, 1000}});
    EXPECT_NEAR(noise.at(point), noise.at(point + Vec2{0.1F, 0}), 0.03);
    return noise.at(point);
  });
  EXPECT_NEAR(spread.mean, 0, 0.02);
  EXPECT_GT(spread.most - spread.least, 1);
  EXPECT_NE(Noise{.seed = 1}.at({3, 4}), Noise{.seed = 2}.at({3, 4}));
}

}  // namespace
}  // namespace orrery
