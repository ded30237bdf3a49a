#include "orrery/editor/detail/tape.hpp"

#include <algorithm>

#include "orrery/archive/save.hpp"

namespace orrery::editor {
namespace {

constexpr std::uint64_t keyframe_ticks = 60;
constexpr std::size_t memory_bytes = std::size_t{256} << 20;

/// Going by a guess at the size of a world.
std::size_t most_keyframes(const World& world) {
  return std::clamp<std::size_t>(memory_bytes / (200 * world.entity_count() + (1 << 20)), 8, 256);
}

}  // namespace

Tape::Tape(const World& world, const Replay* replay)
    : first_tick_(replay ? replay->first_tick() : world.tick()),
      own_inputs_from_(replay ? replay->last_tick() : world.tick()) {
  if (replay) {
    replay_inputs_.emplace(replay_.emplace(*replay), &world.game());
    replay_keyframes_ = replay->keyframe_ticks();
  }
  keyframes_.emplace(world.tick(), Keyframe{world});
  go_to(world);
}

void Tape::go_to(const World& to) {
  World copy = to;  // It may be the timeline's own.
  const TimelineOptions options{.rewind_ticks = copy.ticks(60), .rewind_bytes = memory_bytes};
  timeline_.emplace(std::move(copy), options).clear_cues();
}

const TickInput& Tape::input_at(std::uint64_t at) {
  require(at >= first_tick_ && at < last_tick(), "the tape has no input for that tick");
  return at < own_inputs_from_ && replay_inputs_ ? **replay_inputs_->at(at) : inputs_[at - own_inputs_from_];
}

const World* Tape::replacement_at(std::uint64_t at) const {
  const auto found = keyframes_.find(at);
  return found != keyframes_.end() && found->second.is_replaced ? &found->second.world : nullptr;
}

void Tape::step(Game::Observer observer) {
  timeline_->observe(observer);
  timeline_->advance(input_at(tick()));
  if (const World* replacement = replacement_at(tick())) go_to(*replacement);
  keep_keyframe();
}

void Tape::record(const TickInput& input, Game::Observer observer) {
  require(at_end(), "a tape is recorded at its end");
  timeline_->observe(observer);
  timeline_->advance(input);
  inputs_.push_back(input);
  keep_keyframe();
}

void Tape::keep_keyframe() {
  if (tick() % keyframe_ticks != 0 || keyframes_.contains(tick())) return;
  keyframes_.emplace(tick(), Keyframe{world()});
  thin_keyframes(tick());
}

/// It drops the one that leaves the least gap for its distance from the present tick.
void Tape::thin_keyframes(std::uint64_t sparing) {
  if (keyframes_.size() <= most_keyframes(world())) return;
  auto least = keyframes_.end();
  double least_loss = 0;
  for (auto each = std::next(keyframes_.begin()); std::next(each) != keyframes_.end(); ++each) {
    const auto gap = static_cast<double>(std::next(each)->first - std::prev(each)->first);
    const double loss = gap / (3600 + math::abs(static_cast<double>(each->first) - static_cast<double>(sparing)));
    if (each->second.is_replaced || each->first == sparing || (least != keyframes_.end() && loss >= least_loss))
      continue;
    least = each;
    least_loss = loss;
  }
  if (least != keyframes_.end()) keyframes_.erase(least);
}

const World& Tape::keyframe_for(std::uint64_t at) {
  const auto own = keyframes_.upper_bound(at);
  const auto stored = std::ranges::upper_bound(replay_keyframes_, at);
  const bool is_own_nearer =
      stored == replay_keyframes_.begin() || (own != keyframes_.begin() && std::prev(own)->first >= *std::prev(stored));
  if (is_own_nearer || !replay_) return std::prev(own)->second.world;
  LoadedWorld loaded = *load_world(world().game(), *replay_->keyframe(at), {.name = replay_->name()});
  const std::uint64_t its_tick = loaded.world.tick();
  const World& kept = keyframes_.emplace(its_tick, Keyframe{std::move(loaded.world)}).first->second.world;
  thin_keyframes(its_tick);
  return kept;
}

bool Tape::seek(std::uint64_t to, Clock::time_point deadline) {
  to = std::clamp(to, first_tick_, last_tick());
  if (to < tick() && tick() - to <= timeline_->rewindable_ticks()) {
    timeline_->rewind(static_cast<std::uint32_t>(tick() - to));
  } else if (to < tick() || to > tick() + keyframe_ticks) {
    // A fresh world has cold caches, so a short way is quicker run.
    if (const World& start = keyframe_for(to); to < tick() || start.tick() > tick() + keyframe_ticks / 2) go_to(start);
  }
  for (bool is_first = true; tick() < to && (is_first || Clock::now() < deadline); is_first = false) step();
  timeline_->clear_cues();
  return tick() == to;
}

void Tape::cut() {
  if (at_end()) return;
  own_inputs_from_ = std::min(own_inputs_from_, tick());
  inputs_.resize(tick() - own_inputs_from_);
  keyframes_.erase(keyframes_.upper_bound(tick()), keyframes_.end());
  std::erase_if(replay_keyframes_, [this](std::uint64_t at) { return at > tick(); });
  ++version_;
}

void Tape::replace_world(const World& changed, bool is_by_hand) {
  require(changed.tick() >= first_tick_ && changed.tick() <= last_tick(), "the tape does not reach that world's tick");
  go_to(changed);
  keyframes_.erase(keyframes_.lower_bound(tick()), keyframes_.end());
  keyframes_.emplace(tick(), Keyframe{world(), is_by_hand});
  std::erase_if(replay_keyframes_, [this](std::uint64_t at) { return at >= tick(); });
  ++version_;
}

void Tape::restart_from(const World& start) {
  replace_world(start, false);
  first_tick_ = tick();
  keyframes_.erase(keyframes_.begin(), keyframes_.find(first_tick_));

  replay_keyframes_.clear();
}

std::vector<std::uint64_t> Tape::replaced_ticks() const {
  std::vector<std::uint64_t> ticks;
  for (const auto& [at, keyframe] : keyframes_) {
    if (keyframe.is_replaced) ticks.push_back(at);
  }
  return ticks;
}

World Tape::world_at(std::uint64_t at) {
  World copy = keyframe_for(at);
  while (copy.tick() < at) step_copy(copy);
  return copy;
}

void Tape::step_copy(World& copy, Game::Observer observer) {
  copy.game().step(copy, input_at(copy.tick()), observer);
  if (const World* replacement = replacement_at(copy.tick())) copy = *replacement;
}

}  // namespace orrery::editor
