#include "orrery/core/easing.hpp"

#include "orrery/core/math.hpp"

namespace orrery {
namespace {

/// A fall and three bounces, each half as long and a quarter as high as the one before.
float drop(float fraction) {
  const float time = fraction * 2.75F;
  const auto arc = [time](float peak_time, float peak) { return (time - peak_time) * (time - peak_time) + peak; };
  if (time < 1) return arc(0, 0);
  if (time < 2) return arc(1.5F, 0.75F);
  if (time < 2.5F) return arc(2.25F, 0.9375F);
  return arc(2.625F, 0.984375F);
}

}  // namespace

float ease_in(Ease shape, float fraction) {
  if (!(fraction > 0)) return 0;
  if (fraction >= 1) return 1;
  const float t = fraction;
  constexpr float ten_percent_overshoot = 1.70158F;
  switch (shape) {
    case Ease::linear: break;
    case Ease::quad: return t * t;
    case Ease::cubic: return t * t * t;
    case Ease::quart: return t * t * t * t;
    case Ease::sine: return 1 - math::cos(t * math::pi / 2);
    case Ease::expo: return (math::pow(1024, t) - 1) / 1023;
    case Ease::circle: return 1 - math::sqrt((1 - t) * (1 + t));
    case Ease::back: return t * t * (t + ten_percent_overshoot * (t - 1));
    case Ease::elastic: return ease_in(Ease::expo, t) * math::cos((1 - t) * (math::tau / 0.3F));
    case Ease::bounce: return math::max(0.0F, 1 - drop(1 - t));
  }
  return t;
}

float ease_out(Ease shape, float fraction) { return 1 - ease_in(shape, 1 - fraction); }

float ease_in_out(Ease shape, float fraction) {
  return fraction < 0.5F ? ease_in(shape, 2 * fraction) / 2 : 1 - ease_in(shape, 2 - 2 * fraction) / 2;
}

}  // namespace orrery
