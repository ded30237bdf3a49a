#pragma once

#include <array>
#include <cstdint>

#include "orrery/world/input.hpp"

namespace orrery::detail {

/// Carries a seat's controls from events to ticks, so that no press or release is too brief to be seen.
class Latch {
 public:
  /// Call it after every event. A button that is down at the first call, or in a menu, is ignored until it is let go.
  void update(InputFrame now, bool is_in_menu) {
    ignored_ = is_in_menu ? now.buttons : ignored_ & now.buttons;
    now.buttons &= ~ignored_;
    if (is_in_menu) now = {};
    for (std::uint32_t slot = 0; slot < max_buttons; ++slot) {
      if (now.button(slot) == now_.button(slot)) continue;
      // Presses that pile up during a stall are dropped, rather than played long after.
      changes_[slot] += changes_[slot] < most_changes ? 1 : -1;
    }
    for (std::uint32_t slot = 0; slot < max_axes; ++slot) {
      const Vec2 was = taken_.axis(slot);
      if (distance(now.axis(slot), was) > distance(furthest_[slot], was)) furthest_[slot] = now.axis(slot);
    }
    now_ = now;
  }

  /// Each button makes at most one of its changes a tick. An axis that swung away and back shows the swing.
  InputFrame take() {
    InputFrame frame = now_;
    for (std::uint32_t slot = 0; slot < max_buttons; ++slot) {
      frame.set_button(slot, taken_.button(slot) != (changes_[slot] > 0));
      if (changes_[slot] > 0) --changes_[slot];
    }
    for (std::uint32_t slot = 0; slot < max_axes; ++slot) {
      const Vec2 was = taken_.axis(slot), furthest = furthest_[slot];
      if (distance(now_.axis(slot), was) < 0.1F && distance(furthest, was) > 0.5F) frame.set_axis(slot, furthest);
      furthest_[slot] = frame.axis(slot);
    }
    return taken_ = frame;
  }

  void forget() {
    taken_ = now_;
    changes_ = {};
    for (std::uint32_t slot = 0; slot < max_axes; ++slot) furthest_[slot] = now_.axis(slot);
  }

 private:
  static constexpr int most_changes = 4;

  InputFrame now_, taken_;
  std::uint32_t ignored_ = UINT32_MAX;
  std::array<int, max_buttons> changes_{};
  std::array<Vec2, max_axes> furthest_{};  ///< From what was last taken.
};

}  // namespace orrery::detail
