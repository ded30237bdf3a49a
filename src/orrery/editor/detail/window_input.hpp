#pragma once

#include <SDL_events.h>

#include <deque>
#include <vector>

#include "orrery/core/geometry.hpp"

namespace orrery::editor {

/// Listens in on the window's events, which Devices goes on getting, and hands them to Dear ImGui. That sees only the
/// state at each frame, so an event that would hide an earlier one waits for the next frame.
class WindowInput {
 public:
  WindowInput();
  WindowInput(const WindowInput&) = delete;
  ~WindowInput();

  /// While it is off, events are passed over.
  void listen(bool is_on);
  /// Starts the platform back end's frame with those whose turn it is.
  void begin_frame();
  bool has_waiting() const { return !waiting_.empty(); }

  /// Those that went down in this frame, and their repeats.
  static const std::vector<SDL_Keysym>& pressed_keys();
  static bool is_space_held();

 private:
  void note(const SDL_Event& event);

  std::deque<SDL_Event> waiting_;
  bool is_on_ = true;
  Vec2 mouse_{-1e6F, -1e6F};
  unsigned buttons_ = 0, modifiers_ = 0;
};

}  // namespace orrery::editor
