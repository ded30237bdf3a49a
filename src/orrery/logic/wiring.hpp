#pragma once

#include <functional>
#include <string>

#include "orrery/logic/datum.hpp"

namespace orrery {

class Game;

/// The feature that queues and delivers signals. `stock_parts` adds what to wire.
///
/// Signals are delivered when the phase in which they are sent ends. Delayed ones come when Phase::control ends.
void wiring(Game& game);

struct Wire {
  Name output;
  Name line;                ///< Such as "door.open after 1.5 once".
  std::uint32_t fired = 0;  ///< It is counted only if the line sets a limit.
};
ORRERY_DESCRIBE(Wire, output, line, fired);

/// An entity's connections, in the order in which they were written.
struct Wiring {
  List<Wire> wires;
};
ORRERY_DESCRIBE(Wiring, wires);

/// Adds connections, written as in a file. A Fault if they make no sense.
void connect(World& world, Entity entity, Name output, std::string_view lines);

/// Sends a signal down each of the entity's wires from that output. A Fault if no part has such an output.
void fire_output(World& world, Entity entity, Name output, Entity activator = {}, const Datum& value = {});
/// Takes back the signals that the entity has sent within its level, and that have not been delivered.
void cancel_signals(World& world, Entity sender);

/// An event, fired by `fire_output` whether or not anything is wired to it.
struct OutputFired {
  Entity entity;
  Name output;
  Entity activator;
};

/// An event, fired just before a signal's input runs.
struct SignalDelivered {
  Entity sender;
  Name output, line;
  List<Entity> targets;
  Entity activator;
  Datum value;
  std::uint32_t depth = 0;  ///< How many signals led to it with no delay.
};

/// Gives `print` a line for each signal, indented by its depth. A tick that is run again is traced again.
void trace_wiring(Game& game, std::function<void(const std::string&)> print);

/// A chain of signals with no delay is cut, and reported, once it is this deep or has this many.
inline constexpr std::uint32_t deepest_chain = 1000, most_in_chain = 100'000;
/// Past so many delayed signals in a level, those of the lines that have sent the most are dropped, and reported.
inline constexpr std::uint32_t most_waiting = 100'000;

}  // namespace orrery
