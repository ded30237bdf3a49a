#pragma once

#include <SDL.h>

#include <array>
#include <bitset>
#include <vector>

#include "orrery/core/error.hpp"
#include "orrery/world/controls.hpp"

namespace orrery::detail {

/// SDL's buttons, then the two triggers.
inline constexpr int left_trigger = SDL_CONTROLLER_BUTTON_MAX, right_trigger = left_trigger + 1;
using PadButtons = std::bitset<right_trigger + 1>;
using Keys = std::bitset<SDL_NUM_SCANCODES>;

enum class Stick : std::uint8_t { left, right, dpad };

struct TouchZone {
  bool left = false, right = false;
};

struct ButtonBinding {
  std::vector<Keys> shares;
  PadButtons pad;
  std::uint32_t mouse = 0;  ///< A mask of SDL_BUTTON bits.
  TouchZone touch;
};

struct AxisBinding {
  /// For each share, the keys for up, left, down and right.
  std::vector<std::array<Keys, 4>> shares;
  std::vector<Stick> sticks;
  TouchZone touch;
  float dead_zone = 0;
};

/// A game's Controls, with their names looked up.
struct Bindings {
  std::vector<ButtonBinding> buttons;
  std::vector<AxisBinding> axes;
  /// For each share of the keyboard, every key that is bound.
  std::vector<Keys> shares;
  /// All that is bound.
  Keys keys;
  PadButtons pad;
};

/// As a Binding names them. It is empty for one that has no name.
std::string name_of_key(int scancode);
std::string name_of_pad_button(int button);
std::string name_of_mouse_button(int button);
Keys keys_named(std::string_view text);

Result<Bindings> bind(const Controls& controls);

}  // namespace orrery::detail
