#pragma once

#include <SDL.h>

#include "orrery/core/geometry.hpp"

namespace orrery::test::pointing {

/// For a camera of this size, the window has these very pixels, and a unit is 4 of them.
inline constexpr Vec2 screen{700, 180};

enum class Act : std::uint8_t { down, move, up };

inline void touch(Act act, Vec2 at, SDL_FingerID finger = 1) {
  const Uint32 type = act == Act::down ? SDL_FINGERDOWN : act == Act::up ? SDL_FINGERUP : SDL_FINGERMOTION;
  SDL_Event event{
      .tfinger = {.type = type, .touchId = 1, .fingerId = finger, .x = at.x / screen.x, .y = at.y / screen.y}};
  SDL_PushEvent(&event);
}

inline void mouse(Act act, Vec2 at) {
  const auto [x, y] = floor_to_int2(at);
  SDL_Event event{.motion = {.type = SDL_MOUSEMOTION, .x = x, .y = y}};
  SDL_PushEvent(&event);
  if (act == Act::move) return;
  event.button = {
      .type = act == Act::down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP, .button = SDL_BUTTON_LEFT, .x = x, .y = y};
  SDL_PushEvent(&event);
}

}  // namespace orrery::test::pointing
