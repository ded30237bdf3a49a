#pragma once

#include "orrery/content/detail/report.hpp"

namespace orrery::content {

/// Holds a parser to the limits on size and depth.
class TreeLimits {
 public:
  explicit TreeLimits(Name file);
  void add_values(std::int64_t count, std::size_t depth, int line);

 private:
  Name file_;
  Budget values_;
};

/// Finds the lines of places in a text, which are asked for in rising order.
class LineCounter {
 public:
  explicit LineCounter(std::string_view text) : text_(text) {}
  int line_at(std::size_t offset);

 private:
  std::string_view text_;
  std::size_t counted_ = 0;
  int line_ = 1;
};

}  // namespace orrery::content
