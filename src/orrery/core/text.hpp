#pragma once

#include <string>
#include <string_view>

#include "orrery/core/list.hpp"

namespace orrery {

/// UTF-8 text that components may hold. It copies by value.
class Text {
 public:
  Text() = default;
  Text(std::string_view text) { bytes_.append(text); }
  Text(const char* text) : Text(std::string_view{text}) {}
  Text(const std::string& text) : Text(std::string_view{text}) {}

  std::string_view view() const { return {bytes_.data(), bytes_.size()}; }
  operator std::string_view() const { return view(); }
  /// In bytes.
  std::size_t size() const { return bytes_.size(); }
  bool empty() const { return bytes_.empty(); }

  /// Takes a copy, so a text can be added to itself.
  Text& operator+=(Text more) {  // NOLINT(performance-unnecessary-value-param)
    bytes_.append(more.view());
    return *this;
  }

  friend bool operator==(const Text& a, const Text& b) { return a.view() == b.view(); }

 private:
  List<char> bytes_;
};

}  // namespace orrery
