#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "orrery/timeline/cue_filter.hpp"
#include "orrery/world/history.hpp"
#include "orrery/world/input.hpp"

namespace orrery {

class Recorder;

struct TimelineOptions {
  /// How far `rewind` can go, memory allowing.
  std::uint32_t rewind_ticks = 0;
  std::size_t rewind_bytes = std::size_t{512} << 20;
  /// How many of the latest ticks `correct` can change. Older ones are confirmed.
  std::uint32_t correctable_ticks = 0;
  /// With that, the ticks between those that `checksum_at` knows.
  std::uint32_t checksum_ticks = 0;
};

/// A world with its recent past. It is the one loop that every way of playing feeds with inputs.
class Timeline {
 public:
  explicit Timeline(World start, TimelineOptions options = {});

  /// A tick that throws is undone.
  void advance(const TickInput& input);

  /// Replaces the input of a tick that is not yet confirmed.
  void correct(std::uint64_t tick, const TickInput& input);
  /// Runs the ticks since the earliest correction again, and returns how many. `advance` does that first in any case.
  std::uint32_t apply_corrections();
  /// Replaces the state that an unconfirmed tick began with, or the present one, and runs the ticks since then again.
  /// Those before it are confirmed.
  void correct_world(const World& earlier);
  /// Confirms ticks before their age does, which frees their snapshots.
  void confirm_before(std::uint64_t tick);
  /// Of a tick that is not yet confirmed: its input, and the checksum that it last began with, if that was noted.
  const TickInput& input_at(std::uint64_t tick) const { return unconfirmed_[place_of(tick)].input; }
  std::optional<std::uint64_t> checksum_at(std::uint64_t tick) const { return unconfirmed_[place_of(tick)].checksum; }

  /// Goes back as far as is asked or possible, and returns how far that was. It never undoes the first tick, in which
  /// the players join. Cues that have played are not taken back.
  std::uint32_t rewind(std::uint32_t ticks = 1);
  /// How far `rewind` could go now.
  std::uint32_t rewindable_ticks() const;

  /// Tells the recorder of every tick and rewind from now on; null stops that. The recorder must have reached this
  /// world's tick, and stay where it is.
  void record_to(Recorder* recorder) { recorder_ = recorder; }

  /// It is told the name of each part of every tick from now on, once that has run.
  void observe(Delegate<void(std::string_view part)> observer) { observer_ = observer; }

  const World& world() const { return world_; }
  /// The world one tick earlier, for interpolation; straight after a rewind, the same tick.
  const World& previous() const { return history_->newest(); }

  /// The cues to play, which gather until they are cleared.
  std::span<const Cue> cues() const { return cues_.ready(); }
  void clear_cues() { cues_.clear_ready(); }

 private:
  struct Unconfirmed {
    TickInput input;
    std::optional<std::uint64_t> checksum;
  };

  void run_tick(const TickInput& input);
  void run_again(std::uint64_t until);
  std::size_t place_of(std::uint64_t tick) const;

  TimelineOptions options_;
  World world_;
  std::optional<History> history_;
  CueFilter cues_;
  Recorder* recorder_ = nullptr;
  Delegate<void(std::string_view)> observer_;
  std::vector<Unconfirmed> unconfirmed_;  ///< A ring.
  std::uint64_t start_tick_;
  std::uint64_t confirmed_ticks_;
  std::uint64_t first_corrected_ = UINT64_MAX;
};

}  // namespace orrery
