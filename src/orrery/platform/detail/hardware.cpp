#include "orrery/platform/detail/hardware.hpp"

#include <algorithm>

namespace orrery::detail {
namespace {

/// A trigger presses at the first and lets go at the second, so that one held near the point does not flutter.
constexpr float trigger_press = 0.35F, trigger_release = 0.25F;
/// The drag that is a full tilt, as a share of the window's shorter side.
constexpr float full_drag = 0.1F;

Vec2 past_dead_zone(Vec2 tilt, float dead_zone) {
  return normalized(tilt) * math::clamp((length(tilt) - dead_zone) / (1 - dead_zone), 0.0F, 1.0F);
}

}  // namespace

Vec2 Pad::tilt(Stick stick, float dead_zone) const {
  if (stick != Stick::dpad) return past_dead_zone(sticks[stick == Stick::left ? 0 : 1], dead_zone);
  return direction_of(buttons[SDL_CONTROLLER_BUTTON_DPAD_UP], buttons[SDL_CONTROLLER_BUTTON_DPAD_LEFT],
                      buttons[SDL_CONTROLLER_BUTTON_DPAD_DOWN], buttons[SDL_CONTROLLER_BUTTON_DPAD_RIGHT]);
}

void Hardware::apply(const SDL_Event& event) {
  switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
      if (event.key.keysym.scancode < SDL_NUM_SCANCODES) keys[event.key.keysym.scancode] = event.type == SDL_KEYDOWN;
      break;
    // SDL also reports the first finger as a mouse, and may report the mouse as a finger.
    case SDL_MOUSEMOTION:
      if (event.motion.which != SDL_TOUCH_MOUSEID) pointer = to_vec2({event.motion.x, event.motion.y}) * pixel_density;
      break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      if (event.button.which == SDL_TOUCH_MOUSEID || event.button.button < 1 || event.button.button > SDL_BUTTON_X2)
        break;
      pointer = to_vec2({event.button.x, event.button.y}) * pixel_density;
      mouse &= ~SDL_BUTTON(event.button.button);
      if (event.type == SDL_MOUSEBUTTONDOWN) mouse |= SDL_BUTTON(event.button.button);
      break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP: touch(event.tfinger); break;
    case SDL_CONTROLLERDEVICEADDED: open_pad(event.cdevice.which); break;
    case SDL_CONTROLLERDEVICEREMOVED:
      std::erase_if(pads, [&](const Pad& pad) { return pad.id == event.cdevice.which; });
      break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
      if (Pad* pad = find_pad(event.cbutton.which); pad && event.cbutton.button < SDL_CONTROLLER_BUTTON_MAX) {
        pad->buttons[event.cbutton.button] = event.type == SDL_CONTROLLERBUTTONDOWN;
      }
      break;
    case SDL_CONTROLLERAXISMOTION: move_axis(event.caxis); break;
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) release_all();
      break;
    default: break;
  }
}

void Hardware::open_pad(int device_index) {
  const SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(device_index);
  if (find_pad(id) || !SDL_IsGameController(device_index)) return;
  if (SDL_GameController* controller = SDL_GameControllerOpen(device_index)) {
    pads.push_back({id, {controller, SDL_GameControllerClose}});
  }
}

Pad* Hardware::find_pad(SDL_JoystickID id) {
  const auto found = std::ranges::find(pads, id, &Pad::id);
  return found == pads.end() ? nullptr : &*found;
}

void Hardware::move_axis(const SDL_ControllerAxisEvent& event) {
  Pad* pad = find_pad(event.which);
  if (!pad) return;
  const float value = static_cast<float>(event.value) / SDL_JOYSTICK_AXIS_MAX;
  const auto pull = [&](int trigger) {
    pad->buttons[trigger] = value > (pad->buttons[trigger] ? trigger_release : trigger_press);
  };
  switch (event.axis) {
    case SDL_CONTROLLER_AXIS_LEFTX: pad->sticks[0].x = value; break;
    case SDL_CONTROLLER_AXIS_LEFTY: pad->sticks[0].y = value; break;
    case SDL_CONTROLLER_AXIS_RIGHTX: pad->sticks[1].x = value; break;
    case SDL_CONTROLLER_AXIS_RIGHTY: pad->sticks[1].y = value; break;
    case SDL_CONTROLLER_AXIS_TRIGGERLEFT: pull(left_trigger); break;
    case SDL_CONTROLLER_AXIS_TRIGGERRIGHT: pull(right_trigger); break;
    default: break;
  }
}

void Hardware::touch(const SDL_TouchFingerEvent& event) {
  // A laptop's touchpad reports fingers too.
  const SDL_TouchDeviceType device = SDL_GetTouchDeviceType(event.touchId);
  if (event.touchId == SDL_MOUSE_TOUCHID || device == SDL_TOUCH_DEVICE_INDIRECT_ABSOLUTE ||
      device == SDL_TOUCH_DEVICE_INDIRECT_RELATIVE) {
    return;
  }
  const auto is_it = [&](const Finger& finger) {
    return finger.screen == event.touchId && finger.id == event.fingerId;
  };
  const Vec2 place{event.x, event.y};
  pointer = place * window_size;
  if (event.type != SDL_FINGERMOTION) std::erase_if(fingers, is_it);
  if (event.type == SDL_FINGERDOWN) fingers.push_back({event.touchId, event.fingerId, place.x < 0.5F, place, place});
  if (const auto finger = std::ranges::find_if(fingers, is_it); finger != fingers.end()) {
    finger->place = place;
    // The stick is pulled along, so that turning back takes no longer for having dragged far.
    finger->anchor = lerp(place, finger->anchor, 1 / math::max(length(drag_of(*finger)), 1.0F));
  }
}

Vec2 Hardware::drag_of(const Finger& finger) const {
  return (finger.place - finger.anchor) * window_size / (math::min(window_size.x, window_size.y) * full_drag);
}

Vec2 Hardware::tilt(const Finger& finger, float dead_zone) const { return past_dead_zone(drag_of(finger), dead_zone); }

void Hardware::release_all() {
  keys.reset();
  mouse = 0;
  fingers.clear();
  for (Pad& pad : pads) {
    pad.buttons.reset();
    pad.sticks = {};
  }
}

}  // namespace orrery::detail
