#pragma once

#include <cstdint>
#include <span>

#include "orrery/core/delegate.hpp"

namespace orrery::audio {

/// The default sound device. It calls `fill` on a thread of its own, for stereo samples at `Audio::rate`.
class Speaker {
 public:
  explicit Speaker(Delegate<void(std::span<float>)> fill);
  Speaker(const Speaker&) = delete;
  ~Speaker();

  /// False if there is none, or it has been unplugged.
  bool is_open() const;

 private:
  Delegate<void(std::span<float>)> fill_;
  bool is_started_;
  std::uint32_t device_ = 0;
};

}  // namespace orrery::audio
