#include "orrery/timeline/cue_filter.hpp"

#include <algorithm>
#include <iterator>

namespace orrery {

bool CueFilter::stands_in_for_played(const Cue& cue) {
  // The earliest match is taken, which leaves the later ones for the cues still to come.
  const Played earliest{cue.key, cue.value.type()->index, cue.tick - std::min(cue.tick, window_ticks), 0};
  const Played latest{cue.key, earliest.kind, cue.tick + window_ticks, UINT32_MAX};
  for (auto played = std::ranges::lower_bound(undone_, earliest); played != undone_.end() && *played <= latest;
       ++played) {
    if (played->count > 0) return --played->count, true;
  }
  return false;
}

void CueFilter::offer(std::span<const Cue> cues) {
  for (const Cue& cue : cues) {
    if (cue.waits_for_confirmation) {
      waiting_.push_back(cue);
      continue;
    }
    if (!stands_in_for_played(cue)) ready_.push_back(cue);
    played_.push_back({cue.key, cue.value.type()->index, cue.tick});
  }
}

void CueFilter::redo_from(std::uint64_t tick) {
  const auto first = std::ranges::lower_bound(played_, tick, {}, &Played::tick);
  std::erase_if(undone_, [](const Played& played) { return played.count == 0; });
  undone_.insert(undone_.end(), first, played_.end());
  std::ranges::sort(undone_);
  auto kept = undone_.begin();
  for (auto next = kept; next != undone_.end(); ++kept) {
    *kept = *next++;
    for (; next != undone_.end() && next->key == kept->key && next->kind == kept->kind && next->tick == kept->tick;
         ++next)
      kept->count += next->count;
  }
  undone_.erase(kept, undone_.end());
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
