#pragma once

#include <chrono>
#include <future>
#include <optional>

#include "orrery/archive/detail/recording.hpp"
#include "orrery/world/world.hpp"

namespace orrery::detail {

/// Whether a keyframe is worth its size by now. `work` is the seconds that the ticks since the last one took to run,
/// and `played` is the seconds of play that they stand for.
bool is_keyframe_due(double work, double played, std::size_t last_bytes, std::size_t all_bytes);

/// Saves and packs one keyframe at a time. A large world is copied, and the rest is done on another thread.
class KeyframeMaker {
 public:
  explicit KeyframeMaker(bool compresses) : compresses_(compresses) {}

  bool is_busy() const { return made_.valid(); }
  bool is_ready() const { return is_busy() && made_.wait_for(std::chrono::seconds{0}) != std::future_status::timeout; }

  /// It must not be busy. `earlier` is the recording's keyframes. A caller that will wait anyway is spared the copy.
  void begin(const World& world, const std::vector<archive::Keyframe>& earlier, bool will_wait = false);
  /// Waits for the one that was begun.
  Result<archive::Keyframe> take() { return made_.get(); }

 private:
  Result<archive::Keyframe> make(const World& world, const archive::Packed& base) const;

  bool compresses_;
  std::optional<World> copy_;
  /// Last, so that its thread ends before the rest goes.
  std::future<Result<archive::Keyframe>> made_;
};

}  // namespace orrery::detail
