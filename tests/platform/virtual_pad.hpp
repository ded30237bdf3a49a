#pragma once

#include <SDL.h>

namespace orrery::test {

/// Plugged in for as long as it lasts. Each change is polled by SDL at once, as between two frames.
class VirtualPad {
 public:
  VirtualPad() {
    const SDL_VirtualJoystickDesc description{
        .version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
        .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
        .naxes = SDL_CONTROLLER_AXIS_MAX,
        .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
        .userdata = &rumble,
        .Rumble = [](void* motor, Uint16 low, Uint16) { return *static_cast<int*>(motor) = low, 0; }};
    joystick_ = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&description));
  }
  VirtualPad(const VirtualPad&) = delete;
  ~VirtualPad() {
    for (int device = 0; device < SDL_NumJoysticks(); ++device) {
      if (SDL_JoystickGetDeviceInstanceID(device) == SDL_JoystickInstanceID(joystick_))
        SDL_JoystickDetachVirtual(device);
    }
    SDL_JoystickClose(joystick_);
  }

  void set(SDL_GameControllerButton button, bool down) {
    SDL_JoystickSetVirtualButton(joystick_, button, down ? 1 : 0);
    SDL_JoystickUpdate();
  }
  void tap(SDL_GameControllerButton button) { set(button, true), set(button, false); }
  void move(SDL_GameControllerAxis axis, float value) {
    SDL_JoystickSetVirtualAxis(joystick_, axis, static_cast<Sint16>(value * SDL_JOYSTICK_AXIS_MAX));
    SDL_JoystickUpdate();
  }

  int rumble = 0;

 private:
  SDL_Joystick* joystick_;
};

}  // namespace orrery::test
