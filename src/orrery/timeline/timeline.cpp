#include "orrery/timeline/timeline.hpp"

#include <algorithm>

#include "orrery/timeline/recorder.hpp"
#include "orrery/world/game.hpp"

namespace orrery {
namespace {

HistoryLimits limits_for(const TimelineOptions& options) {
  // Rewind can be cut short to save memory, but a correction must always find its tick.
  return {.snapshots = std::max({options.rewind_ticks, options.correctable_ticks, 1U}),
          .bytes = options.correctable_ticks > 0 ? SIZE_MAX : options.rewind_bytes};
}

}  // namespace

Timeline::Timeline(World start, TimelineOptions options)
    : options_(options),
      world_(std::move(start)),
      history_(std::in_place, world_, limits_for(options)),
      unconfirmed_(options.correctable_ticks),
      start_tick_(world_.tick()),
      confirmed_ticks_(world_.tick()) {
  require(options.rewind_ticks == 0 || options.correctable_ticks == 0,
          "a timeline cannot both rewind and be corrected");
  cues_.offer(world_.cues());
  cues_.confirm_before(start_tick_ + 1);  // Those of the set-up, which no correction runs again.
}

void Timeline::run_tick(const TickInput& input) {
  history_->save();
  if (const std::uint64_t tick = world_.tick(); !unconfirmed_.empty()) {
    const bool notes = options_.checksum_ticks != 0 && tick % options_.checksum_ticks == 0;
    unconfirmed_[tick % unconfirmed_.size()].checksum = notes ? std::optional{world_.checksum()} : std::nullopt;
  }
  if (recorder_) recorder_->before_tick(world_, input);
  try {
    world_.game().step(world_, input, observer_);
  } catch (...) {
    history_->restore(history_->newest_tick());
    throw;
  }
  if (recorder_) recorder_->after_tick();
  cues_.offer(world_.cues());
}

void Timeline::run_again(std::uint64_t until) {
  cues_.redo_from(world_.tick());
  while (world_.tick() < until) run_tick(unconfirmed_[world_.tick() % unconfirmed_.size()].input);
}

std::size_t Timeline::place_of(std::uint64_t tick) const {
  require(tick >= confirmed_ticks_ && tick < world_.tick(),
          "only a tick that has run and is unconfirmed can be corrected");
  return tick % unconfirmed_.size();
}

std::uint32_t Timeline::apply_corrections() {
  const std::uint64_t now = world_.tick(), from = std::exchange(first_corrected_, UINT64_MAX);
  if (from >= now) return 0;
  require(history_->restore(from), "the history has lost an unconfirmed tick");
  run_again(now);
  return static_cast<std::uint32_t>(now - from);
}

void Timeline::advance(const TickInput& input) {
  apply_corrections();
  if (!unconfirmed_.empty()) unconfirmed_[world_.tick() % unconfirmed_.size()].input = input;
  run_tick(input);
  if (world_.tick() > confirmed_ticks_ + options_.correctable_ticks) ++confirmed_ticks_;
  cues_.confirm_before(confirmed_ticks_);
}

void Timeline::correct(std::uint64_t tick, const TickInput& input) {
  unconfirmed_[place_of(tick)].input = input;
  first_corrected_ = std::min(first_corrected_, tick);
}

void Timeline::correct_world(const World& earlier) {
  const std::uint64_t now = world_.tick();
  require(earlier.tick() >= confirmed_ticks_ && earlier.tick() <= now && !recorder_,
          "only an unconfirmed state can be replaced, and not in a timeline that is being recorded");
  history_.reset();
  world_ = earlier;
  history_.emplace(world_, limits_for(options_));
  first_corrected_ = UINT64_MAX;
  confirmed_ticks_ = earlier.tick();
  run_again(now);
}

void Timeline::confirm_before(std::uint64_t tick) {
  require(tick <= world_.tick(), "only ticks that have run can be confirmed");
  if (tick <= confirmed_ticks_) return;
  apply_corrections();
  confirmed_ticks_ = tick;
  history_->forget_before(tick);
  cues_.confirm_before(tick);
}

std::uint32_t Timeline::rewindable_ticks() const {
  const std::uint64_t earliest = std::max(history_->oldest_tick(), start_tick_ + 1);
  return options_.rewind_ticks > 0 && world_.tick() > earliest ? static_cast<std::uint32_t>(world_.tick() - earliest)
                                                               : 0;
}

std::uint32_t Timeline::rewind(std::uint32_t ticks) {
  ticks = std::min(ticks, rewindable_ticks());
  if (ticks == 0) return 0;
  confirmed_ticks_ = world_.tick() - ticks;
  require(history_->restore(confirmed_ticks_), "the history has lost a tick");
  cues_.forget_from(confirmed_ticks_);
  if (recorder_) recorder_->cut(confirmed_ticks_);
  return ticks;
}

}  // namespace orrery
