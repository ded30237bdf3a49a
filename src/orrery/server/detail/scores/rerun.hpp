#pragma once

#include <chrono>
#include <optional>

#include "orrery/server/detail/scores/submission.hpp"

namespace orrery::serving {

/// The best that a replay scored on one board.
struct Earned {
  BoardRule board;
  double score = 0;
  /// The same for any replay of that run, however it is padded, cut or packed.
  std::string run;
};

/// Runs a replay's inputs on a new world, a little at a time. Nothing else in the replay can raise a score.
class Rerun {
 public:
  using Clock = std::chrono::steady_clock;

  /// The game and the options must outlive it.
  Rerun(const Game& game, const ServerOptions& options, Submission submission);

  /// Works until then, or for one tick at least, and returns whether it has finished. It throws a Fault that says why
  /// the replay is refused, and is then of no more use.
  bool run_until(Clock::time_point deadline);
  const std::vector<Earned>& earned() const { return earned_; }
  double seconds_of_work() const { return std::chrono::duration<double>(work_).count(); }

 private:
  void start();
  /// Returns false at the end.
  bool step();
  void check_input(const TickInput& input);
  void check_identity() const;
  void take_scores();

  const Game& game_;
  const ServerOptions& options_;
  const Submission submission_;
  ReplayInputs inputs_;
  std::span<const TickChecksum> checksums_;  ///< Those still to come.
  std::optional<World> world_;
  std::vector<Earned> earned_;
  Clock::duration work_{};
  bool has_brought_ = false;
};

}  // namespace orrery::serving
