#include "orrery/edit/detail/literals.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include "orrery/core/message.hpp"

namespace orrery::edit {

std::string number_literal(double number) {
  const double size = std::abs(number);
  const auto format =
      size == 0 || (size >= 1e-5 && size < 1e15) ? std::chars_format::fixed : std::chars_format::scientific;
  const bool is_float = size < 1e38 && static_cast<float>(number) == number;
  std::array<char, 64> digits{};
  char *const first = digits.data(), *const last = first + digits.size();
  return {first, is_float ? std::to_chars(first, last, static_cast<float>(number), format).ptr
                          : std::to_chars(first, last, number, format).ptr};
}

std::string string_literal(std::string_view plain) {
  constexpr std::string_view special = "\"\\\n\r\t", letters = "\"\\nrt", hex = "0123456789abcdef";
  std::string result = "\"";
  for (const char c : plain) {
    const auto byte = static_cast<unsigned char>(c);
    if (const std::size_t which = special.find(c); which != special.npos) {
      result += concat('\\', letters[which]);
    } else if (byte < ' ' || byte == 0x7F) {
      result += concat("\\u00", hex[byte / 16], hex[byte % 16]);
    } else {
      result += c;
    }
  }
  return result + '"';
}

}  // namespace orrery::edit
