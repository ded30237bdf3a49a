#include "orrery/editor/detail/window_input.hpp"

#include <SDL.h>

#include <algorithm>

#include "orrery/editor/detail/back_ends.hpp"

namespace orrery::editor {
namespace {

// There is one Dear ImGui context, and so one of each of these.
std::vector<SDL_Keysym> keys_pressed;
bool space_is_held = false;

bool is_button(const SDL_Event& event) { return event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP; }
bool is_key(const SDL_Event& event) { return event.type == SDL_KEYDOWN || event.type == SDL_KEYUP; }
bool is_for_gui(const SDL_Event& event) {
  return is_button(event) || is_key(event) || event.type == SDL_MOUSEMOTION || event.type == SDL_MOUSEWHEEL ||
         event.type == SDL_TEXTINPUT || event.type == SDL_WINDOWEVENT;
}

bool hides(const SDL_Event& later, const SDL_Event& earlier) {
  if (is_button(earlier)) return true;
  if (earlier.type == SDL_MOUSEMOTION) return is_button(later) || later.type == SDL_MOUSEWHEEL;
  if (earlier.type == SDL_KEYDOWN || earlier.type == SDL_TEXTINPUT) return is_key(later) || is_button(later);
  return earlier.type == SDL_KEYUP && later.type == SDL_KEYDOWN &&
         later.key.keysym.scancode == earlier.key.keysym.scancode;
}

int overhear(void* waiting, SDL_Event* event) {
  if (is_for_gui(*event)) static_cast<std::deque<SDL_Event>*>(waiting)->push_back(*event);
  return 1;
}

}  // namespace

WindowInput::WindowInput() { SDL_AddEventWatch(overhear, &waiting_); }
WindowInput::~WindowInput() { SDL_DelEventWatch(overhear, &waiting_); }

const std::vector<SDL_Keysym>& WindowInput::pressed_keys() { return keys_pressed; }
bool WindowInput::is_space_held() { return space_is_held; }

void WindowInput::listen(bool is_on) {
  if (std::exchange(is_on_, is_on) == is_on) return;
  is_on ? SDL_AddEventWatch(overhear, &waiting_) : SDL_DelEventWatch(overhear, &waiting_);
  waiting_.clear();
  buttons_ = modifiers_ = 0;
  space_is_held = false;
  ImGui::GetIO().ClearInputKeys();
}

void WindowInput::note(const SDL_Event& event) {
  if (event.type == SDL_MOUSEMOTION) mouse_ = to_vec2({event.motion.x, event.motion.y});
  if (is_button(event)) {
    const unsigned bit = SDL_BUTTON(event.button.button);
    buttons_ = event.type == SDL_MOUSEBUTTONDOWN ? buttons_ | bit : buttons_ & ~bit;
    mouse_ = to_vec2({event.button.x, event.button.y});
  }
  if (is_key(event)) modifiers_ = event.key.keysym.mod;
  if (is_key(event) && event.key.keysym.sym == SDLK_SPACE) space_is_held = event.type == SDL_KEYDOWN;
  if (event.type == SDL_KEYDOWN) keys_pressed.push_back(event.key.keysym);
}

void WindowInput::begin_frame() {
  keys_pressed.clear();
  std::vector<SDL_Event> taken;
  const auto is_hidden = [this](const SDL_Event& earlier) { return hides(waiting_.front(), earlier); };
  for (; !waiting_.empty() && std::ranges::none_of(taken, is_hidden); waiting_.pop_front()) {
    note(taken.emplace_back(waiting_.front()));
    ImGui_ImplSDL2_ProcessEvent(&taken.back());
  }
  ImGui_ImplSDL2_NewFrame();
#if IMGUI_VERSION_NUM < 18700
  // That back end asks SDL for the present state, which may be ahead of these events.
  ImGuiIO& io = ImGui::GetIO();
  io.MousePos = {mouse_.x, mouse_.y};
  io.MouseDown[0] = (buttons_ & SDL_BUTTON_LMASK) != 0;
  io.MouseDown[1] = (buttons_ & SDL_BUTTON_RMASK) != 0;
  io.MouseDown[2] = (buttons_ & SDL_BUTTON_MMASK) != 0;
  io.KeyCtrl = (modifiers_ & KMOD_CTRL) != 0;
  io.KeyShift = (modifiers_ & KMOD_SHIFT) != 0;
  io.KeyAlt = (modifiers_ & KMOD_ALT) != 0;
#endif
}

}  // namespace orrery::editor
