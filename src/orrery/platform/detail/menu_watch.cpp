#include "orrery/platform/detail/menu_watch.hpp"

#include <algorithm>

namespace orrery::detail {
namespace {

constexpr float first_repeat_seconds = 0.4F, repeat_seconds = 0.08F;

}  // namespace

void MenuWatch::note(const SDL_Event& event, const Hardware& hardware) {
  if (event.type == SDL_KEYDOWN) note_key(event.key);
  if (event.type == SDL_TEXTINPUT) input_.typed += event.text.text;
  if (event.type == SDL_MOUSEWHEEL) input_.wheel -= static_cast<float>(event.wheel.y);
  if (event.type == SDL_MOUSEBUTTONDOWN && event.button.which != SDL_TOUCH_MOUSEID && input_.mouse_button.empty()) {
    input_.mouse_button = name_of_mouse_button(event.button.button);
  }
  note_pointer(event, hardware);

  PadButtons buttons;
  for (const Pad& pad : hardware.pads) buttons |= pad.buttons;
  const PadButtons fresh = buttons & ~std::exchange(pad_buttons_, buttons);
  for (int button = 0; fresh.any() && button < static_cast<int>(fresh.size()); ++button) {
    if (fresh[button]) note_pad_button(button);
  }
  note_direction(hardware);
}

void MenuWatch::note_pointer(const SDL_Event& event, const Hardware& hardware) {
  const auto is_down = [&hardware](const auto& which) {
    return std::ranges::any_of(hardware.fingers,
                               [&](const Finger& finger) { return std::pair{finger.screen, finger.id} == which; });
  };
  const bool has_moved = std::exchange(last_pointer_, hardware.pointer) != hardware.pointer;
  const bool is_finger = event.type == SDL_FINGERDOWN || event.type == SDL_FINGERMOTION || event.type == SDL_FINGERUP;
  if (is_finger) {
    const std::pair which{event.tfinger.touchId, event.tfinger.fingerId};
    if (event.type == SDL_FINGERDOWN && is_down(which)) {
      finger_ = which;
      points_ = false;
    }
    if (finger_ != which) return;
  }
  if (!is_down(finger_)) finger_.reset();
  const bool points = (hardware.mouse & SDL_BUTTON_LMASK) != 0 || finger_;
  if (points != points_ || has_moved) {
    input_.device = is_finger ? DeviceKind::touch : DeviceKind::mouse;
    input_.pointer_moved = input_.pointer_moved || hardware.pointer != input_.pointer;
    input_.pointer = hardware.pointer;
  }
  if (std::exchange(points_, points) != points) (points ? input_.pressed : input_.released) = true;
}

void MenuWatch::note_key(const SDL_KeyboardEvent& event) {
  const SDL_Scancode key = event.keysym.scancode;
  input_.device = DeviceKind::keyboard;
  input_.backspaces += key == SDL_SCANCODE_BACKSPACE ? 1 : 0;
  if (event.repeat != 0) return;
  if (input_.key.empty()) input_.key = name_of_key(key);
  input_.accept |= key == SDL_SCANCODE_RETURN || key == SDL_SCANCODE_KP_ENTER;
  input_.cancel |= key == SDL_SCANCODE_ESCAPE;
  input_.erase |= key == SDL_SCANCODE_DELETE;
  input_.tab += (key == SDL_SCANCODE_PAGEDOWN) - (key == SDL_SCANCODE_PAGEUP);
  if (event.keysym.sym == SDLK_v && (event.keysym.mod & (KMOD_CTRL | KMOD_GUI)) != 0) {
    input_.typed += std::unique_ptr<char, void (*)(void*)>{SDL_GetClipboardText(), SDL_free}.get();
  }
}

void MenuWatch::note_pad_button(int button) {
  input_.device = DeviceKind::pad;
  if (input_.pad_button.empty()) input_.pad_button = name_of_pad_button(button);
  input_.accept |= button == SDL_CONTROLLER_BUTTON_A;
  input_.cancel |= button == SDL_CONTROLLER_BUTTON_B;
  input_.erase |= button == SDL_CONTROLLER_BUTTON_X;
  input_.tab += (button == SDL_CONTROLLER_BUTTON_RIGHTSHOULDER) - (button == SDL_CONTROLLER_BUTTON_LEFTSHOULDER);
}

void MenuWatch::note_direction(const Hardware& hardware) {
  const Keys& keys = hardware.keys;
  Vec2 way =
      direction_of(keys[SDL_SCANCODE_UP], keys[SDL_SCANCODE_LEFT], keys[SDL_SCANCODE_DOWN], keys[SDL_SCANCODE_RIGHT]);
  const bool is_by_keys = way != Vec2{};
  for (const Pad& pad : hardware.pads) way += pad.tilt(Stick::dpad, 0) + pad.tilt(Stick::left, 0);
  // A stick lets go later than it takes hold, so that one held near the point does not flutter.
  const float least = direction_ == Int2{} ? 0.6F : 0.4F;
  const bool is_sideways = math::abs(way.x) > math::abs(way.y);
  const Int2 direction = length(way) < least ? Int2{}
                         : is_sideways       ? Int2{way.x < 0 ? -1 : 1, 0}
                                             : Int2{0, way.y < 0 ? -1 : 1};
  if (std::exchange(direction_, direction) == direction || direction == Int2{}) return;
  input_.move = direction;
  input_.device = is_by_keys ? DeviceKind::keyboard : DeviceKind::pad;
  seconds_to_repeat_ = first_repeat_seconds;
}

MenuInput MenuWatch::take(float seconds) {
  if (input_.move == Int2{}) seconds_to_repeat_ -= seconds;
  if (input_.move == Int2{} && seconds_to_repeat_ <= 0) {
    input_.move = direction_;
    seconds_to_repeat_ = repeat_seconds;
  }
  return input_;
}

}  // namespace orrery::detail
