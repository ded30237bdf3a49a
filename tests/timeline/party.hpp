#pragma once

#include <gmock/gmock.h>

#include <deque>
#include <map>

#include "orrery/timeline/memory_network.hpp"
#include "orrery/timeline/online_match.hpp"
#include "support/worlds.hpp"

// A small game, and several peers who play it on a MemoryNetwork in simulated time.

namespace orrery::test {

struct Duellist {
  Vec2 position;
  Text name;
  std::int32_t jabs = 0;
};
ORRERY_DESCRIBE(Duellist, position, name, jabs);

struct Colours {
  Text name;
};
ORRERY_DESCRIBE(Colours, name);

struct Lob {
  std::int32_t fuse = 1;
  Vec2 to;
};
ORRERY_DESCRIBE(Lob, (fuse, range(1, 40)), to);

struct Shell {
  Vec2 position;
  std::int32_t fuse = 0;
};
ORRERY_DESCRIBE(Shell, position, fuse);

struct Tally {
  std::int32_t lobs = 0;
  float noise = 0;
  /// By player: the ticks on which they joined, and left.
  std::array<List<std::uint64_t>, max_match_players> joins, leaves;
};
ORRERY_DESCRIBE(Tally, lobs, noise, joins, leaves);

/// The cues of a press of "action": at once, and when it is confirmed.
struct Jab {
  std::uint32_t player = 0;
};
ORRERY_DESCRIBE(Jab, player);

struct Laurel {};
ORRERY_DESCRIBE(Laurel);

Game duel(std::string version = "1");

inline constexpr float frame_seconds = 1 / 60.0F;
/// Those of `--lag 75 --jitter 20 --loss 5`.
inline constexpr NetworkConditions poor{.lag_seconds = 0.075F, .jitter_seconds = 0.02F, .loss = 0.05F};

struct Member {
  /// The texts of the events of one kind, a line each.
  std::string told(MatchEvent::Kind kind) const;
  bool is(MatchStatus status) const { return match && match->status() == status; }
  template <class Kind>
  int played() const {
    return static_cast<int>(
        std::ranges::count_if(cues, [](const Cue& cue) { return cue.value.as<Kind>() != nullptr; }));
  }

  std::optional<OnlineMatch> match;  ///< Reset it for a crash.
  std::size_t machine = 0;
  float clock_rate = 1;
  bool is_frozen = false, keeps_cues = true;
  std::function<void(const World&, Player, PlayerInput&)> play{};
  std::vector<MatchEvent> events{};
  std::vector<Cue> cues{};
};

class Party {
 public:
  explicit Party(std::uint64_t seed = 1) : seed_(seed) {}

  /// Unless the options name a folder other than the default, nothing is written.
  Member& host(World start, MatchOptions options, NetworkConditions conditions = {});
  Member& join(const Game& game, MatchOptions options, NetworkConditions conditions = {});
  /// A guest's transport for a test to speak through itself.
  std::unique_ptr<Transport> transport(NetworkConditions conditions = {});

  void run_frame();
  void run(float seconds);
  /// Fails after so many simulated seconds.
  testing::AssertionResult run_until(const std::function<bool()>& is_done, float most_seconds = 60);
  testing::AssertionResult run_to_end(float most_seconds = 60);
  /// Whether every peer's every confirmed world so far was the same as the others' of that tick.
  testing::AssertionResult agrees() const;

  MemoryNetwork network;
  std::deque<Member> members;
  std::function<void()> each_frame;
  float frame = frame_seconds;

 private:
  std::uint64_t seed_;
  std::size_t guests_ = 0;
  std::map<std::uint64_t, std::uint64_t> checksums_;
  std::optional<std::uint64_t> first_disagreement_;
};

/// A solo game of bots.
World solo(const Game& game, std::uint64_t seed, std::uint32_t players, std::uint64_t ticks);

}  // namespace orrery::test
