#pragma once

#include "orrery/edit/detail/yarn/blocks.hpp"
#include "orrery/edit/yarn_file.hpp"

namespace orrery::edit {

struct YarnFile::State {
  /// Where a node lies, by indexes into `lines`.
  struct Extent {
    std::size_t first = 0;
    std::size_t body = 0;      ///< After its `---`.
    std::size_t body_end = 0;  ///< After its last step.
    std::size_t end = 0;       ///< After its `===`.
    bool is_closed = false;
  };

  /// Of a line's start, or of the text's end.
  std::size_t offset_of(std::size_t line) const { return line < lines.size() ? lines[line].at : text.size(); }
  Error at_line(int line) const { return {.file = std::string{file.view()}, .line = line}; }
  /// What leads to the node as `edit` leaves its blocks, and the row of the block that it marks. It may throw a Slip,
  /// and may give text to go after the last step.
  template <class Change>
  Result<Edit> edited(std::size_t node, int line, Change edit) const;

  std::string_view text;
  Name file;
  std::string line_end, indent_step;
  std::vector<yarn_text::Line> lines;
  std::vector<Node> nodes;
  std::vector<Extent> extents;
};

}  // namespace orrery::edit
