#pragma once

#include <string_view>

#include "orrery/core/name.hpp"
#include "orrery/core/value.hpp"

namespace orrery {

/// A tile or a layer, as the rules know it. Names and keys match in any case of letters.
struct Surface {
  Name name;  ///< A tile's class, or a layer's name.
  const Value& properties;

  /// By its name, a boolean property, or its group in LDtk.
  bool is_called(std::string_view word) const;
  /// Null if it has no such property.
  const Value* find(std::string_view key) const;
  /// 0 if it has no such number.
  float number(std::string_view key) const;
};

/// Whether they differ only in the case of ASCII letters, and are not empty.
bool is_same_word(std::string_view a, std::string_view b);
/// 0 for what is no number. Text counts, since that is the type that editors give a new property.
float number_in(const Value& value);

}  // namespace orrery
