#pragma once

#include "orrery/core/color.hpp"
#include "orrery/logic/datum.hpp"
#include "orrery/world/time.hpp"

// What cutscenes leave in the world for the view to show.

namespace orrery {

class Game;

/// The feature that adds the actions say, pan, fade_out and their like.
void staging(Game& game);

namespace parts {

/// A change that takes time.
struct Transition {
  float ticks = 0, elapsed = 0;

  bool done() const { return elapsed >= ticks; }
  /// From 0 to 1, slow at both ends.
  float share() const {
    const float linear = done() ? 1 : elapsed / ticks;
    return linear * linear * (3 - 2 * linear);
  }
};
ORRERY_DESCRIBE(Transition, ticks, elapsed);

/// On a player's entity: their camera looks elsewhere.
struct CameraShot {
  Vec2 from, to;
  Entity follows;  ///< While it lasts, `to` is where this is.
  float from_zoom = 1, to_zoom = 1;
  Transition transition;
  bool ends = false;  ///< The camera is the player's again once it gets there.

  Vec2 center() const { return lerp(from, to, transition.share()); }
  float zoom() const { return math::lerp(from_zoom, to_zoom, transition.share()); }
};
ORRERY_DESCRIBE((CameraShot, seen_by(Audience::owner)), from, to, follows, from_zoom, to_zoom, transition, ends);

/// On a player's entity: a colour lies over their screen.
struct ScreenFade {
  Color color;
  float from = 0, to = 0;
  Transition transition;

  float opacity() const { return math::lerp(from, to, transition.share()); }
};
ORRERY_DESCRIBE((ScreenFade, seen_by(Audience::owner)), color, from, to, transition);

/// Words over an entity's head.
struct SpeechBubble {
  Text text;
  Timer left;
};
ORRERY_DESCRIBE((SpeechBubble, seen_by(Audience::everyone)), text, (left, seen_by(Audience::server)));

}  // namespace parts
}  // namespace orrery
