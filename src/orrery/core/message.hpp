#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

namespace orrery {
namespace detail {

void append_number(std::string& text, std::int64_t number);
void append_number(std::string& text, std::uint64_t number);
void append_number(std::string& text, float number);
void append_number(std::string& text, double number);

template <class T>
void append(std::string& text, const T& part) {
  if constexpr (std::is_same_v<T, bool>) {
    text += part ? "true" : "false";
  } else if constexpr (std::is_floating_point_v<T>) {
    append_number(text, part);
  } else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, char>) {
    append_number(text, static_cast<std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>>(part));
  } else if constexpr (requires { part.view(); }) {
    text += part.view();
  } else {
    text += part;
  }
}

}  // namespace detail

/// Joins strings, names and numbers. The result is the same in every locale, and floats are as short as is exact.
template <class... Parts>
std::string concat(const Parts&... parts) {
  std::string text;
  (detail::append(text, parts), ...);
  return text;
}

/// "; did you mean X?" for the choice nearest to `given`, or an empty string when none is near.
std::string did_you_mean(std::string_view given, std::span<const std::string_view> choices);

}  // namespace orrery
