#pragma once

#include <array>
#include <memory>
#include <vector>

#include "orrery/core/geometry.hpp"
#include "orrery/platform/detail/bindings.hpp"

namespace orrery::detail {

struct Pad {
  SDL_JoystickID id;
  std::unique_ptr<SDL_GameController, void (*)(SDL_GameController*)> controller;
  PadButtons buttons{};
  std::array<Vec2, 2> sticks{};

  /// With a round dead zone, from whose edge the tilt grows smoothly.
  Vec2 tilt(Stick stick, float dead_zone) const;
};

/// Places are fractions of the window.
struct Finger {
  SDL_TouchID screen;
  SDL_FingerID id;
  bool on_left;  ///< Where it came down.
  Vec2 anchor;   ///< The middle of the stick that it drags.
  Vec2 place;

  bool within(TouchZone zone) const { return on_left ? zone.left : zone.right; }
};

/// The state of every device, as SDL's events have told it.
struct Hardware {
  Keys keys;
  std::uint32_t mouse = 0;
  Vec2 pointer;  ///< In pixels.
  std::vector<Finger> fingers;
  std::vector<Pad> pads;
  Vec2 window_size{1, 1};  ///< In pixels.
  float pixel_density = 1;

  void apply(const SDL_Event& event);
  /// It does nothing if the device is no gamepad, or is open.
  void open_pad(int device_index);
  Pad* find_pad(SDL_JoystickID id);
  Vec2 tilt(const Finger& finger, float dead_zone) const;

 private:
  void move_axis(const SDL_ControllerAxisEvent& event);
  void touch(const SDL_TouchFingerEvent& event);
  /// In units of a full tilt.
  Vec2 drag_of(const Finger& finger) const;
  void release_all();
};

/// From which of up, left, down and right are held.
inline Vec2 direction_of(bool up, bool left, bool down, bool right) {
  return normalized(to_vec2({right - left, down - up}));
}

}  // namespace orrery::detail
