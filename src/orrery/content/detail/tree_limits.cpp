#include "orrery/content/detail/tree_limits.hpp"

#include <algorithm>

namespace orrery::content {

TreeLimits::TreeLimits(Name file)
    : file_(file),
      values_(file, limits::values, concat("the file holds more than ", limits::values, " values; split it")) {}

void TreeLimits::add_values(std::int64_t count, std::size_t depth, int line) {
  values_.spend(count, line);
  if (depth > limits::nesting) {
    refuse(file_, line, concat("the file is nested more than ", limits::nesting, " deep; flatten its groups"));
  }
}

int LineCounter::line_at(std::size_t offset) {
  offset = std::clamp(offset, counted_, text_.size());
  line_ += static_cast<int>(std::count(text_.begin() + counted_, text_.begin() + offset, '\n'));
  counted_ = offset;
  return line_;
}

}  // namespace orrery::content
