#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "orrery/world/game.hpp"

namespace orrery::editor {

/// How long each part of a tick takes.
class SystemTimes {
 public:
  struct Part {
    std::string name;
    double mean_seconds = 0, worst_seconds = 0;
    double seconds = 0;  ///< In the tick that is being timed.
  };

  /// Call it just before a tick, and give that the result.
  Game::Observer begin_tick();
  /// Over the last second or so of ticks; in the order in which they first ran.
  const std::vector<Part>& parts() const { return parts_; }

 private:
  using Clock = std::chrono::steady_clock;

  void note(std::string_view name);

  std::vector<Part> parts_;
  std::size_t next_ = 0, ticks_ = 0;
  Clock::time_point since_;
};

}  // namespace orrery::editor
