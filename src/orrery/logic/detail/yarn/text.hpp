#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "orrery/core/ascii.hpp"
#include "orrery/logic/detail/reader.hpp"

// Small steps that the readers of scripts, markup and translations share.
namespace orrery::yarn {

using ascii::is_digit;
using script::excerpt;
using script::Slip;

/// What a backslash may go before in a line's wording.
inline constexpr std::string_view escaped_in_markup = "[]:{}\\\"%";

inline bool is_blank(char c) { return c == ' ' || c == '\t'; }
inline bool is_name_character(char c) { return ascii::is_letter_or_digit(c) || c == '_' || (c & 0x80) != 0; }

inline void skip_blanks(std::string_view& text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
}
inline std::string_view trimmed(std::string_view text) {
  skip_blanks(text);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

inline bool starts_with_any(std::string_view text, std::string_view characters) {
  return !text.empty() && characters.find(text.front()) != characters.npos;
}

/// Takes `start` off the text, if the text has it.
inline bool take(std::string_view& text, std::string_view start) {
  if (!text.starts_with(start)) return false;
  text.remove_prefix(start.size());
  return true;
}
template <class Test>
std::string_view take_while(std::string_view& text, Test test) {
  std::size_t length = 0;
  while (length < text.size() && test(text[length])) ++length;
  const std::string_view taken = text.substr(0, length);
  text.remove_prefix(length);
  return taken;
}
/// Empty if the text does not start with one.
inline std::string_view take_name(std::string_view& text) {
  return text.empty() || is_digit(text.front()) ? std::string_view{} : take_while(text, is_name_character);
}
inline bool is_name(std::string_view text) { return !take_name(text).empty() && text.empty(); }

inline constexpr std::string_view no_break_space = "\xC2\xA0";
/// With spaces for the no-break spaces that pasting leaves between the words of a marker or a command.
std::string with_plain_blanks(std::string_view line);

/// Eight hexadecimal digits of a hash.
std::string short_hash(std::uint64_t hash);
/// Names the first line that is not UTF-8, if there is one.
std::optional<Error> encoding_error(std::string_view text, std::string_view file);

/// "; did you mean X?", among the keys of a map.
template <class Map>
std::string nearest_key(std::string_view given, const Map& map) {
  std::vector<std::string_view> keys;
  keys.reserve(map.size());
  for (const auto& entry : map) keys.emplace_back(entry.first);
  return did_you_mean(given, keys);
}

}  // namespace orrery::yarn
