#pragma once

#include <memory>
#include <string_view>

namespace orrery::app {

/// Writes lines to standard error from a thread of its own, so that a reader who stalls holds no one up. Past a
/// mebibyte that waits, lines are left out and counted.
class ErrorLines {
 public:
  ErrorLines();
  ErrorLines(const ErrorLines&) = delete;
  /// It waits up to a second for the rest to be written.
  ~ErrorLines();

  void write(std::string_view line);
  /// How many have been left out since the last call, once there is room again.
  std::size_t take_dropped();

 private:
  struct Queue;
  std::shared_ptr<Queue> queue_;
};

}  // namespace orrery::app
