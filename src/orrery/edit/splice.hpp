#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

// Every edit is a change to the bytes of a user's file, so whatever it does not reach stays as it was.

namespace orrery::edit {

/// Puts `text` in place of `count` bytes.
struct Splice {
  std::size_t at = 0, count = 0;
  std::string text;
};

/// One edit. Its places are all in the text as it was before, in any order, and must not overlap. Insertions at one
/// place keep their order.
using Splices = std::vector<Splice>;

/// A Fault if they overlap or reach past the end. `undo` gets those that lead back.
std::string spliced(std::string_view text, const Splices& splices, Splices* undo = nullptr);
/// One that covers just what lies between their common start and their common end; none if they are equal.
Splices difference(std::string_view before, std::string_view after);

/// "\r\n" if its first line ends so, and otherwise "\n".
std::string_view line_end_of(std::string_view text);
/// Lines count from 1.
int line_at(std::string_view text, std::size_t offset);
/// The offset at which the line of this one starts.
std::size_t line_start(std::string_view text, std::size_t offset);
/// The spaces and tabs with which that line starts.
std::string_view indent_at(std::string_view text, std::size_t offset);

}  // namespace orrery::edit
