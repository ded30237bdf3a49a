#pragma once

#include <functional>

#include "orrery/editor/detail/system_times.hpp"
#include "orrery/editor/detail/tape.hpp"

namespace orrery::editor {

/// A game that is being played in the editor. Time runs along its tape, and at the end of that the players have it.
class Play {
 public:
  /// What a changed file has played again.
  static constexpr float again_seconds = 5;

  struct Hooks {
    /// What the players do in the next tick.
    std::function<TickInput(const World&)> input;
    /// Asked after each tick that is played or stepped.
    std::function<bool(const World&)> pauses;
  };

  Play(const World& world, const Replay* replay, Hooks hooks);

  Tape tape;
  SystemTimes times;
  bool is_paused = false;
  float speed = 1;
  std::string fault;  ///< Why the next tick cannot be run, if it has been tried.

  /// Call it once a frame. With `is_held` it only goes on with a seek.
  void pass_time(float seconds, bool is_held = false);
  /// These pause it.
  void step();
  void seek(std::uint64_t tick);
  /// Where it is, or is on its way to.
  std::uint64_t goal() const { return goal_.value_or(tape.tick()); }
  /// Forgets what comes after this tick, and gives the players the controls.
  void take_over();
  /// How far to interpolate from the last tick.
  float blend() const;
  /// Whether the next frame does not follow on from the last. Asking clears it.
  bool take_jump() { return std::exchange(has_jumped_, false); }
  /// It rises whenever the world changes.
  std::uint64_t revision() const { return revision_; }

  /// Changes the world by hand, at this tick. A Fault changes nothing. With `joins`, it is undone with the last one.
  void change(const std::function<void(World&)>& how, bool joins = false);
  bool can_undo() const { return !undone_by_.empty(); }
  bool can_redo() const { return !redone_by_.empty(); }
  void undo() { swap_world(undone_by_, redone_by_); }
  void redo() { swap_world(redone_by_, undone_by_); }

  /// The world of a few seconds ago, for a ContentLoader to bring up to date; and playing on from what comes of that.
  World world_to_play_again();
  /// It returns false if a change by hand has cut that short.
  bool play_again(const World& from);
  /// The tick at which that ends, while it goes on.
  std::optional<std::uint64_t> again_until() const { return again_until_; }

 private:
  struct Earlier {
    World world;
    bool is_by_hand;
  };

  void run_tick();
  Earlier as_it_is(std::uint64_t tick);
  void swap_world(std::vector<Earlier>& from, std::vector<Earlier>& to);
  void note_jump();

  Hooks hooks_;
  float ticks_due_ = 0;
  std::optional<std::uint64_t> goal_, again_until_;
  bool pauses_after_again_ = false, has_jumped_ = true;
  std::uint64_t revision_ = 0;
  std::vector<Earlier> undone_by_, redone_by_;
};

}  // namespace orrery::editor
