#pragma once

#include <functional>
#include <memory>

#include "orrery/platform/window.hpp"
#include "orrery/scene/image.hpp"

namespace orrery::editor {

/// Dear ImGui in a window, with the editor's look. There may be one at a time.
class Gui {
 public:
  explicit Gui(Window& window);
  ~Gui();

  /// Call it after the devices are polled.
  void begin_frame(float seconds);
  /// Follow it with `Window::present`.
  void end_frame();
  Image screenshot() const;
  bool draws_pixels = true;  ///< Otherwise frames are only laid out, and the window keeps what it has.

  /// Turn it off for as long as no frames are drawn.
  void listen(bool is_on);
  bool has_waiting_input() const;

  /// Ends whatever is being typed or dragged, as if the user had.
  static void let_go();
  /// The widget that is being typed in or dragged, or 0.
  static unsigned active_widget();
  /// Says that the active widget hands on each key as it comes, so that `let_go` need not end it.
  static void spare_active_widget();
  /// Whether a menu, a list or a question is open over what is being drawn.
  static bool is_under_popup();
  /// Runs code that fills the current child window. If that throws, it ends what was left begun, and returns why.
  static std::string guarded(const std::function<void()>& draw);

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace orrery::editor
