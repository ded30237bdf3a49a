#pragma once

#include <span>
#include <string_view>

#include "orrery/core/name.hpp"
#include "orrery/core/value.hpp"

namespace orrery::content {

/// How a format's bulk is kept from becoming one Value a number.
struct JsonForm {
  /// A list under one of these keys must hold whole numbers, and becomes text such as "1,2,3,". Users' own values,
  /// which lie under a key called "value", are left alone.
  std::span<const std::string_view> packed;
  std::string_view packed_are = "whole numbers";  ///< For messages.
  /// A list under one of these keys is left out.
  std::span<const std::string_view> skipped;
};

/// It throws a Refusal.
Value parse_json(std::string_view text, Name file, const JsonForm& form = {});

}  // namespace orrery::content
