#include "orrery/edit/detail/code_text.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <optional>
#include <utility>

#include "orrery/core/ascii.hpp"
#include "orrery/edit/level_code.hpp"

namespace orrery::edit {
namespace {

/// Crockford's base 32, which has no letters that look alike.
constexpr std::string_view code_digits = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
constexpr char code_format = '1';
constexpr std::size_t head_size = 5, sum_size = 5, longest_name = 24;

std::string label_of(std::string_view game) {
  std::string label;
  for (const char c : game) {
    if (ascii::is_letter_or_digit(c) && label.size() < longest_name) label += ascii::lower(c);
  }
  return label.empty() ? "level" : label;
}

std::string to_digits(std::size_t number, std::size_t count) {
  std::string text;
  while (count-- > 0) text += code_digits[number >> (5 * count) & 31];
  return text;
}

std::size_t to_number(std::string_view text) {
  std::size_t number = 0;
  for (const char digit : text) number = number << 5 | (code_digits.find(digit) & 31);
  return number;
}

/// The head has a check of its own, so that a slip in the length is not taken for a cut. With odd weights, any one
/// wrong digit changes it.
std::string head_of(char version, std::size_t size) {
  const std::string head = version + to_digits(size, 3);
  std::size_t check = 7;
  for (std::size_t i = 0; i < head.size(); ++i) check += (2 * i + 3) * to_number(head.substr(i, 1));
  return head + to_digits(check, 1);
}

std::string sum_of(std::string_view label, std::string_view code) {
  uLong sum = 0;
  for (const std::string_view part : {label, code})
    sum = crc32_z(sum, reinterpret_cast<const Bytef*>(part.data()), part.size());
  return to_digits(sum, sum_size);
}

/// The letters and digits of a text, without all that lies among them.
struct Letters {
  explicit Letters(std::string_view text) {
    char last = 0;
    for (const char c : text) {
      if (c == '\0') continue;  // As in UTF-16.
      const char before = std::exchange(last, c);
      if (!ascii::is_letter_or_digit(c)) continue;
      if (!ascii::is_letter_or_digit(before)) words.push_back({typed.size(), before == '-'});
      const char letter = ascii::upper(c);
      typed += ascii::lower(c);
      as_digits += letter == 'O' ? '0' : letter == 'I' || letter == 'L' ? '1' : letter;
    }
  }

  struct Word {
    std::size_t start;
    bool follows_hyphen;
  };

  std::string typed, as_digits;
  std::vector<Word> words;
};

/// How long the code says that it is, if it starts with a sound head.
std::optional<std::size_t> size_in_head(std::string_view code) {
  if (code.size() < head_size) return std::nullopt;
  const std::size_t size = to_number(code.substr(1, 3));
  const bool is_sound =
      code.starts_with(head_of(code[0], size)) && size >= head_size + sum_size && size <= longest_code;
  return is_sound ? std::optional{size} : std::nullopt;
}

/// What lies between the head and the sum, if the text starts with a whole code of that game.
std::optional<std::string_view> body_of(std::string_view label, std::string_view code) {
  const std::optional<std::size_t> size = size_in_head(code);
  if (!size || code[0] != code_format || code.size() < *size) return std::nullopt;
  const std::string_view summed = code.substr(0, *size - sum_size);
  if (!code.substr(summed.size()).starts_with(sum_of(label, summed))) return std::nullopt;
  return summed.substr(head_size);
}

/// For text that follows the game's name and is no whole code.
std::string damage_to(std::string_view code) {
  const std::optional<std::size_t> size = size_in_head(code);
  if (code.size() < head_size) return "The code is cut short. Copy all of it.";
  if (size && code[0] != code_format) return "The code is in a newer format. Update the game to open it.";
  if (!size || code.size() >= *size) return "The code has a typo: some character of it is wrong. Copy it again.";
  return concat("The code is cut short: it has ", code.size(), " of its ", *size, " characters. Copy all of it.");
}

std::string why_there_is_none(const std::string& label, const Letters& letters) {
  std::string why;
  for (std::size_t last = 0; const auto [start, follows_hyphen] : letters.words) {
    const std::size_t before = std::exchange(last, start);
    const std::string_view code = std::string_view{letters.as_digits}.substr(start);
    const std::string name = letters.typed.substr(before, start - before);
    if (name.size() <= longest_name && body_of(name, code))
      return concat("The code is for another game, called \"", name, "\".");
    // The game's name may be a word of the chat too.
    if (name == label && follows_hyphen && (why.empty() || size_in_head(code))) why = damage_to(code);
  }
  return why.empty() ? concat("There is no level code in that. One starts with \"", label, "-\".") : why;
}

}  // namespace

Result<std::string> to_code_text(std::string_view game, std::vector<bool> bits) {
  const std::size_t body_size = (bits.size() + 4) / 5, size = head_size + body_size + sum_size;
  if (size > longest_code) {
    return Error{.message = concat("The code would have ", size, " characters, and may have ", longest_code, '.')};
  }
  bits.resize(5 * body_size);
  std::string code = head_of(code_format, size);
  for (std::size_t at = 0, digit = 0; at < bits.size(); ++at) {
    digit = digit << 1 | (bits[at] ? 1 : 0);
    if (at % 5 == 4) code += code_digits[digit & 31];
  }
  const std::string label = label_of(game);
  return concat(label, '-', code, sum_of(label, code));
}

Result<std::vector<bool>> from_code_text(std::string_view game, std::string_view text) {
  if (text.size() > longest_pasted_text) return Error{.message = "That is far too long to be a level code."};
  const std::string label = label_of(game);
  const Letters letters{text};
  std::optional<std::string_view> found;
  for (const Letters::Word& word : letters.words) {
    const std::optional<std::string_view> body = body_of(label, std::string_view{letters.as_digits}.substr(word.start));
    if (body && found && body != found) return Error{.message = "That has more than one code. Copy just one."};
    if (body) found = body;
  }
  if (!found) return Error{.message = why_there_is_none(label, letters)};
  std::vector<bool> bits;
  for (const char digit : *found) {
    for (int bit = 5; bit-- > 0;) bits.push_back((code_digits.find(digit) >> bit & 1) != 0);
  }
  return bits;
}

}  // namespace orrery::edit
