#pragma once

#include "orrery/core/color.hpp"
#include "orrery/scene/emitter.hpp"
#include "orrery/scene/markers.hpp"
#include "orrery/scene/shading.hpp"
#include "orrery/scene/sound.hpp"
#include "orrery/world/entity.hpp"

namespace orrery {
class World;
namespace detail {
struct RunningEffects;
}

/// A request to shake a player's pad.
struct Rumble {
  Player player;
  float strength = 0;  ///< From 0 to 1.
  float seconds = 0;
};

/// What a View can do about a cue. None of it reaches the world.
class Effects {
 public:
  Effects(detail::RunningEffects& running, const World& world) : running_(&running), world_(&world) {}

  /// The one about to be drawn. That may be some ticks after the cue, so an entity that it names may be gone.
  const World& world() const { return *world_; }

  /// Shakes the camera by up to so many of the level's pixels, dying away. A weaker shake leaves a stronger one alone.
  void shake(float pixels, float seconds = 0.35F);
  /// Covers the level, but not the overlays, with a colour that fades.
  void flash(Color color, float seconds = 0.2F);
  /// These happen by themselves when they are cues. Past 8 pulses at once, the oldest ends.
  void play(const HitFlash& flash);
  void play(const ShadingPulse& pulse);
  void play(const Burst& burst);
  void play(const Sound& sound);
  void play(const FloatingText& text);
  /// It is ignored unless the player is local.
  void rumble(Player player, float strength, float seconds);

 private:
  detail::RunningEffects* running_;
  const World* world_;
};

}  // namespace orrery
