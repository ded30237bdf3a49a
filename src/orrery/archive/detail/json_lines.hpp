#pragma once

#include <ostream>
#include <string>
#include <utility>

namespace orrery::archive {

/// A list in a JSON object, with an item on each line, each written as soon as it is made.
class JsonLines {
 public:
  JsonLines(std::ostream& out, std::string_view key) : out_(out) { out << "  \"" << key << "\": ["; }
  void add(std::string_view item) { out_ << (std::exchange(is_empty_, false) ? "\n    " : ",\n    ") << item; }
  void end(bool is_last = false) { out_ << (is_empty_ ? "]" : "\n  ]") << (is_last ? "\n" : ",\n"); }

 private:
  std::ostream& out_;
  bool is_empty_ = true;
};

/// Sixteen lower-case digits, as checksums are shown.
inline std::string hex_of(std::uint64_t number) {
  std::string digits(16, '0');
  for (std::size_t i = digits.size(); i-- > 0; number >>= 4) digits[i] = "0123456789abcdef"[number % 16];
  return digits;
}

}  // namespace orrery::archive
