#include "orrery/editor/detail/play.hpp"

#include <algorithm>

namespace orrery::editor {
namespace {

/// Of each frame, so that the editor stays quick where the game cannot keep up.
constexpr std::chrono::milliseconds time_for_ticks{10};
constexpr std::size_t most_undone = 32;

}  // namespace

Play::Play(const World& world, const Replay* replay, Hooks hooks) : tape(world, replay), hooks_(std::move(hooks)) {}

void Play::run_tick() try {
  fault.clear();
  const bool is_recorded = !tape.at_end();
  is_recorded ? tape.step(times.begin_tick()) : tape.record(hooks_.input(tape.world()), times.begin_tick());
  ++revision_;
  if (hooks_.pauses(tape.world())) is_paused = true;
  if (again_until_ && tape.tick() >= *again_until_) {
    again_until_.reset();
    is_paused = is_paused || pauses_after_again_;
  } else if (is_recorded && tape.at_end()) {
    is_paused = true;  // No one's hands are on the controls.
  }
} catch (const Fault& error) {
  fault = error.what();
  is_paused = true;
  ++revision_;
}

void Play::pass_time(float seconds, bool is_held) {
  const auto deadline = Tape::Clock::now() + time_for_ticks;
  if (goal_) {
    try {
      if (tape.seek(*goal_, deadline)) goal_.reset();
    } catch (const Fault& error) {
      fault = error.what();
      goal_.reset();
    }
    return note_jump();
  }
  if (is_paused || is_held) return;
  ticks_due_ += seconds * speed / tape.world().dt();
  for (bool is_first = true; ticks_due_ >= 1 && !is_paused && (is_first || Tape::Clock::now() < deadline);
       is_first = false) {
    run_tick();
    ticks_due_ -= 1;
  }
  ticks_due_ = math::min(ticks_due_, 1.0F);
}

void Play::step() {
  is_paused = true;
  goal_ ? seek(*goal_ + 1) : run_tick();
}

void Play::seek(std::uint64_t tick) {
  is_paused = true;
  again_until_.reset();
  // A view may count on there being a player, so the tick in which they join is never undone.
  const std::uint64_t earliest = std::min(std::max<std::uint64_t>(tape.first_tick(), 1), tape.last_tick());
  goal_ = std::clamp(tick, earliest, tape.last_tick());
  if (goal_ == tape.tick()) goal_.reset();
  if (goal_) fault.clear();
}

void Play::take_over() {
  goal_.reset();
  again_until_.reset();
  tape.cut();
  for (std::vector<Earlier>* worlds : {&undone_by_, &redone_by_})
    std::erase_if(*worlds, [this](const Earlier& each) { return each.world.tick() > tape.tick(); });
  is_paused = false;
}

float Play::blend() const { return is_paused ? 1 : ticks_due_; }

void Play::note_jump() {
  has_jumped_ = true;
  ++revision_;
}

void Play::change(const std::function<void(World&)>& how, bool joins) {
  World changed = tape.world();
  {
    const Content::Simulating simulating{changed.content()};
    how(changed);
  }
  if (!joins || undone_by_.empty() || undone_by_.back().world.tick() != tape.tick())
    undone_by_.push_back(as_it_is(tape.tick()));
  if (undone_by_.size() > most_undone) undone_by_.erase(undone_by_.begin());
  redone_by_.clear();
  goal_.reset();
  fault.clear();
  tape.replace_world(changed);
  ++revision_;
}

Play::Earlier Play::as_it_is(std::uint64_t tick) {
  return {tick == tape.tick() ? tape.world() : tape.world_at(tick),
          std::ranges::binary_search(tape.replaced_ticks(), tick)};
}

void Play::swap_world(std::vector<Earlier>& from, std::vector<Earlier>& to) {
  if (from.empty()) return;
  to.push_back(as_it_is(from.back().world.tick()));
  tape.replace_world(from.back().world, from.back().is_by_hand);
  from.pop_back();
  goal_.reset();
  is_paused = true;
  note_jump();
}

World Play::world_to_play_again() {
  const std::uint64_t until = again_until_.value_or(tape.tick()), span = tape.world().ticks(again_seconds);
  std::uint64_t from = std::max(tape.first_tick(), until - std::min(until, span));
  // A change by hand is no input, so it could not be made again.
  for (const std::uint64_t tick : tape.replaced_ticks()) {
    if (tick <= until) from = std::max(from, tick);
  }
  return tape.world_at(from);
}

bool Play::play_again(const World& from) {
  const bool is_whole =
      from.tick() == tape.first_tick() || !std::ranges::binary_search(tape.replaced_ticks(), from.tick());
  if (!again_until_) {
    again_until_ = tape.tick();
    pauses_after_again_ = is_paused;
  }
  tape.restart_from(from);
  undone_by_.clear();
  redone_by_.clear();
  goal_.reset();
  fault.clear();
  is_paused = false;
  if (tape.tick() >= *again_until_) {
    again_until_.reset();
    is_paused = pauses_after_again_;
  }
  if (tape.tick() == 0) run_tick();
  note_jump();
  return is_whole;
}

}  // namespace orrery::editor
