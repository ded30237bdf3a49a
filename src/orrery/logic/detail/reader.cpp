#include "orrery/logic/detail/reader.hpp"

#include "orrery/core/ascii.hpp"

namespace orrery::script {
namespace {

constexpr std::string_view no_break_space = "\xC2\xA0";

/// The dashes, curly quotes and the like that word processors put in.
bool is_typographic(std::string_view text) { return text.starts_with("\xE2\x80") || text.starts_with("\xE2\x88"); }

bool continues_name(std::string_view text) {
  if (text.empty() || is_typographic(text) || text.starts_with(no_break_space)) return false;
  const auto letter = static_cast<unsigned char>(text[0]);
  return letter >= 0x80 || letter == '_' || ascii::is_letter_or_digit(text[0]);
}

}  // namespace

void limit_source(std::string_view text) {
  if (text.size() > most_source_bytes) throw Slip{concat("it is longer than ", most_source_bytes, " bytes; split it")};
}

std::string excerpt(std::string_view text) {
  std::size_t end = math::min<std::size_t>(math::min(text.size(), text.find_first_of("\r\n")), 60);
  while (end > 0 && end < text.size() && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80) --end;
  return concat('"', text.substr(0, end), end < text.size() ? "...\"" : "\"");
}

void Reader::skip(std::size_t bytes) {
  rest_.remove_prefix(bytes);
  while (!rest_.empty()) {
    const bool is_blank = std::string_view{" \t\r\n"}.find(rest_[0]) != std::string_view::npos;
    if (!is_blank && !rest_.starts_with(no_break_space)) break;
    rest_.remove_prefix(is_blank ? 1 : no_break_space.size());
  }
}

bool Reader::sees(std::string_view wanted) const {
  return rest_.starts_with(wanted) && !(continues_name(wanted) && continues_name(rest_.substr(wanted.size())));
}

bool Reader::sees_number() const {
  const std::size_t first = rest_.starts_with('.') ? 1 : 0;
  return first < rest_.size() && ascii::is_digit(rest_[first]);
}

bool Reader::take(std::string_view wanted) {
  const bool is_there = sees(wanted);
  if (is_there) skip(wanted.size());
  return is_there;
}

void Reader::expect(std::string_view wanted) {
  if (!take(wanted)) refuse(wanted);
}

std::string Reader::name(std::string_view what) {
  std::size_t end = 0;
  while (continues_name(rest_.substr(end))) ++end;
  if (end == 0 || ascii::is_digit(rest_[0])) refuse(what);
  std::string text{rest_.substr(0, end)};
  skip(end);
  return text;
}

double Reader::number(bool has_unit) {
  if (!sees_number()) refuse("a number");
  const auto continues = [&](std::size_t at) {
    const bool digit_follows = at + 1 < rest_.size() && ascii::is_digit(rest_[at + 1]);
    if (rest_[at] == '.') return digit_follows;
    if (has_unit) return ascii::is_digit(rest_[at]);
    const bool is_exponent = at > 0 && (rest_[at - 1] | 32) == 'e' && (rest_[1] | 32) != 'x';
    return continues_name(rest_.substr(at)) || (is_exponent && digit_follows && (rest_[at] == '-' || rest_[at] == '+'));
  };
  std::size_t end = 0;
  while (end < rest_.size() && continues(end)) ++end;
  const std::optional<double> value = parse_number(rest_.substr(0, end));
  if (!value) throw Slip{excerpt(rest_.substr(0, end)) + " is no number"};
  skip(end);
  return *value;
}

std::string Reader::quoted() {
  const char quote = rest_.at(0);
  std::string text;
  for (std::size_t at = 1; at < rest_.size(); ++at) {
    if (rest_[at] == quote) {
      skip(at + 1);
      return text;
    }
    const bool escapes =
        rest_[at] == '\\' && at + 1 < rest_.size() && (rest_[at + 1] == quote || rest_[at + 1] == '\\');
    text += rest_[escapes ? ++at : at];
  }
  throw Slip{concat("the text ", excerpt(rest_.substr(1)), " has no closing ", quote)};
}

void Reader::refuse(std::string_view wanted) const {
  const std::string_view hint = is_typographic(rest_) ? "; type plain quotes and hyphens, not curly or long ones" : "";
  throw Slip{concat("expected ", wanted, " but found ", done() ? "the end" : excerpt(rest_), hint)};
}

}  // namespace orrery::script
