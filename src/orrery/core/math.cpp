#include "orrery/core/math.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <numbers>

// Each function sums a Taylor series in doubles over a small range and rounds once. Only operations whose results
// IEEE 754 fixes are used, so the bits are the same everywhere.

namespace orrery::math {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr double half_pi = std::numbers::pi / 2;

/// coefficients[0] + coefficients[1] x + ...
template <std::size_t count>
double polynomial(double x, const std::array<double, count>& coefficients) {
  double sum = coefficients[count - 1];
  for (std::size_t i = count - 1; i-- > 0;) sum = sum * x + coefficients[i];
  return sum;
}

/// 1/first!, ratio/(first + step)!, ratio²/(first + 2 step)!, ...
template <std::size_t count>
constexpr std::array<double, count> over_factorials(int first, int step, double ratio) {
  std::array<double, count> terms{};
  double term = 1;
  int n = first;
  for (double& out : terms) {
    out = term;
    term *= ratio;
    for (int i = 0; i < step; ++i) term /= ++n;
  }
  return terms;
}

/// 1, 1/3, 1/5, ...
constexpr auto over_odd_numbers = [] {
  std::array<double, 9> terms{};
  for (std::size_t i = 0; i < terms.size(); ++i) terms[i] = 1.0 / static_cast<double>(2 * i + 1);
  return terms;
}();

/// The nearest whole number, for magnitudes below 2^51.
double nearest(double value) {
  constexpr double shifter = 0x1.8p52;
  return (value + shifter) - shifter;
}

struct WideSinCos {
  double sin, cos;
};

WideSinCos wide_sin_cos(double angle) {
  if (abs(angle) > 1e6) angle = std::fmod(angle, 4 * half_pi);
  // The first part of pi/2 has 33 bits, so its product with the count of quarter turns is exact.
  constexpr double half_pi_high = 0x1.921fb544p0;
  constexpr double half_pi_low = 0x1.0b4611a626331p-34;
  const double quarters = nearest(angle * (1 / half_pi));
  const double rest = (angle - quarters * half_pi_high) - quarters * half_pi_low;

  constexpr auto sin_terms = over_factorials<6>(1, 2, -1);
  constexpr auto cos_terms = over_factorials<6>(0, 2, -1);
  const double sin = rest * polynomial(rest * rest, sin_terms);
  const double cos = polynomial(rest * rest, cos_terms);
  switch (static_cast<std::int32_t>(quarters) & 3) {
    case 0: return {sin, cos};
    case 1: return {cos, -sin};
    case 2: return {-sin, -cos};
    default: return {-cos, sin};
  }
}

/// For a tangent in [0, 1].
double first_octant_angle(double tangent) {
  const bool upper_half = tangent > std::numbers::sqrt2 - 1;
  const double x = upper_half ? (tangent - 1) / (tangent + 1) : tangent;
  return (upper_half ? half_pi / 2 : 0) + x * polynomial(-x * x, over_odd_numbers);
}

float wide_atan2(double y, double x) {
  if (std::isnan(x) || std::isnan(y)) return not_a_number;
  const double across = abs(x), up = abs(y);
  double angle = 0;
  if (up == across) {
    angle = up == 0 ? 0 : half_pi / 2;
  } else {
    angle = up < across ? first_octant_angle(up / across) : half_pi - first_octant_angle(across / up);
  }
  if (x < 0) angle = 2 * half_pi - angle;
  return static_cast<float>(y < 0 ? -angle : angle);
}

float wide_exp(double power) {
  if (std::isnan(power)) return not_a_number;
  if (power > 89) return infinity;
  if (power < -110) return 0;
  const double doublings = nearest(power * std::numbers::log2e);
  const auto scale = std::bit_cast<double>(static_cast<std::uint64_t>(doublings + 1023) << 52);
  constexpr auto terms = over_factorials<10>(0, 1, 1);
  return static_cast<float>(scale * polynomial(power - doublings * std::numbers::ln2, terms));
}

/// For a value that is not negative.
double wide_log(double value) {
  if (value == 0) return -static_cast<double>(infinity);
  if (value == static_cast<double>(infinity)) return value;
  int exponent = 0;
  double fraction = std::frexp(value, &exponent);
  if (fraction < std::numbers::sqrt2 / 2) {
    fraction *= 2;
    --exponent;
  }
  const double x = (fraction - 1) / (fraction + 1);
  return exponent * std::numbers::ln2 + 2 * x * polynomial(x * x, over_odd_numbers);
}

/// The other side of a right triangle whose longest side is 1.
double other_side(double side) { return std::sqrt((1 - side) * (1 + side)); }

}  // namespace

float wrap(float value, float low, float high) {
  if (value >= low && value < high) return value;
  if (!is_finite(value) || !(low < high)) return low;
  const float rest = std::fmod(value - low, high - low);
  const float wrapped = rest < 0 ? high + rest : low + rest;
  return wrapped < high ? max(wrapped, low) : low;
}

SinCos sin_cos(float radians) {
  if (!is_finite(radians)) return {not_a_number, not_a_number};
  const WideSinCos wide = wide_sin_cos(radians);
  return {static_cast<float>(wide.sin), static_cast<float>(wide.cos)};
}

float tan(float radians) {
  if (!is_finite(radians)) return not_a_number;
  const WideSinCos wide = wide_sin_cos(radians);
  return static_cast<float>(wide.sin / wide.cos);
}

float atan2(float y, float x) { return wide_atan2(y, x); }
float atan(float value) { return wide_atan2(value, 1); }
float asin(float value) { return wide_atan2(value, other_side(value)); }
float acos(float value) { return wide_atan2(other_side(value), value); }
float exp(float power) { return wide_exp(power); }
float log(float value) { return value >= 0 ? static_cast<float>(wide_log(value)) : not_a_number; }

float pow(float base, float power) {
  if (power == 0 || base == 1) return 1;
  if (base >= 0) return wide_exp(power * wide_log(base));
  if (std::isnan(base) || floor(power) != power) return not_a_number;
  const float size = pow(-base, power);
  return 2 * floor(power / 2) != power ? -size : size;
}

}  // namespace orrery::math
