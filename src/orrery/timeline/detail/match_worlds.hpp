#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "orrery/timeline/detail/input_book.hpp"
#include "orrery/timeline/detail/match_files.hpp"
#include "orrery/timeline/timeline.hpp"

namespace orrery::online {

struct CorrectionWatcher {
  std::function<void(const World&)> before, after;
};

/// A peer's timelines. The *confirmed* one takes only true inputs and is never rolled back, so it can be saved,
/// recorded and compared at any moment. With rollback, a *guessed* one runs ahead of it, and is the one that is shown.
class MatchWorlds {
 public:
  /// The recording and the watcher must outlive it.
  MatchWorlds(World start, MatchRecording& recording, const CorrectionWatcher& watcher);

  const Timeline& shown() const { return guessed_ ? *guessed_ : *confirmed_; }
  const World& confirmed() const { return confirmed_->world(); }

  void start_guessing();
  void stop_guessing() { guessed_.reset(); }
  bool is_guessing() const { return guessed_ != nullptr; }
  /// Whether the guessed timeline may get any further from the confirmed one.
  bool has_room_to_guess() const;
  void guess_next(const InputBook& book);
  /// Rolls back if any of the book's news belies a guess. Returns how far.
  std::uint32_t correct(InputBook& book);

  /// Runs the next confirmed tick, which the guessed timeline, if any, must have run and been corrected for.
  /// Returns false if that one had come to another state on the same inputs; it is then put right.
  bool confirm_next(const InputBook& book);
  /// The same with no cues.
  void catch_up(const InputBook& book);
  /// Takes back the confirmed ticks from this one on.
  void withdraw_to(std::uint64_t tick);
  /// Carries on from another peer's world, which must not be later than the confirmed one.
  void adopt(World world, const InputBook& book, bool keeps_recording);

  /// The low half of a confirmed world's checksum, while it is remembered, which is for some minutes.
  std::optional<std::uint32_t> checksum_at(std::uint64_t tick) const;
  /// A save of the confirmed world as it was at that tick, or as near as the last few seconds' snapshots allow.
  /// It uses those snapshots up.
  Bytes recall(std::uint64_t tick);

  std::span<const Cue> cues() const { return cues_; }
  void clear_cues() { cues_.clear(); }
  /// Lets through the cues that wait for the ticks before this one.
  void release_cues(std::uint64_t tick);
  /// The latest of those that were let through, for a guest that was cut off before it had confirmed their ticks.
  const std::deque<Cue>& released_cues() const { return released_cues_; }
  void add_cue(Cue cue) { cues_.push_back(std::move(cue)); }

 private:
  void confirm_from(World world, Recorder* recorder);
  void note_checksum();
  void rebase_guesses();
  void gather_cues(Timeline& from);

  MatchRecording& recording_;
  const CorrectionWatcher& watcher_;
  Recorder* recorder_ = nullptr;
  std::unique_ptr<Timeline> confirmed_, guessed_;
  TickInput guess_;
  std::vector<std::uint32_t> checksums_;  ///< A ring.
  std::uint64_t first_checksum_tick_ = 0;
  Bytes recalled_;
  std::uint64_t recalled_tick_ = no_tick;
  std::vector<Cue> cues_, waiting_cues_;
  std::deque<Cue> released_cues_;
};

}  // namespace orrery::online
