#include "orrery/timeline/cue_filter.hpp"

#include <algorithm>
#include <iterator>

namespace orrery {

bool CueFilter::stands_in_for_played(const Cue& cue) {
  // The earliest match is taken, which leaves the later ones for the cues still to come.
  auto earliest = undone_.end();
  for (auto played = undone_.begin(); played != undone_.end(); ++played) {
    const bool near = played->tick <= cue.tick + window_ticks && cue.tick <= played->tick + window_ticks;
    if (!near || played->kind != cue.value.type() || played->key != cue.key) continue;
    if (earliest == undone_.end() || played->tick < earliest->tick) earliest = played;
  }
  if (earliest == undone_.end()) return false;
  *earliest = undone_.back();
  undone_.pop_back();
  return true;
}

void CueFilter::offer(std::span<const Cue> cues) {
  for (const Cue& cue : cues) {
    if (cue.waits_for_confirmation) {
      waiting_.push_back(cue);
      continue;
    }
    if (!stands_in_for_played(cue)) ready_.push_back(cue);
    played_.push_back({cue.value.type(), cue.key, cue.tick});
  }
}

void CueFilter::redo_from(std::uint64_t tick) {
  const auto first = std::ranges::lower_bound(played_, tick, {}, &Played::tick);
  undone_.insert(undone_.end(), first, played_.end());
  played_.erase(first, played_.end());
  std::erase_if(waiting_, [tick](const Cue& cue) { return cue.tick >= tick; });
}

void CueFilter::forget_from(std::uint64_t tick) {
  redo_from(tick);
  undone_.clear();
}

void CueFilter::confirm_before(std::uint64_t tick) {
  const auto end = std::ranges::lower_bound(waiting_, tick, {}, &Cue::tick);
  std::move(waiting_.begin(), end, std::back_inserter(ready_));
  waiting_.erase(waiting_.begin(), end);
  played_.erase(played_.begin(), std::ranges::lower_bound(played_, tick, {}, &Played::tick));
  std::erase_if(undone_, [tick](const Played& played) { return played.tick + window_ticks < tick; });
}

}  // namespace orrery
