#pragma once

#include "orrery/render/canvas.hpp"
#include "orrery/timeline/timeline.hpp"

namespace orrery::app {

/// What holding the rewind key does to the pace of time and to the screen.
class Rewinder {
 public:
  void update(const Timeline& timeline, bool is_held);
  bool is_on() const { return is_on_; }
  /// Of time, either way.
  float speed(const Timeline& timeline) const;
  void draw(Canvas& canvas, const Timeline& timeline) const;

 private:
  bool is_on_ = false;
  std::uint32_t ticks_at_start_ = 0;  ///< How far there was to go when this rewind began.
};

}  // namespace orrery::app
