#pragma once

#include <cstdint>

#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__
#error "Orrery needs exact IEEE floats to stay deterministic: build without -ffast-math, -Ofast and -ffinite-math-only"
#endif

/// Functions that give the same bits on every platform, which the standard library's do not. They have a namespace of
/// their own so that a call cannot fall through to the C library's function of the same name.
/// One ulp is the gap between neighbouring floats. Outside its domain a function returns NaN.
namespace orrery::math {

inline constexpr float pi = 3.14159265358979323846F;
inline constexpr float tau = 2 * pi;
inline constexpr float infinity = __builtin_inff();

constexpr float radians(float degrees) { return degrees * (pi / 180); }
constexpr float degrees(float radians) { return radians * (180 / pi); }

template <class T>
constexpr T min(T a, T b) {
  return b < a ? b : a;
}
template <class T>
constexpr T max(T a, T b) {
  return a < b ? b : a;
}
template <class T>
constexpr T clamp(T value, T low, T high) {
  return min(max(value, low), high);
}
template <class T>
constexpr T abs(T value) {
  return value < 0 ? -value : value;
}
/// -1, 0 or 1.
template <class T>
constexpr T sign(T value) {
  return static_cast<T>((value > 0) - (value < 0));
}

constexpr float lerp(float from, float to, float fraction) { return from + (to - from) * fraction; }
/// `from` moved by at most `step`, stopping at `to`.
constexpr float move_toward(float from, float to, float step) { return clamp(to, from - step, from + step); }
constexpr bool is_finite(float value) { return abs(value) < infinity; }

/// Drops the fraction. Unlike a cast it is defined for all values: it saturates, and NaN gives 0.
constexpr std::int32_t to_int(float value) {
  if (value >= 2147483648.0F) return INT32_MAX;
  if (value <= -2147483648.0F) return INT32_MIN;
  return is_finite(value) ? static_cast<std::int32_t>(value) : 0;
}

/// Rounds down, with the same limits as `to_int`.
constexpr std::int32_t floor_to_int(float value) {
  const std::int32_t whole = to_int(value);
  return whole != INT32_MIN && static_cast<float>(whole) > value ? whole - 1 : whole;
}

/// Division that rounds down, for a positive divisor.
constexpr std::int32_t floor_div(std::int32_t value, std::int32_t divisor) {
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}

// IEEE 754 fixes the results of these four.
inline float sqrt(float value) { return __builtin_sqrtf(value); }
inline float floor(float value) { return __builtin_floorf(value); }
inline float ceil(float value) { return __builtin_ceilf(value); }
/// Halves round away from zero.
inline float round(float value) { return __builtin_roundf(value); }

/// `value` brought into [low, high) by whole periods.
float wrap(float value, float low, float high);

struct SinCos {
  float sin, cos;
};

/// Within 1 ulp for angles up to 100,000 radians, and within [-1, 1] for every finite one.
SinCos sin_cos(float radians);
inline float sin(float radians) { return sin_cos(radians).sin; }
inline float cos(float radians) { return sin_cos(radians).cos; }
/// Within 1 ulp for angles up to 100,000 radians.
float tan(float radians);

// Each of these is within 1 ulp over its whole domain.
/// In [-pi, pi]; 0 at the origin. The sign of a zero is ignored.
float atan2(float y, float x);
float atan(float value);
float asin(float value);
float acos(float value);
float exp(float power);
float log(float value);
/// A negative base needs a whole power.
float pow(float base, float power);

}  // namespace orrery::math
