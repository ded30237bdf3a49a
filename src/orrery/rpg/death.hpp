#pragma once

#include "orrery/rpg/stats.hpp"

namespace orrery::rpg {

/// The feature for dying, respawning and marks.
void death(Game& game);
/// The feature for experience and levels. A kill earns the victim's `bounty` for the killer, and for a player's allies
/// who are near.
void experience(Game& game);

/// What becomes of an actor that dies. With none, a player's respawns after 3 seconds, and any other is destroyed
/// after 1.
struct Afterlife {
  enum class Fate : std::uint8_t { vanishes, stays, respawns };

  Fate fate = Fate::vanishes;
  float seconds = 1;
  float health = 1;  ///< The share that it respawns with.
};
ORRERY_DESCRIBE(Afterlife::Fate, vanishes, stays, respawns);
ORRERY_DESCRIBE(Afterlife, fate, (seconds, range(0, 1e6)), (health, range(0.001, 1)));

/// Where an actor respawns and is recalled to. One that respawns starts with its first place.
struct Mark {
  Level level;
  Vec2 position;
};
ORRERY_DESCRIBE(Mark, level, position);

/// An event, fired before its traits' scripts run. It is still there, with its statuses and items.
struct Died {
  Entity actor, killer;
};

/// An event, fired before the dead are destroyed. Whatever still needs the actor's side and stats, as a shot does,
/// takes `stand_in()` in its place: a dead actor in no level, which lasts while it is needed.
struct Vanishing {
  Entity actor;
  Entity made;

  Entity stand_in(World& world);
};

/// An event, for a resurrection or a respawn.
struct Revived {
  Entity actor;
};

/// An event, fired for each level that is gained.
struct LevelGained {
  Entity actor;
  std::int32_t level = 1;
};

// Each of these returns whether it did anything.
bool kill(World& world, Entity actor, Entity killer = {});
/// Where it lies, with that share of its health.
bool resurrect(World& world, Entity actor, float share = 1);
bool recall_to_mark(World& world, Entity actor);

void gain_experience(World& world, Entity actor, double amount);

}  // namespace orrery::rpg
