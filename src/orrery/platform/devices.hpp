#pragma once

#include <cstdint>
#include <memory>

#include "orrery/core/delegate.hpp"
#include "orrery/platform/menu_input.hpp"
#include "orrery/platform/window.hpp"
#include "orrery/world/controls.hpp"
#include "orrery/world/input.hpp"

namespace orrery {

/// What the engine itself listens for.
enum class EngineKey : std::uint8_t {
  // During play. A key or button that the game binds is the game's alone.
  menu,         ///< Escape, or a pad's Start unless that seats someone.
  fullscreen,   ///< F11.
  screenshot,   ///< F12.
  rewind,       ///< Backspace, R, or a pad's left shoulder.
  quick_save,   ///< F5.
  quick_load,   ///< F9.
  slots,        ///< F8.
  physics,      ///< F3.
  network,      ///< F4.
  editor,       ///< F1.
  pause_match,  ///< P or Pause.

  // For menus and replays, while the game gets no input. These ignore its bindings.
  close,   ///< Closing the window.
  cancel,  ///< Escape, or a pad's B.
  accept,  ///< Return, or a pad's A.
  left,    ///< This and the next three: an arrow, or the direction pad.
  right,
  up,
  down,
  first,         ///< Home.
  last,          ///< End.
  pause,         ///< Space, or a pad's Start.
  step_back,     ///< The comma, or a pad's left shoulder.
  step_forward,  ///< The full stop, or a pad's right shoulder.
  point,         ///< The left mouse button, or a finger.
};

/// How many people play at this machine. Each has a seat, counted from 0.
struct Seats {
  std::uint32_t taken = 1;
  /// While fewer are taken, Start or Back on a free pad takes the next seat, and so does F2 for a free share of the
  /// keyboard.
  std::uint32_t most = 1;
};

/// Every binding that names no real key, button or stick, with the likely mend. It needs no window.
Errors check_bindings(const Controls& controls);

/// Whether two words of a Binding's `keys` name some key alike, as "shift" and "leftshift" do.
bool share_a_key(std::string_view a, std::string_view b);

/// Turns the keyboard, mouse, touch screen and gamepads into each seat's InputFrame.
///
/// A lone player has every device. Several get the keyboard's shares in order, and pads go first to those who have
/// nothing; the mouse and the touch screen stay with seat 0. Keys are named by where they lie on a US keyboard.
class Devices {
 public:
  /// Fails as `check_bindings` does. The window must outlive the result, and stay where it is.
  static Result<Devices> open(const Window& window, const Controls& controls, Seats seats = {});
  Devices(Devices&&) noexcept;
  ~Devices();

  /// Takes in all that has happened. Call it once a frame. Losing the focus releases everything.
  void poll();

  /// It grows during `poll` when someone drops in; the caller then sends a join for the new seat.
  std::uint32_t seats_taken() const;

  /// Seats so many people afresh, as when a save is loaded.
  void reseat(Seats seats);

  /// A seat's controls for one tick. A press or a release that came and went since the last call is still reported,
  /// and what undid it follows in the next. `to_world` turns a pixel of the window into world coordinates.
  /// Axes and the pointer are rounded as coarsen.hpp says.
  InputFrame take(std::uint32_t seat, Delegate<Vec2(Vec2 pixel)> to_world = {});
  /// Drops the presses that no `take` has reported. Call it in frames that run no ticks on purpose, as in a rewind.
  void forget_presses();

  /// Whether it went down during the latest `poll`.
  bool pressed(EngineKey key) const;
  /// Whether it is down now, or was at some time during the latest `poll`.
  bool held(EngineKey key) const;

  /// What any device did for a menu during the latest `poll`, which was so long after the one before. Its pointer is in
  /// the window's pixels. Call it once a frame.
  MenuInput menu_input(float seconds);
  /// While this is on, every seat holds nothing and no one drops in. A button that is down when it goes off counts
  /// only once it has been let go, so that nothing done in a menu reaches the game.
  void set_in_menu(bool is_in_menu);
  /// Text is typed only while this is on, since an input method would take keys that are meant for the game.
  void set_typing(bool is_typing);
  /// Takes other bindings for the same controls. On failure nothing changes.
  Errors rebind(const Controls& controls);

  /// Where the mouse or the latest finger is, in the window's pixels.
  Vec2 pointer() const;

  /// Shakes the seat's pads, if it has any. `strength` is from 0 to 1.
  void rumble(std::uint32_t seat, float strength, float seconds);

 private:
  struct State;
  explicit Devices(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace orrery
