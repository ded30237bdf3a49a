#include "orrery/render/effects.hpp"

#include "orrery/render/detail/running_effects.hpp"

namespace orrery {

void Effects::shake(float pixels, float seconds) {
  if (pixels >= running_->shake.strength() && math::is_finite(pixels)) running_->shake = {pixels, seconds, seconds};
}

void Effects::flash(Color color, float seconds) {
  running_->flash_color = color;
  running_->flash = {1, seconds, seconds};
}

void Effects::play(const HitFlash& flash) {
  running_->sprites.push_back({flash.entity, flash.color, {1, flash.seconds, flash.seconds}});
}

void Effects::play(const ShadingPulse& pulse) {
  constexpr std::size_t most = 8;
  if (running_->pulses.size() == most) running_->pulses.erase(running_->pulses.begin());
  running_->pulses.push_back({pulse});
}

void Effects::rumble(Player player, float strength, float seconds) {
  running_->rumbles.push_back({player, strength, seconds});
}

void Effects::play(const Burst& burst) { running_->bursts.push_back(burst); }
void Effects::play(const Sound& sound) { running_->sounds.push_back(sound); }
void Effects::play(const FloatingText& text) { running_->texts.push_back(text); }

}  // namespace orrery
