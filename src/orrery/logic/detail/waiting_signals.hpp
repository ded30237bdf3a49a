#pragma once

#include "orrery/core/delegate.hpp"
#include "orrery/logic/datum.hpp"

// Each level, and `Level{}` too, keeps its delayed signals on a clock of its own, which stands while it is frozen.
namespace orrery::signals {

struct Signal {
  Name output, line;
  Level level;
  Entity sender, caller, activator;
  List<Entity> links;  ///< Its targets, if the line names a link: the sender may be gone by the time it arrives.
  Datum value;
};
ORRERY_DESCRIBE(Signal, output, line, level, sender, caller, activator, links, value);

void put_off(World& world, Level level, Signal signal, std::uint32_t ticks);
/// By due time, and then as they were sent. Call it once a tick.
List<Signal> take_due(World& world, Level level);

std::size_t count_waiting(const World& world, Level level);
void each_waiting(const World& world, Level level, Delegate<void(const Signal&, double ticks_left)> visit);
void drop_waiting(World& world, Level level, Delegate<bool(const Signal&)> is_dropped);

}  // namespace orrery::signals
