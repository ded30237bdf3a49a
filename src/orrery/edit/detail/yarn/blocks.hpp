#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "orrery/edit/detail/yarn/line.hpp"

// A node's lines in their blocks. Written out again, they are the same bytes. Unlike the engine's own reader, this
// keeps the lines that have mistakes.
namespace orrery::edit::yarn_text {

struct Line {
  int number = 0;
  std::size_t at = 0;  ///< In the file.
  std::string indent, text, end;
};

/// A line that says something, with the blank lines and comments above it.
struct Entry : Line, ReadLine {
  std::vector<Line> above;
};

struct Block {
  Entry entry;  ///< A group has only the kind of its step.
  std::vector<Block> body;
  std::optional<Entry> closing;
  bool is_marked = false;   ///< To be found again after an edit.
  bool is_leaving = false;  ///< A copy of it has been put elsewhere.
};

/// Past a byte order mark.
std::vector<Line> lines_of(std::string_view text);
/// Lines after the last that says something are left out.
std::vector<Block> nest(std::span<const Line> lines);
/// It changes an indent, or adds or drops a blank line, only where the engine would otherwise nest them in another way.
std::string write(const std::vector<Block>& blocks, std::string_view line_end, std::string_view indent_step);

}  // namespace orrery::edit::yarn_text
