#pragma once

#include <hb.h>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "orrery/core/geometry.hpp"

namespace orrery::detail {

/// Text as glyphs. Lengths are in ems.
struct Layout {
  struct Glyph {
    std::uint32_t id;
    std::uint32_t line;
    Vec2 pen;  ///< From the left of the line and the top of the text.
  };

  std::vector<Glyph> glyphs;
  std::vector<float> line_widths;
  Vec2 size;
};

/// Shapes text in the built-in font, and breaks it into lines. It remembers recent layouts.
class Typesetter {
 public:
  Typesetter();

  /// The result lasts until the next call. A `wrap_width` of 0 breaks only at newlines.
  const Layout& lay_out(std::string_view utf8, float wrap_width);

 private:
  struct Remembered {
    std::string text;
    float wrap_width = 0;
    Layout layout;
  };

  /// Characters of one script and direction.
  struct Run {
    std::size_t first, end;
    hb_script_t script;
    bool leftward;
  };

  void decode(std::string_view utf8);
  void add_paragraph(std::size_t first, std::size_t end, float wrap_width, Layout& layout);
  std::size_t find_break(std::size_t first, std::size_t end, float wrap_width) const;
  void add_line(std::size_t first, std::size_t end, bool leftward, Layout& layout);
  void find_runs(std::size_t first, std::size_t end, bool leftward);
  /// Calls `take(id, character, offset, advance)` for each glyph, from the left.
  template <class Function>
  void shape(const Run& run, Function take);

  std::unique_ptr<hb_font_t, void (*)(hb_font_t*)> font_;
  std::unique_ptr<hb_buffer_t, void (*)(hb_buffer_t*)> buffer_;
  float em_ = 1, ascent_ = 0, line_height_ = 0;
  std::vector<Remembered> remembered_;

  std::vector<hb_codepoint_t> characters_;
  std::vector<float> advances_;  ///< By character; 0 for one that shares the glyph of another.
  std::vector<Run> runs_;
};

}  // namespace orrery::detail
