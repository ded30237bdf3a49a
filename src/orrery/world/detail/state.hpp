#pragma once

#include <cstdint>

#include "orrery/core/any.hpp"
#include "orrery/core/list.hpp"
#include "orrery/core/name.hpp"
#include "orrery/world/entity.hpp"
#include "orrery/world/time.hpp"

// The singletons and components in which the world keeps its own affairs.

namespace orrery::detail {

struct WorldClock {
  std::uint64_t tick = 0;
  std::uint64_t inputs_taken = 0;  ///< Unlike `tick`, it rises at the start of a tick.
  std::uint64_t seed = 0;
  std::uint32_t tick_rate = 60;
  std::uint32_t events_delayed = 0;
};
ORRERY_DESCRIBE(WorldClock, tick, inputs_taken, seed, tick_rate, events_delayed);

struct LevelEntry {
  Name name;
  std::uint32_t generation = 0;
  bool exists = true;
  bool frozen = false;
  bool kept_awake = false;
};
ORRERY_DESCRIBE(LevelEntry, name, generation, exists, frozen, kept_awake);

struct WorldLevels {
  List<LevelEntry> entries;  ///< By Level::index.
};
ORRERY_DESCRIBE(WorldLevels, entries);

/// What `World::slow` has done to an entity, or else a level. It is no component, since adding one would move rows.
struct BriefScale {
  Entity entity;
  Level level;
  float scale = 1;
  std::uint32_t ticks_left = 0;
};
ORRERY_DESCRIBE(BriefScale, entity, level, scale, ticks_left);

struct BriefScales {
  List<BriefScale> scales;  ///< By entity, then level.
};
ORRERY_DESCRIBE(BriefScales, scales);

template <class Event>
struct QueuedEvents {
  List<Event> events;
};
ORRERY_DESCRIBE_TEMPLATE(QueuedEvents, events);

/// An event with a delay is an entity with these two. They are apart so that counting down does not copy the event.
struct EventDelay {
  Timer timer;
  std::uint64_t start_tick = 0;
};
ORRERY_DESCRIBE(EventDelay, timer, start_tick);

struct DelayedEvent {
  Any event;
  std::uint32_t arrival = 0;
};
ORRERY_DESCRIBE(DelayedEvent, event, arrival);

/// Where the game stands in one enum of states.
struct StateMachine {
  Any current;
  Any next;  ///< Empty unless a change is due.
  bool entered = false;
  std::uint64_t entered_at = 0;
};
ORRERY_DESCRIBE(StateMachine, current, next, entered, entered_at);

struct GameStates {
  List<StateMachine> machines;
};
ORRERY_DESCRIBE(GameStates, machines);

}  // namespace orrery::detail
