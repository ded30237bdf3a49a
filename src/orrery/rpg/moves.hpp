#pragma once

#include "orrery/rpg/stats.hpp"

namespace orrery::rpg {

/// The feature that adds the actions dash, knock and blink.
void moves(Game& game);
/// The feature that adds the actions summon, accompany and steer.
void companions(Game& game);

/// It is on its way, and does not walk meanwhile.
struct Dash {
  Vec2 direction;
  float speed = 0;
  float distance = 0;  ///< That is left.
  Ref<kind::status> status;
  bool is_knock = false;  ///< It slows as it goes, and does not turn the actor.
};
ORRERY_DESCRIBE((Dash, seen_by(Audience::owner)), direction, speed, distance, status, is_knock);

/// Throws an actor so many pixels, times its stat `knock_taken`. One that has no Displacement, or dashes, stays put.
void knock(World& world, Entity actor, Vec2 pixels);

/// It has its leader's faction, earns for it, and comes along to other levels.
struct Companion {
  Entity leader;
  float leash = 320;         ///< Left further behind than this, it is brought to its leader.
  bool is_of_party = false;  ///< It has had a player for its leader, and takes another if that one leaves.
};
ORRERY_DESCRIBE(Companion, leader, (leash, range(1, 1e6)), is_of_party);

/// On a player's actor: their "move" drives another, which their camera follows.
struct Steering {
  Entity puppet;
  float speed = 80, leash = 160;
  bool had_brain = false;
  std::uint64_t tick = 0;
};
ORRERY_DESCRIBE((Steering, seen_by(Audience::owner)), puppet, speed, leash, had_brain, tick);

/// Returns whether it was steering.
bool stop_steering(World& world, Entity actor);

}  // namespace orrery::rpg
