#pragma once

#include <deque>
#include <future>
#include <map>
#include <span>
#include <vector>

#include "orrery/app/detail/screens/menu_files.hpp"
#include "orrery/app/records.hpp"
#include "orrery/archive/bytes.hpp"
#include "orrery/scene/scores.hpp"

namespace orrery::app {

class Station;

struct Toast {
  std::string heading, text;
  Name icon{};
  std::uint16_t frame = 0;
  float age_seconds = 0;
};

/// Puts the scores and achievements that the rules report into the profile.
class ScoreKeeper {
 public:
  using ReplaySource = Delegate<Result<Bytes>()>;

  explicit ScoreKeeper(Station& station);

  /// It lasts until the next call.
  const ScoreRules& rules();
  /// Only the `local` players' cues count; with none, all do. `replay` gives one that reaches the cues' ticks.
  void earn(std::uint64_t seed, std::span<const Cue> cues, std::span<const Player> local, ReplaySource replay);
  /// A rewind takes nothing back, but what it undid does not count twice when it is earned again.
  void rewound_to(std::uint64_t tick);
  /// For when solo play begins from another world. If that is an earlier moment of a game, as a save is, the scores
  /// that came later in that game count as undone.
  void begin_game(const World& world);
  /// Takes note of the replays that have been written, or with `waits` of all. Call it once a frame, and before the
  /// profile is last written.
  void finish_replays(bool waits);

  /// Empty if it has none.
  std::string replay_of(const KeptScore& score) const;
  bool is_latest(const KeptScore& score) const;

  std::deque<Toast> toasts;

 private:
  struct Posted {
    std::uint64_t tick;
    KeptScore score;
    bool is_undone = false;
  };

  struct Writing {
    Text replay;
    std::future<Errors> errors;
  };

  struct Counted {
    std::uint64_t tick;
    Name achievement;
    std::uint32_t steps;
  };

  void post(const Scored& scored, std::uint64_t seed, std::uint64_t tick, bool is_solo, ReplaySource replay);
  void count(const Achieved& achieved, std::uint64_t tick, bool is_solo);
  std::string name_of(Player player, bool is_solo) const;
  Text keep(ReplaySource replay);
  void lose_replay(const Text& replay, const Errors& errors);
  void drop(const KeptScore& score);

  Station& station_;
  Profile& profile_;
  OptionalFile<ScoreRules> rules_;
  KeptScore latest_;
  std::vector<Writing> writing_;
  std::vector<Posted> posted_;  ///< This and the next two are of solo play.
  std::vector<Counted> counted_;
  std::map<std::string_view, std::uint64_t> undone_steps_;
};

/// A board's or an achievement's.
template <class T>
std::string shown_title(const T& declared) {
  return std::string{declared.title.empty() ? declared.name.view() : declared.title.view()};
}

}  // namespace orrery::app
