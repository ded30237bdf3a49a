#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "orrery/core/error.hpp"
#include "orrery/core/name.hpp"
#include "orrery/edit/detail/layout.hpp"
#include "orrery/edit/splice.hpp"

// Where each element of an XML file lies in its text, and the splices that change one. New lines follow the indents and
// line ends around them.

namespace orrery::edit::xml {

/// It refers to the text that it was parsed from.
struct Element {
  struct Attribute {
    std::string_view name, raw;  ///< `raw` lies between the quotes, and is still escaped.
  };

  std::string_view name;
  std::size_t begin = 0, end = 0;              ///< From its `<` to just past its last `>`.
  std::size_t inner_begin = 0, inner_end = 0;  ///< Between its tags. Both are `end` if it closes itself.
  std::vector<Attribute> attributes;
  std::vector<Element> children;

  /// Null if it has none of that name.
  const Attribute* find(std::string_view wanted) const;
  /// Unescaped.
  std::optional<std::string> attribute(std::string_view wanted) const;
  /// The first of that name, or null.
  const Element* child(std::string_view wanted) const;
};

/// The root. Text that is nested more than 256 deep is refused.
Result<Element> parse(std::string_view text, Name file);
/// Fit to stand between either kind of quotes, or between tags.
std::string escaped(std::string_view plain);
/// An attribute's value, with its double quotes. Both leave out the control characters that XML cannot hold.
std::string in_quotes(std::string_view plain);
/// Fit to stand between tags, with its lines kept.
std::string as_text(std::string_view plain, std::string_view line_end);
/// What lies between its tags, unescaped, without its children and comments.
std::string text_within(std::string_view text, const Element& element);

Splice set_attribute(std::string_view text, const Element& element, std::string_view name, std::string_view value);
Splices erase_attribute(std::string_view text, const Element& element, std::string_view name);
Splices rename(const Element& element, std::string_view name);
/// Adds markup ahead of the child with that index, or after the last. Its lines end in "\n", and its first has no
/// indent.
Splice insert_child(std::string_view text, const Element& parent, std::size_t index, std::string_view markup);
/// The place where that would go. A first child has `indent` more than its parent.
Slot slot_for_child(std::string_view text, const Element& parent, std::size_t index, std::string_view indent);
/// In place of all that lies between its tags.
Splice set_text(std::string_view text, const Element& element, std::string_view plain);
/// With its lines, if it has them to itself.
Splice erase(std::string_view text, const Element& element);
/// Its own text, as `insert_child` takes it.
std::string markup_of(std::string_view text, const Element& element);

}  // namespace orrery::edit::xml
