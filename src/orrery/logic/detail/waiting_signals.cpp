#include "orrery/logic/detail/waiting_signals.hpp"

#include <algorithm>

#include "orrery/world/world.hpp"

namespace orrery::signals {
namespace {

struct DueSignals {
  double due = 0;  ///< On the SignalClock.
  List<Signal> signals;
};
ORRERY_DESCRIBE(DueSignals, due, signals);

/// A level's singleton while it has any.
struct WaitingSignals {
  List<DueSignals> batches;  ///< By due time.
  std::uint32_t count = 0;
};
ORRERY_DESCRIBE(WaitingSignals, batches, count);

/// The ticks that have passed meanwhile. It is apart from the signals, so that a snapshot need not copy them on every
/// tick.
struct SignalClock {
  double ticks = 0;
  std::uint64_t read_at = 0;
};
ORRERY_DESCRIBE(SignalClock, ticks, read_at);

double time_in(World& world, Level level) {
  if (!world.find<SignalClock>(level)) world.edit<SignalClock>(level).read_at = world.tick();
  SignalClock& clock = world.edit<SignalClock>(level);
  if (std::exchange(clock.read_at, world.tick()) != world.tick()) clock.ticks += world.time_scale(level);
  return clock.ticks;
}

}  // namespace

void put_off(World& world, Level level, Signal signal, std::uint32_t ticks) {
  const double due = time_in(world, level) + ticks;
  auto& waiting = world.edit<WaitingSignals>(level);
  DueSignals* batch = std::ranges::lower_bound(waiting.batches, due, {}, &DueSignals::due);
  if (batch == waiting.batches.end() || batch->due != due) {
    batch = &waiting.batches.insert(static_cast<std::size_t>(batch - waiting.batches.begin()), {due});
  }
  batch->signals.push_back(std::move(signal));
  ++waiting.count;
}

List<Signal> take_due(World& world, Level level) {
  List<Signal> due;
  const auto* seen = world.find<WaitingSignals>(level);
  if (!seen || (level && world.frozen(level))) return due;
  const auto is_due = [now = time_in(world, level)](const DueSignals& batch) { return batch.due <= now; };
  if (!seen->batches.empty() && !is_due(seen->batches.front())) return due;

  auto& waiting = world.edit<WaitingSignals>(level);
  for (DueSignals& batch : waiting.batches) {
    if (!is_due(batch)) break;
    for (Signal& signal : batch.signals) due.push_back(std::move(signal));
  }
  waiting.batches.erase_if(is_due);
  waiting.count -= static_cast<std::uint32_t>(due.size());
  if (waiting.batches.empty()) {
    world.remove<WaitingSignals>(level);
    world.remove<SignalClock>(level);
  }
  return due;
}

std::size_t count_waiting(const World& world, Level level) { return world.get<WaitingSignals>(level).count; }

void each_waiting(const World& world, Level level, Delegate<void(const Signal&, double)> visit) {
  const double now = world.get<SignalClock>(level).ticks;
  for (const DueSignals& batch : world.get<WaitingSignals>(level).batches) {
    for (const Signal& signal : batch.signals) visit(signal, batch.due - now);
  }
}

void drop_waiting(World& world, Level level, Delegate<bool(const Signal&)> is_dropped) {
  if (!world.find<WaitingSignals>(level)) return;
  auto& waiting = world.edit<WaitingSignals>(level);
  waiting.count = 0;
  for (DueSignals& batch : waiting.batches) {
    if (std::ranges::any_of(batch.signals, is_dropped)) batch.signals.erase_if(is_dropped);
    waiting.count += static_cast<std::uint32_t>(batch.signals.size());
  }
  waiting.batches.erase_if([](const DueSignals& batch) { return batch.signals.empty(); });
}

}  // namespace orrery::signals
