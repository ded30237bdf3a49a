#pragma once

#include "orrery/render/canvas.hpp"
#include "orrery/timeline/playback.hpp"

namespace orrery::app {

/// The replay viewer's overlay: where the replay stands, a track to drag along, the keys, and buttons to pause and
/// to leave.
class ReplayBar {
 public:
  static constexpr float height_units = 6.8F;

  explicit ReplayBar(bool offers_take_over) : offers_take_over_(offers_take_over) {}

  /// At a `lowered` of 1 it is off the screen, but for a thin line.
  void draw(Canvas& canvas, const Playback& playback, float lowered);

  /// These go by where it was last drawn.
  bool is_under(Vec2 pointer) const { return grip_.contains(pointer); }
  bool is_pause_under(Vec2 pointer) const { return pause_.contains(pointer); }
  bool is_close_under(Vec2 pointer) const { return close_.contains(pointer); }
  std::uint64_t tick_at(Vec2 pointer, const Replay& replay) const;

 private:
  void draw_close(Canvas& canvas, float lowered);

  bool offers_take_over_;
  Box track_, grip_, pause_, close_;
};

}  // namespace orrery::app
