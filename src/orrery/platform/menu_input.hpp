#pragma once

#include <cstdint>
#include <string>

#include "orrery/core/geometry.hpp"

namespace orrery {

enum class DeviceKind : std::uint8_t { keyboard, mouse, touch, pad };

/// What a person did for a menu in one frame, on any device, whatever the game's bindings.
struct MenuInput {
  DeviceKind device = DeviceKind::keyboard;  ///< The latest to be used.
  /// A step by the arrows, the direction pad or the left stick. It repeats while they are held.
  Int2 move{};
  bool accept = false;  ///< Return, or a pad's A.
  bool cancel = false;  ///< Escape, or a pad's B.
  bool erase = false;   ///< Delete, or a pad's X.
  int tab = 0;          ///< -1 or 1, by Page Up and Page Down, or the shoulder buttons.

  Vec2 pointer{};
  /// Of the left mouse button or a finger. Both may be set, for a quick tap.
  bool pressed = false, released = false;
  bool pointer_moved = false;
  float wheel = 0;  ///< Notches towards the end of a list.

  std::string typed{};  ///< UTF-8, with what Ctrl+V pastes.
  int backspaces = 0;

  /// For rebinding: the name of the first of each that went down, as a Binding has it.
  std::string key{}, pad_button{}, mouse_button{};
};

}  // namespace orrery
