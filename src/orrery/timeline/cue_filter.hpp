#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "orrery/world/cue.hpp"

namespace orrery {

/// Decides which cues reach the view when ticks are run more than once, so that nothing plays twice and nothing is
/// lost.
class CueFilter {
 public:
  /// How far a correction may move a cue for it still to count as the same one.
  static constexpr std::uint64_t window_ticks = 4;

  /// Takes the cues of a tick that has just been run, whether for the first time or again.
  void offer(std::span<const Cue> cues);
  /// The ticks from this one on will be run again, with corrected inputs.
  void redo_from(std::uint64_t tick);
  /// The ticks from this one on never happened: what they bring next time is new.
  void forget_from(std::uint64_t tick);
  /// The ticks before this one are final.
  void confirm_before(std::uint64_t tick);

  /// The cues to play, in order, since the last `clear_ready`.
  std::span<const Cue> ready() const { return ready_; }
  void clear_ready() { ready_.clear(); }

 private:
  /// So many cues of one kind and key in one tick.
  struct Played {
    std::uint64_t key;
    std::uint32_t kind;
    std::uint64_t tick;
    std::uint32_t count = 1;

    auto operator<=>(const Played&) const = default;
  };

  bool stands_in_for_played(const Cue& cue);

  std::vector<Played> played_;
  /// Played in ticks that were rolled back, and not met again yet. Sorted.
  std::vector<Played> undone_;
  std::vector<Cue> waiting_, ready_;
};

}  // namespace orrery
