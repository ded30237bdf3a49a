#pragma once

#include "orrery/logic/datum.hpp"
#include "orrery/physics/collider.hpp"
#include "orrery/scene/light.hpp"
#include "orrery/scene/sound.hpp"
#include "orrery/world/time.hpp"

// The stock parts of wiring. docs/reference.md lists their inputs and outputs. A field called `progress` is the part's
// own. They have a namespace so that a game is free to have a Door or a Switch of its own.

namespace orrery {

class Game;

/// The feature that adds these parts, the stock actions, and `wiring`, `interaction` and `physics`.
void stock_parts(Game& game);

namespace parts {

struct TriggerProgress {
  List<Entity> touching;  ///< By id.
  List<Entity> inside;    ///< Those of them that pass the filter.
  Timer repeat;
};
ORRERY_DESCRIBE(TriggerProgress, touching, inside, repeat);

/// Its Collider is made a sensor.
struct Trigger {
  using Needs = Components<Collider>;

  Formula filter;  ///< Asked of each `activator` that touches it, on every tick. With none, it takes players.
  bool enabled = true;
  bool once = false;  ///< It is disabled by the first to enter.
  float repeat_seconds = 0;
  TriggerProgress progress;
};
ORRERY_DESCRIBE(Trigger, filter, enabled, once, (repeat_seconds, range(0, 1e6)), progress);

struct Teleporter {
  using Needs = Components<Trigger>;

  Entity to;
  Name to_name;  ///< Where `to` is none.
};
ORRERY_DESCRIBE(Teleporter, to, to_name);

struct LevelExit {
  using Needs = Components<Trigger>;

  Name map;
  Name entrance;  ///< An entity of that level.
  bool takes_everyone = false;
};
ORRERY_DESCRIBE(LevelExit, map, entrance, takes_everyone);

struct Relay {
  bool enabled = true;
  bool once = false;
  bool at_start = false;  ///< It triggers itself on its first tick.
};
ORRERY_DESCRIBE(Relay, enabled, once, at_start);

struct Counter {
  double value = 0;
  double min = 0, max = 1e9;
};
ORRERY_DESCRIBE(Counter, value, min, max);

struct Branch {
  bool value = false;
  Formula condition;  ///< If it has one, that is tested in place of `value`.
};
ORRERY_DESCRIBE(Branch, value, condition);

struct Case {
  Name cases;                    ///< Words or numbers, with commas between.
  List<std::uint32_t> progress;  ///< Those that `pick_shuffled` has yet to give.
};
ORRERY_DESCRIBE(Case, cases, progress);

struct Ticker {
  float seconds = 1;
  float most_seconds = 0;  ///< If it is more than `seconds`, each wait is a random one between the two.
  bool enabled = true;
  bool once = false;
  Timer progress;
};
ORRERY_DESCRIBE(Ticker, (seconds, range(0.001, 1e6)), (most_seconds, range(0, 1e6)), enabled, once, progress);

/// Stands for one of the game's variables.
struct Variable {
  Name name;
  Datum progress;  ///< The value that it last saw.
};
ORRERY_DESCRIBE(Variable, name, progress);

struct DoorProgress {
  bool is_set_up = false;
  bool is_open = false;
  bool is_blocked = false;
  Timer closing;
  List<ShadowCaster> shadow;  ///< What it has while it is shut.
};
ORRERY_DESCRIBE(DoorProgress, is_set_up, is_open, is_blocked, closing, shadow);

/// A wall while it is shut, and a sensor while it is open. It waits for its doorway to be clear before it shuts.
struct Door {
  using Needs = Components<Collider>;

  bool open = false;
  bool locked = false;
  float close_after_seconds = 0;
  DoorProgress progress;
};
ORRERY_DESCRIBE(Door, open, locked, (close_after_seconds, range(0, 1e6)), progress);

struct SwitchProgress {
  bool is_set_up = false;
  bool is_on = false;
  Timer reset;
};
ORRERY_DESCRIBE(SwitchProgress, is_set_up, is_on, reset);

struct Switch {
  bool on = false;
  bool locked = false;
  float off_after_seconds = 0;
  SwitchProgress progress;
};
ORRERY_DESCRIBE(Switch, on, locked, (off_after_seconds, range(0, 1e6)), progress);

enum class MoverRepeat : std::uint8_t { once, ping_pong, loop };
ORRERY_DESCRIBE(MoverRepeat, once, ping_pong, loop);

struct MoverProgress {
  List<Vec2> points;
  float travelled = 0;
  bool goes_back = false;
  Timer pause;
};
ORRERY_DESCRIBE(MoverProgress, points, travelled, goes_back, pause);

/// Moves by `offset`, or as a line that was drawn for `path` does, from where it stands. With a kinematic Body it
/// pushes and carries others.
struct Mover {
  using Needs = Components<Transform>;

  Vec2 offset;
  Entity path;
  float speed = 40;
  MoverRepeat repeat = MoverRepeat::once;
  float pause_seconds = 0;  ///< At each end.
  bool moving = false;
  MoverProgress progress;
};
ORRERY_DESCRIBE(Mover, offset, path, (speed, range(0, 1e5)), repeat, (pause_seconds, range(0, 1e6)), moving, progress);

struct SpawnerProgress {
  List<Entity> alive;
  std::uint32_t spawned = 0;
  Timer wait;
};
ORRERY_DESCRIBE(SpawnerProgress, alive, spawned, wait);

struct Spawner {
  using Needs = Components<Transform>;

  Name prefab;
  float seconds = 0;  ///< With 0, it spawns only when told to.
  std::uint32_t most_alive = 100;
  std::uint32_t total = 0;  ///< 0 for no end.
  float radius = 0;
  bool enabled = true;
  SpawnerProgress progress;
};
ORRERY_DESCRIBE(Spawner, prefab, (seconds, range(0, 1e6)), (most_alive, range(1, 100'000)), total,
                (radius, range(0, 1e6)), enabled, progress);

/// Keeps the entity's Light off.
struct Unlit {
  using Needs = Components<Light>;

  float progress = 0;  ///< The intensity that it will have again.
};
ORRERY_DESCRIBE(Unlit, progress);

/// Keeps the entity's Sprite, TileSprite and Label from being seen.
struct Hidden {
  List<std::uint8_t> progress;  ///< The alphas that they will have again.
};
ORRERY_DESCRIBE(Hidden, progress);

struct Speaker {
  using Needs = Components<Transform>;

  Name file;
  float volume = 1;
  bool everywhere = false;  ///< Otherwise it is heard from where it stands.
};
ORRERY_DESCRIBE(Speaker, file, (volume, range(0, 10)), everywhere);

struct Jukebox {
  Name file;
  float volume = 1;
  float fade_seconds = 1.5F;
};
ORRERY_DESCRIBE(Jukebox, file, (volume, range(0, 10)), (fade_seconds, range(0, 600)));

struct Viewpoint {
  using Needs = Components<Transform>;

  float zoom = 1;
  float seconds = 1;  ///< For the camera to get there, and back.
  bool for_everyone = false;
};
ORRERY_DESCRIBE(Viewpoint, (zoom, range(0.05, 20)), (seconds, range(0, 600)), for_everyone);

}  // namespace parts
}  // namespace orrery
