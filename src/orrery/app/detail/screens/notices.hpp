#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "orrery/core/error.hpp"
#include "orrery/render/canvas.hpp"

namespace orrery::app {

enum class Tone : std::uint8_t { hint, good, warning, bad };

/// Short messages in a corner of the screen, which fade away.
class Notices {
 public:
  void show(std::string title, std::string detail = {}, Tone tone = Tone::good);
  /// It shows the first cause, and prints them all, unless the same notice is still up.
  void fail(std::string title, const Errors& errors);
  /// The same for the game's own files: it shows the file and line too, and always prints.
  void report(std::string title, const Errors& errors);
  void withdraw(std::string_view title);
  /// `raised` is how many units to keep clear below them.
  void draw(Canvas& canvas, float raised);

 private:
  struct Notice {
    std::string title, detail;
    Tone tone;
    float seconds_left;
  };

  std::vector<Notice> shown_;
};

}  // namespace orrery::app
