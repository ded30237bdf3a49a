#pragma once

#include "orrery/content/detail/aseprite/timing.hpp"
#include "orrery/content/detail/library.hpp"

namespace orrery::content::aseprite {

/// Content: the JSON that Aseprite writes beside an exported sheet.
struct Export {
  struct Frame {
    IntBox area;     ///< In the image.
    bool is_turned;  ///< A quarter turn clockwise.
    Int2 offset;     ///< What was trimmed from the left and the top.
    Int2 size;       ///< Before it was trimmed.

    bool is_whole() const { return !is_turned && offset == Int2{} && size == area.size(); }
  };

  Name image;
  std::vector<Frame> frames;
  Timing timing;
};

/// It throws a Refusal.
Export load_export(const Content& content, Name file);
/// A frame as it was before it was trimmed and turned. `sheet` is the export's image.
Image restore(const Export::Frame& frame, const Image& sheet);

}  // namespace orrery::content::aseprite
