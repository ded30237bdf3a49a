#pragma once

#include <vector>

#include "orrery/core/noise.hpp"
#include "orrery/render/effects.hpp"

namespace orrery::detail {

struct Fading {
  float peak = 0, seconds = 0, seconds_left = 0;

  float strength() const { return seconds_left > 0 ? peak * seconds_left / seconds : 0; }
};

struct FlashingSprite {
  Entity entity;
  Color color;
  Fading fading;
};

struct RunningPulse {
  ShadingPulse pulse;
  float age = 0;

  float seconds_left() const { return pulse.fade_in_seconds + pulse.hold_seconds + pulse.fade_out_seconds - age; }
  float strength() const {
    if (age < pulse.fade_in_seconds) return pulse.strength * age / pulse.fade_in_seconds;
    return pulse.strength * (seconds_left() < pulse.fade_out_seconds ? seconds_left() / pulse.fade_out_seconds : 1);
  }
};

/// What cues have set going.
struct RunningEffects {
  Fading shake, flash;
  Color flash_color;
  std::vector<FlashingSprite> sprites;
  std::vector<RunningPulse> pulses;
  // Of this frame.
  std::vector<Rumble> rumbles;
  std::vector<Burst> bursts;
  std::vector<Sound> sounds;
  std::vector<FloatingText> texts;

  void advance(float seconds) {
    shake.seconds_left -= seconds;
    flash.seconds_left -= seconds;
    for (FlashingSprite& sprite : sprites) sprite.fading.seconds_left -= seconds;
    std::erase_if(sprites, [](const FlashingSprite& sprite) { return !(sprite.fading.seconds_left > 0); });
    for (RunningPulse& running : pulses) running.age += seconds;
    std::erase_if(pulses, [](const RunningPulse& running) { return !(running.seconds_left() > 0); });
    rumbles.clear();
    bursts.clear();
    sounds.clear();
  }

  Vec2 shake_offset() const {
    constexpr Noise wobble{.size = 1 / 24.0F};
    const float time = shake.seconds_left;
    return clamp_length(Vec2{wobble.at({time, 0.31F}), wobble.at({0.73F, time})} * 2, 1) * shake.strength();
  }
};

}  // namespace orrery::detail
