#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "orrery/core/error.hpp"
#include "orrery/core/geometry.hpp"

namespace orrery {

/// Where a window opens. One at a side is shrunk to fit its half of the display.
enum class Placement : std::uint8_t { middle, left, right };

struct WindowOptions {
  std::string title = "Orrery";
  Int2 size{1280, 720};  ///< In the desktop's units, which on a high-DPI display are larger than pixels.
  bool hidden = false;   ///< Draws off screen, and leaves the display alone.
  Placement placement = Placement::middle;
};

struct GpuInfo {
  std::string name;
  std::string version;
  std::vector<std::string> extensions;
};

/// A resizable window with an OpenGL context. Where there is no display it opens off screen, and all else works alike.
/// Only one may be open at a time, and it belongs to the thread that opened it.
class Window {
 public:
  static Result<Window> open(const WindowOptions& options = {});
  /// Whether this thread opened a Window that is still open. No other thread may draw.
  static bool is_on_this_thread();
  Window(Window&&) noexcept;
  ~Window();

  /// False off screen.
  bool has_display() const;
  /// In pixels.
  Int2 size() const;
  /// How many pixels make one of the desktop's units.
  float pixel_density() const;

  /// Shows what has been drawn. Where the driver allows, it waits for the display's next refresh.
  void present();
  /// Whether `present` was set to wait. If not, the caller must pace its frames.
  bool has_vsync() const;
  bool is_fullscreen() const;
  void toggle_fullscreen();
  /// Returns whether it could.
  bool copy_to_clipboard(const std::string& text);
  /// Empty if it holds no text.
  std::string clipboard() const;

  GpuInfo gpu() const;

 private:
  struct State;
  explicit Window(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace orrery
