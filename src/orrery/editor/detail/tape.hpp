#pragma once

#include <chrono>
#include <deque>
#include <map>
#include <optional>

#include "orrery/archive/replay.hpp"
#include "orrery/timeline/timeline.hpp"
#include "orrery/world/game.hpp"

namespace orrery::editor {

/// A run of a game in which any tick can be reached, forwards or backwards: its inputs, with some of its worlds.
class Tape {
 public:
  using Clock = std::chrono::steady_clock;

  /// With a replay, the world is that of one of its ticks, and the tape holds all of them.
  explicit Tape(const World& world, const Replay* replay = nullptr);
  Tape(const Tape&) = delete;

  Timeline& timeline() { return *timeline_; }
  const World& world() const { return timeline_->world(); }
  std::uint64_t tick() const { return world().tick(); }
  std::uint64_t first_tick() const { return first_tick_; }
  std::uint64_t last_tick() const { return own_inputs_from_ + inputs_.size(); }
  bool at_end() const { return tick() == last_tick(); }
  /// What steps the world from that tick to the next. It lasts until the next call.
  const TickInput& input_at(std::uint64_t at);
  /// It rises whenever a tick that the tape has held comes to be otherwise.
  std::uint64_t version() const { return version_; }

  /// Each of these runs a tick: the next one, or a new one at the end. One that throws is undone.
  void step(Game::Observer observer = {});
  void record(const TickInput& input, Game::Observer observer = {});
  /// Goes towards a tick until the deadline, and returns whether it is there. It plays no cues.
  bool seek(std::uint64_t to, Clock::time_point deadline = Clock::time_point::max());
  /// Forgets all that comes after the present tick.
  void cut();

  /// From its tick on, the tape goes on from this world, with the inputs that it had. It comes to that tick.
  /// `is_by_hand` is false for one that the ticks before it lead to anyway.
  void replace_world(const World& changed, bool is_by_hand = true);
  /// The same, and it forgets all that is earlier.
  void restart_from(const World& start);
  /// Rising; those of `replace_world`.
  std::vector<std::uint64_t> replaced_ticks() const;

  /// For running ticks on the side.
  World world_at(std::uint64_t at);
  void step_copy(World& copy, Game::Observer observer = {});

 private:
  struct Keyframe {
    World world;
    bool is_replaced = false;
  };

  void go_to(const World& to);
  const World& keyframe_for(std::uint64_t at);
  const World* replacement_at(std::uint64_t at) const;
  void keep_keyframe();
  void thin_keyframes(std::uint64_t sparing);

  std::optional<Timeline> timeline_;
  std::uint64_t first_tick_, version_ = 0;
  std::map<std::uint64_t, Keyframe> keyframes_;
  std::optional<Replay> replay_;
  std::optional<ReplayInputs> replay_inputs_;
  std::vector<std::uint64_t> replay_keyframes_;  ///< Those that still hold.
  std::uint64_t own_inputs_from_;                ///< Earlier ones are the replay's.
  std::deque<TickInput> inputs_;
};

}  // namespace orrery::editor
