#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

#include "orrery/core/hash.hpp"

namespace orrery {

/// A string that copies and compares as one integer: the hash of its text, which is equal in every process.
/// The text is kept for the life of the program, so use Text for strings that players or a loop make up.
class Name {
 public:
  constexpr Name() = default;
  Name(std::string_view text) : hash_(hash_text(text)) { remember(hash_, text); }
  Name(const char* text) : Name(std::string_view{text}) {}
  Name(const std::string& text) : Name(std::string_view{text}) {}

  /// Whether the program has made a Name of that text. Asking keeps nothing, so it is safe for strangers' text.
  static bool is_known(std::string_view text);

  std::string_view view() const;
  constexpr std::uint64_t hash() const { return hash_; }
  constexpr bool empty() const { return hash_ == 0; }

  /// The order is the same everywhere, but not alphabetical.
  friend constexpr auto operator<=>(Name, Name) = default;

 private:
  static void remember(std::uint64_t hash, std::string_view text);

  std::uint64_t hash_ = 0;
};

}  // namespace orrery

template <>
struct std::hash<orrery::Name> {
  std::size_t operator()(orrery::Name name) const noexcept { return static_cast<std::size_t>(name.hash()); }
};
