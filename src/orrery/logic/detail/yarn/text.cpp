#include "orrery/logic/detail/yarn/text.hpp"

#include <bit>

#include "orrery/core/ascii.hpp"
#include "orrery/core/hash.hpp"

namespace orrery::yarn {

std::string with_plain_blanks(std::string_view line) {
  std::string plain;
  bool is_inside = false, is_quoted = false;
  while (!line.empty()) {
    if (is_inside && !is_quoted && take(line, no_break_space)) {
      plain += ' ';
      continue;
    }
    if (is_inside && line.starts_with('"')) is_quoted = !is_quoted;
    if (!is_quoted && (line.starts_with('[') || line.starts_with("<<"))) is_inside = true;
    if (!is_quoted && (line.starts_with(']') || line.starts_with(">>"))) is_inside = false;
    const std::string_view next = line.substr(0, line.starts_with('\\') ? 2 : 1);
    plain += next;
    line.remove_prefix(next.size());
  }
  return plain;
}

std::string short_hash(std::uint64_t hash) {
  std::string digits;
  for (int shift = 28; shift >= 0; shift -= 4) digits += "0123456789abcdef"[mix(hash) >> shift & 15];
  return digits;
}

std::optional<Error> encoding_error(std::string_view text, std::string_view file) {
  int line = 1, owed = 0;
  const auto error = [&] {
    return Error{.file = std::string{file}, .line = line, .message = "this is not UTF-8; save the file as UTF-8"};
  };
  for (const char c : text) {
    const int ones = std::countl_one(static_cast<unsigned char>(c));
    if (c == 0 || ones > 4 || (ones == 1) != (owed > 0)) return error();
    owed = ones > 1 ? ones - 1 : owed - ones;
    line += c == '\n' ? 1 : 0;
  }
  return owed > 0 ? std::optional{error()} : std::nullopt;
}

}  // namespace orrery::yarn
