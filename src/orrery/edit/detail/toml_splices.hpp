#pragma once

#include "orrery/edit/detail/toml_text.hpp"
#include "orrery/edit/splice.hpp"

namespace orrery::edit::toml {

/// Adds and removes the lines and items of valid TOML, in the manner of those around them.
class Splicer {
 public:
  explicit Splicer(std::string_view text) : text_(text), places_(find_places(text)) {}

  /// Null for what headers or dotted keys make, and for what is not there.
  const Entry* entry_at(Steps path) const;
  /// The path's last step is a new key of a table that is there, or the place past the end of a list that is. Only a
  /// table can follow one under a `[[header]]`.
  Splices add(Steps path, const Value& value) const;
  /// Takes out some of what is written at the path or within it; nothing once all is gone.
  Splices erase_some(Steps path) const;
  /// Has two items of a list change places. Comments go with them, unless one shares its line with another item.
  Splices exchange(Steps one, Steps other) const;

 private:
  struct Written {
    std::string_view bare, with_comments_above, comment_after;
    bool has_own_lines = false;
  };
  Written written_item(Steps path) const;
  Splices add_to(std::size_t holder, const Entry* after, const std::string& item) const;
  Splices add_line(const Holder& section, const Entry* after, const std::string& line) const;
  Splices add_section(Steps owner, const std::string& lines) const;
  Splices erase_item(const Entry& entry) const;
  Splice erase_lines(std::size_t begin, std::size_t end) const;
  /// Ahead of its "\r\n" or "\n".
  std::size_t line_end(std::size_t at) const;

  std::string_view text_;
  Places places_;
  std::string_view line_end_ = line_end_of(text_);
};

}  // namespace orrery::edit::toml
