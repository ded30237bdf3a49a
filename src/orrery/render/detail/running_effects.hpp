#pragma once

#include <vector>

#include "orrery/core/noise.hpp"
#include "orrery/render/effects.hpp"

namespace orrery::detail {

/// What cues have set going.
struct RunningEffects {
  struct Fading {
    float peak = 0, seconds = 0, seconds_left = 0;

    float strength() const { return seconds_left > 0 ? peak * seconds_left / seconds : 0; }
  };

  Fading shake, flash;
  Color flash_color;
  std::vector<Rumble> rumbles;  ///< Of this frame.

  void advance(float seconds) {
    shake.seconds_left -= seconds;
    flash.seconds_left -= seconds;
    rumbles.clear();
  }

  Vec2 shake_offset() const {
    constexpr Noise wobble{.size = 1 / 24.0F};
    const float time = shake.seconds_left;
    return clamp_length(Vec2{wobble.at({time, 0.31F}), wobble.at({0.73F, time})} * 2, 1) * shake.strength();
  }
};

}  // namespace orrery::detail
