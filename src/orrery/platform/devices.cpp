#include "orrery/platform/devices.hpp"

#include <algorithm>

#include "orrery/platform/coarsen.hpp"
#include "orrery/platform/detail/latch.hpp"
#include "orrery/platform/detail/menu_watch.hpp"
#include "orrery/platform/detail/seating.hpp"

namespace orrery {
namespace {

using detail::Finger;
using detail::Pad;

constexpr float longest_rumble_seconds = 60;

unsigned bit_of(EngineKey key) { return 1U << static_cast<unsigned>(key); }

struct EngineBinding {
  EngineKey key;
  SDL_Scancode scancode;
  SDL_GameControllerButton button = SDL_CONTROLLER_BUTTON_INVALID;
};

constexpr auto engine_bindings = std::to_array<EngineBinding>({
    {EngineKey::menu, SDL_SCANCODE_ESCAPE, SDL_CONTROLLER_BUTTON_START},
    {EngineKey::fullscreen, SDL_SCANCODE_F11},
    {EngineKey::screenshot, SDL_SCANCODE_F12},
    {EngineKey::rewind, SDL_SCANCODE_BACKSPACE, SDL_CONTROLLER_BUTTON_LEFTSHOULDER},
    {EngineKey::rewind, SDL_SCANCODE_R},
    {EngineKey::quick_save, SDL_SCANCODE_F5},
    {EngineKey::quick_load, SDL_SCANCODE_F9},
    {EngineKey::slots, SDL_SCANCODE_F8},
    {EngineKey::physics, SDL_SCANCODE_F3},
    {EngineKey::network, SDL_SCANCODE_F4},
    {EngineKey::editor, SDL_SCANCODE_F1},
    {EngineKey::pause_match, SDL_SCANCODE_P},
    {EngineKey::pause_match, SDL_SCANCODE_PAUSE},
    {EngineKey::cancel, SDL_SCANCODE_ESCAPE, SDL_CONTROLLER_BUTTON_B},
    {EngineKey::accept, SDL_SCANCODE_RETURN, SDL_CONTROLLER_BUTTON_A},
    {EngineKey::left, SDL_SCANCODE_LEFT, SDL_CONTROLLER_BUTTON_DPAD_LEFT},
    {EngineKey::right, SDL_SCANCODE_RIGHT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
    {EngineKey::up, SDL_SCANCODE_UP, SDL_CONTROLLER_BUTTON_DPAD_UP},
    {EngineKey::down, SDL_SCANCODE_DOWN, SDL_CONTROLLER_BUTTON_DPAD_DOWN},
    {EngineKey::first, SDL_SCANCODE_HOME},
    {EngineKey::last, SDL_SCANCODE_END},
    {EngineKey::pause, SDL_SCANCODE_SPACE, SDL_CONTROLLER_BUTTON_START},
    {EngineKey::step_back, SDL_SCANCODE_COMMA, SDL_CONTROLLER_BUTTON_LEFTSHOULDER},
    {EngineKey::step_forward, SDL_SCANCODE_PERIOD, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER},
});

/// Keeps SDL's gamepads running. A machine where they cannot start has none.
class PadSystem {
 public:
  PadSystem() : started_(SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0) {}
  PadSystem(const PadSystem&) = delete;
  ~PadSystem() {
    if (started_) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
  }

 private:
  bool started_;
};

}  // namespace

struct Devices::State {
  const Window& window;
  detail::Bindings bindings;
  detail::Seating seating;
  PadSystem pad_system{};
  detail::Hardware hardware{};
  std::vector<detail::Latch> latches{};
  detail::MenuWatch menu{};
  /// Sets of engine keys: those that are down, and during this poll, those that went down.
  unsigned down = 0, went_down = 0;
  bool is_in_menu = false;
  Vec2 last_pointer{};  ///< As `take` gave it.

  void handle(const SDL_Event& event) {
    hardware.apply(event);
    if (event.type == SDL_QUIT) went_down |= bit_of(EngineKey::close);
    const std::uint32_t seated = seating.taken();
    if (!is_in_menu) watch_for_players(event);
    if (seating.taken() > seated) down |= bit_of(EngineKey::menu);  // So that this Start opens no menu.
    menu.note(event, hardware);
    refresh();
  }

  void refresh() {
    const unsigned now = engine_keys();
    went_down |= now & ~std::exchange(down, now);
    seating.update(hardware.pads);
    latches.resize(seating.taken());
    for (std::uint32_t seat = 0; seat < seating.taken(); ++seat) latches[seat].update(frame_of(seat), is_in_menu);
  }

  void watch_for_players(const SDL_Event& event) {
    constexpr int firm_tilt = SDL_JOYSTICK_AXIS_MAX / 2;
    if (event.type == SDL_KEYDOWN && event.key.repeat == 0) {
      if ((hardware.keys & bindings.keys).any()) seating.note_keyboard_use();
      if (event.key.keysym.scancode == SDL_SCANCODE_F2 && !bindings.keys[SDL_SCANCODE_F2]) seating.join_by_keyboard();
    } else if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_FINGERDOWN) {
      seating.note_keyboard_use();
    } else if (event.type == SDL_CONTROLLERAXISMOTION && math::abs<int>(event.caxis.value) > firm_tilt) {
      seating.note_use(event.caxis.which);
    } else if (event.type == SDL_CONTROLLERBUTTONDOWN) {
      const int button = event.cbutton.button;
      if ((button == SDL_CONTROLLER_BUTTON_START || button == SDL_CONTROLLER_BUTTON_BACK) && !bindings.pad[button]) {
        seating.join(event.cbutton.which);
      } else {
        seating.note_use(event.cbutton.which);
      }
    }
  }

  unsigned engine_keys() const {
    const bool points = (hardware.mouse & SDL_BUTTON_LMASK) != 0 || !hardware.fingers.empty();
    unsigned keys = points ? bit_of(EngineKey::point) : 0;
    for (const EngineBinding& binding : engine_bindings) {
      const bool yields = binding.key < EngineKey::close;
      const auto has_button = [&](const Pad& pad) {
        return pad.buttons[binding.button] && !(yields && bindings.pad[binding.button]);
      };
      if ((hardware.keys[binding.scancode] && !(yields && bindings.keys[binding.scancode])) ||
          (binding.button != SDL_CONTROLLER_BUTTON_INVALID && std::ranges::any_of(hardware.pads, has_button))) {
        keys |= bit_of(binding.key);
      }
    }
    return keys;
  }

  InputFrame frame_of(std::uint32_t seat) const {
    InputFrame frame;
    for (std::uint32_t slot = 0; slot < bindings.buttons.size(); ++slot)
      frame.set_button(slot, held(seat, bindings.buttons[slot]));
    for (std::uint32_t slot = 0; slot < bindings.axes.size(); ++slot)
      frame.set_axis(slot, tilt(seat, bindings.axes[slot]));
    return frame;
  }

  bool any_down(const detail::Keys& keys) const { return (hardware.keys & keys).any(); }

  bool held(std::uint32_t seat, const detail::ButtonBinding& button) const {
    for (std::size_t share = 0; share < button.shares.size(); ++share) {
      if (any_down(button.shares[share]) && seating.has_share(seat, share)) return true;
    }
    for (const Pad& pad : hardware.pads) {
      if ((pad.buttons & button.pad).any() && seating.has_pad(seat, pad.id)) return true;
    }
    const auto touches = [&button](const Finger& finger) { return finger.within(button.touch); };
    return seat == 0 && ((hardware.mouse & button.mouse) != 0 || std::ranges::any_of(hardware.fingers, touches));
  }

  Vec2 tilt(std::uint32_t seat, const detail::AxisBinding& axis) const {
    std::array<bool, 4> pushed{};
    for (std::size_t share = 0; share < axis.shares.size(); ++share) {
      if (!seating.has_share(seat, share)) continue;
      for (std::size_t way = 0; way < pushed.size(); ++way) pushed[way] |= any_down(axis.shares[share][way]);
    }
    Vec2 sum = detail::direction_of(pushed[0], pushed[1], pushed[2], pushed[3]);
    for (const Pad& pad : hardware.pads) {
      if (!seating.has_pad(seat, pad.id)) continue;
      for (const detail::Stick stick : axis.sticks) sum += pad.tilt(stick, axis.dead_zone);
    }
    for (const Finger& finger : hardware.fingers) {
      if (seat == 0 && finger.within(axis.touch)) sum += hardware.tilt(finger, axis.dead_zone);
    }
    return sum;
  }
};

Errors check_bindings(const Controls& controls) { return detail::bind(controls).errors(); }

bool share_a_key(std::string_view a, std::string_view b) {
  return (detail::keys_named(a) & detail::keys_named(b)).any();
}

Result<Devices> Devices::open(const Window& window, const Controls& controls, Seats seats) {
  const Result<detail::Bindings> bindings = detail::bind(controls);
  if (!bindings) return bindings.errors();
  // Off screen, the window never has the focus that SDL would wait for.
  SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, window.has_display() ? "0" : "1");
  // NOLINTNEXTLINE(modernize-make-unique): that cannot pass braces on.
  std::unique_ptr<State> state{new State{window, *bindings, {seats, bindings->shares.size()}}};
  for (int device = 0; device < SDL_NumJoysticks(); ++device) state->hardware.open_pad(device);
  state->refresh();
  return Devices{std::move(state)};
}

Devices::Devices(std::unique_ptr<State> state) : state_(std::move(state)) {}
Devices::Devices(Devices&&) noexcept = default;
Devices::~Devices() = default;

void Devices::poll() {
  state_->went_down = 0;
  state_->menu.begin_poll();
  state_->hardware.window_size = upper_of(to_vec2(state_->window.size()), {1, 1});
  state_->hardware.pixel_density = state_->window.pixel_density();
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) state_->handle(event);
}

std::uint32_t Devices::seats_taken() const { return state_->seating.taken(); }

void Devices::reseat(Seats seats) {
  state_->seating = {seats, state_->bindings.shares.size()};
  state_->latches.clear();
  state_->refresh();
}

InputFrame Devices::take(std::uint32_t seat, Delegate<Vec2(Vec2 pixel)> to_world) {
  require(seat < seats_taken(), "Devices::take: no one has that seat");
  InputFrame frame = state_->latches[seat].take();
  coarsen_axes(frame);
  if (seat != 0) return frame;
  frame.pointer = state_->last_pointer;
  if (state_->is_in_menu) return frame;
  const Vec2 pixel = state_->hardware.pointer, point = to_world ? to_world(pixel) : pixel;
  frame.pointer = state_->last_pointer =
      coarse_pointer(point, to_world ? distance(point, to_world(pixel + Vec2{16, 0})) / 16 : 1);
  return frame;
}

void Devices::forget_presses() {
  for (detail::Latch& latch : state_->latches) latch.forget();
}

bool Devices::pressed(EngineKey key) const { return (state_->went_down & bit_of(key)) != 0; }
bool Devices::held(EngineKey key) const { return ((state_->down | state_->went_down) & bit_of(key)) != 0; }

MenuInput Devices::menu_input(float seconds) { return state_->menu.take(seconds); }

void Devices::set_in_menu(bool is_in_menu) {
  if (std::exchange(state_->is_in_menu, is_in_menu) == is_in_menu) return;
  state_->refresh();
  forget_presses();
}

void Devices::set_typing(bool is_typing) {
  if (is_typing != (SDL_IsTextInputActive() == SDL_TRUE)) is_typing ? SDL_StartTextInput() : SDL_StopTextInput();
}

Errors Devices::rebind(const Controls& controls) {
  Result<detail::Bindings> bindings = detail::bind(controls);
  if (!bindings) return bindings.errors();
  // Those who are seated keep their shares of the keyboard.
  (*bindings).shares.resize(math::max(bindings->shares.size(), state_->bindings.shares.size()));
  state_->bindings = *std::move(bindings);
  state_->refresh();
  return {};
}

Vec2 Devices::pointer() const { return state_->hardware.pointer; }

void Devices::rumble(std::uint32_t seat, float strength, float seconds) {
  const auto motor = static_cast<Uint16>(math::to_int(math::clamp(strength, 0.0F, 1.0F) * UINT16_MAX));
  // SDL takes a time of 0 for no end.
  const int milliseconds = math::max(math::to_int(math::min(seconds, longest_rumble_seconds) * 1000), 1);
  for (const Pad& pad : state_->hardware.pads) {
    if (seat < seats_taken() && state_->seating.has_pad(seat, pad.id)) {
      SDL_GameControllerRumble(pad.controller.get(), motor, motor, milliseconds);
    }
  }
}

}  // namespace orrery
