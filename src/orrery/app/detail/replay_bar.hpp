#pragma once

#include "orrery/render/canvas.hpp"
#include "orrery/timeline/playback.hpp"

namespace orrery::app {

/// The replay viewer's overlay: where the replay stands, a track to drag along, and the keys.
class ReplayBar {
 public:
  static constexpr float height_units = 6.8F;

  /// At a `lowered` of 1 it is off the screen, but for a thin line.
  void draw(Canvas& canvas, const Playback& playback, float lowered);

  /// These go by where it was last drawn.
  bool is_under(Vec2 pointer) const { return grip_.contains(pointer); }
  std::uint64_t tick_at(Vec2 pointer, const Replay& replay) const;

 private:
  Box track_, grip_;
};

}  // namespace orrery::app
