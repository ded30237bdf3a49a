#pragma once

#include <optional>
#include <utility>

#include "orrery/platform/detail/hardware.hpp"
#include "orrery/platform/menu_input.hpp"

namespace orrery::detail {

/// Gathers a MenuInput from events.
class MenuWatch {
 public:
  void begin_poll() { input_ = {.device = input_.device, .pointer = input_.pointer}; }
  /// `hardware` has had the event.
  void note(const SDL_Event& event, const Hardware& hardware);
  MenuInput take(float seconds);

 private:
  void note_key(const SDL_KeyboardEvent& event);
  void note_pointer(const SDL_Event& event, const Hardware& hardware);
  void note_pad_button(int button);
  void note_direction(const Hardware& hardware);

  MenuInput input_;
  PadButtons pad_buttons_;
  bool points_ = false;
  Vec2 last_pointer_;  ///< The hardware's, which follows every finger.
  /// The latest to come down. It alone points, so that a thumb may rest on the screen.
  std::optional<std::pair<SDL_TouchID, SDL_FingerID>> finger_;
  Int2 direction_;
  float seconds_to_repeat_ = 0;
};

}  // namespace orrery::detail
