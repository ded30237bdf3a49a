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
  std::uint64_t seed = 0;
  std::uint32_t tick_rate = 60;
  std::uint32_t events_delayed = 0;
};
ORRERY_DESCRIBE(WorldClock, tick, seed, tick_rate, events_delayed);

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

template <class Event>
struct QueuedEvents {
  List<Event> events;
};
ORRERY_DESCRIBE_TEMPLATE(QueuedEvents, events);

/// An event with a delay is an entity with these two. They are apart so that counting down does not copy the event.
struct EventDelay {
  Timer timer;
};
ORRERY_DESCRIBE(EventDelay, timer);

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
