#pragma once

#include <chrono>

#include "orrery/app/detail/dialogue/dialogue_view.hpp"
#include "orrery/app/detail/launch.hpp"
#include "orrery/app/detail/window/live_content.hpp"
#include "orrery/app/detail/window/stage_view.hpp"
#include "orrery/audio/audio.hpp"
#include "orrery/platform/devices.hpp"
#include "orrery/render/renderer.hpp"

namespace orrery::app {

/// The camera's size times a whole number where possible, which suits pixel art, and no more than 1280 by 800.
Int2 window_size_for(const Camera& camera);

/// The game's view with the stage's, and the physics drawn over its level while `shows_physics` is set. Both must
/// outlive it.
View view_of(const Launch& launch, StageView& stage, const bool& shows_physics);

/// A game's window with its devices, and the part of each frame that playing and watching share.
class Screen {
 public:
  Screen(const Launch& launch, Window opened);
  Screen(const Screen&) = delete;

  static Result<Window> open_window(const Launch& launch);
  /// Whether a person could be at it, or a test that stands in for one.
  bool is_attended() const;

  /// Polls the devices, and returns the seconds since the last frame.
  float begin_frame();
  /// Draws it, and plays what it sounds like.
  void draw(const Frame& frame);
  /// Shows what has been drawn, and waits for the next frame's time.
  void end_frame();

  /// Whether a key went down, or has been held long enough to count again.
  bool repeats(EngineKey key) const { return devices.pressed(key) || (key == repeated_ && does_repeat_); }
  /// In the overlays' coordinates.
  Vec2 pointer() const { return renderer.to_overlay(devices.pointer()); }

  bool shows_physics;
  StageView stage;
  LiveContent content;
  Window window;
  Devices devices;
  Renderer renderer;
  Audio audio;
  DialogueStills stills;
  std::vector<Sound> menu_sounds;  ///< For `draw` to play too.

 private:
  using Clock = std::chrono::steady_clock;

  void follow_repeats(float seconds);
  void save_screenshot() const;

  const Profile& profile_;
  Clock::time_point frame_start_ = Clock::now();
  EngineKey repeated_ = EngineKey::left;
  float seconds_to_repeat_ = 0;
  std::uint64_t tick_shown_ = 0;
  float seconds_still_ = 0;  ///< For which that tick has been shown.
  bool does_repeat_ = false;
};

}  // namespace orrery::app
