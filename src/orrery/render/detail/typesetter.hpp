#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "orrery/core/geometry.hpp"
#include "orrery/render/detail/fonts.hpp"

namespace orrery::detail {

/// Text as glyphs. Lengths are in ems.
struct Layout {
  struct Glyph {
    Font* font;
    std::uint32_t id;
    std::uint32_t line;
    Vec2 pen;  ///< From the left of the line and the top of the text.
  };

  std::vector<Glyph> glyphs;
  std::vector<float> line_widths;
  Vec2 size;
};

/// Shapes text, and breaks it into lines. It remembers recent layouts.
class Typesetter {
 public:
  Typesetter();

  /// The result lasts until the next call. A `wrap_width` of 0 breaks only at newlines.
  const Layout& lay_out(std::string_view utf8, float wrap_width, FontChain fonts);

 private:
  struct Remembered {
    std::string text;
    std::uint64_t form = 0;  ///< A hash of its width and fonts.
    Layout layout;
  };

  /// Characters of one script, direction and font.
  struct Run {
    std::size_t first, end;
    hb_script_t script;
    bool leftward;
    Font* font = nullptr;
  };

  void decode(std::string_view utf8);
  void add_paragraph(std::size_t first, std::size_t end, float wrap_width, Layout& layout);
  std::size_t find_break(std::size_t first, std::size_t end, float wrap_width) const;
  void add_line(std::size_t first, std::size_t end, bool leftward, Layout& layout);
  void find_runs(std::size_t first, std::size_t end, bool leftward);
  void split_runs_by_font();
  /// Calls `take(id, character, offset, advance)` for each glyph, from the left.
  template <class Function>
  void shape(const Run& run, Function take);

  FontChain fonts_;
  std::unique_ptr<hb_buffer_t, void (*)(hb_buffer_t*)> buffer_;
  std::vector<Remembered> remembered_;

  std::vector<hb_codepoint_t> characters_;
  std::vector<float> advances_;  ///< By character; 0 for one that shares the glyph of another.
  std::vector<Run> runs_, unsplit_runs_;
};

}  // namespace orrery::detail
