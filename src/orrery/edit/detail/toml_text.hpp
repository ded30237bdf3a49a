#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "orrery/edit/field_path.hpp"

// Where each value of a TOML file lies in its text, and how new ones are spelt.

namespace orrery::edit::toml {

using Step = FieldPath::value_type;
using Steps = std::span<const Step>;

/// What holds values.
struct Holder {
  /// The first of a file's holders is a section with no header.
  enum class Kind : std::uint8_t { section, table, list };

  Kind kind;
  FieldPath path;
  /// A section reaches from its header to the end of its last value. The rest include their brackets.
  std::size_t begin = 0, end = 0;
};

/// A key with its value, or an item of a list.
struct Entry {
  FieldPath path;
  std::size_t holder = 0;
  std::size_t begin = 0, value_begin = 0, end = 0;
};

/// Both are in the order in which they begin.
struct Places {
  std::vector<Holder> holders;
  std::vector<Entry> entries;
};

/// The text must be valid.
Places find_places(std::string_view text);
/// The first thing from here on that is no space, line end or comment.
std::size_t skip_blanks(std::string_view text, std::size_t at);

/// Dotted, and without the places in lists.
std::string key_literal(Steps path);
/// On one line. It takes after the `old` literal in its quotes, and in whether a whole number has a point.
std::string literal(const Value& value, std::string_view old = {});

}  // namespace orrery::edit::toml
