#pragma once

#include <string>

#include "orrery/archive/files.hpp"
#include "orrery/scene/image.hpp"

namespace orrery {

/// Makes an animated PNG that loops. Frames are kept compressed.
class AnimatedPng {
 public:
  /// It shows for `ticks / ticks_per_second` seconds. All frames must be of one size.
  void add(const Image& frame, std::uint16_t ticks, std::uint16_t ticks_per_second);
  /// As `write_png`. It needs a frame.
  Errors write(const std::string& path) const;

 private:
  std::string header_, chunks_;
  std::uint32_t frames_ = 0, sequence_ = 0;
};

}  // namespace orrery
