#pragma once

#include <cstdint>

#include "orrery/core/describe.hpp"

namespace orrery {

/// The shape of an easing curve. `back` and `elastic` overshoot; the others stay within [0, 1].
enum class Ease : std::uint8_t { linear, quad, cubic, quart, sine, expo, circle, back, elastic, bounce };
ORRERY_DESCRIBE(Ease, linear, quad, cubic, quart, sine, expo, circle, back, elastic, bounce);

// Each holds `fraction` to [0, 1], gives exactly 0 at 0 and 1 at 1, and is within 1e-5 of the exact curve.
/// Starts slowly.
float ease_in(Ease shape, float fraction);
/// Ends slowly.
float ease_out(Ease shape, float fraction);
float ease_in_out(Ease shape, float fraction);

}  // namespace orrery
