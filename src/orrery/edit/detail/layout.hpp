#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "orrery/edit/splice.hpp"

// Indents and lines, for text that is to look like its neighbours.

namespace orrery::edit {

/// A place for new items of a list.
struct Slot {
  std::size_t at = 0, count = 0;
  std::string before, after;  ///< What must come around them.
  std::string line_start;     ///< A line end and an indent, which leads each of their lines but the first.

  Splice filled(std::string_view items) const { return {at, count, before + std::string{items} + after}; }
};

inline std::size_t offset_in(std::string_view text, std::string_view part) {
  return static_cast<std::size_t>(part.data() - text.data());
}

/// The indent of what starts at this offset, unless something else comes before it on its line.
std::optional<std::string_view> lone_indent(std::string_view text, std::size_t offset);
/// That of the first line that has one, or else two spaces.
std::string_view indent_step(std::string_view text);
/// With `start`, a line end and an indent, in place of each "\n".
std::string with_line_starts(std::string_view lines, std::string_view start);
/// With "\n" for each line end, and no `indent` after it.
std::string without_indent(std::string_view lines, std::string_view indent);

}  // namespace orrery::edit
