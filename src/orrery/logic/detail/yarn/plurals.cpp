// The plural rules of Unicode's CLDR, version 48, for the languages that games are commonly translated into.

#include <algorithm>

#include "orrery/core/ascii.hpp"
#include "orrery/logic/detail/yarn/markup.hpp"
#include "orrery/logic/detail/yarn/text.hpp"

namespace orrery::yarn {
namespace {

/// A number, and a language to ask about it.
struct Counting {
  std::string language;
  std::uint64_t whole;
  bool is_whole;

  /// `languages` has a space before and after each.
  bool is_in(std::string_view languages) const { return languages.find(concat(' ', language, ' ')) != languages.npos; }
  bool is(std::uint64_t low, std::uint64_t high) const { return is_whole && whole >= low && whole <= high; }
  bool is(std::uint64_t value) const { return is(value, value); }
  /// By its last two digits.
  bool ends_in(std::uint64_t low, std::uint64_t high) const {
    return is_whole && whole % 100 >= low && whole % 100 <= high;
  }
  /// By its last digit, but never in the teens.
  bool has_units(std::uint64_t low, std::uint64_t high) const {
    return is_whole && whole % 10 >= low && whole % 10 <= high && !ends_in(11, 19);
  }
};

std::string_view romance(const Counting& n) {
  if (n.is_in(" fr pt ") ? n.whole <= 1 : n.is(1)) return "one";
  return n.is_whole && n.whole != 0 && n.whole % 1'000'000 == 0 ? "many" : "other";
}

std::string_view cardinal(const Counting& n, const Counting& fraction) {
  if (n.is_in(" id ja km ko lo ms my th vi yue zh ")) return "other";
  if (n.is_in(" ca es fr it pt pt-pt ")) return romance(n);
  if (n.is_in(" am bn fa gu hi kn zu ")) return n.whole == 0 || n.is(1) ? "one" : "other";
  if (n.is_in(" da ")) return n.is(1) || (!n.is_whole && n.whole <= 1) ? "one" : "other";
  if (n.is_in(" be pl ru uk ")) {
    if (n.is_in(" pl ") ? n.is(1) : n.has_units(1, 1)) return "one";
    return n.has_units(2, 4) ? "few" : n.is_whole ? "many" : "other";
  }
  if (n.is_in(" cs sk ")) return n.is(1) ? "one" : n.is(2, 4) ? "few" : n.is_whole ? "other" : "many";
  if (n.is_in(" bs hr sr ")) {
    const Counting& end = n.is_whole ? n : fraction;
    return end.has_units(1, 1) ? "one" : end.has_units(2, 4) ? "few" : "other";
  }
  if (n.is_in(" sl "))
    return n.ends_in(1, 1) ? "one" : n.ends_in(2, 2) ? "two" : n.ends_in(3, 4) || !n.is_whole ? "few" : "other";
  if (n.is_in(" lt ")) return n.has_units(1, 1) ? "one" : n.has_units(2, 9) ? "few" : n.is_whole ? "other" : "many";
  if (n.is_in(" ro ")) return n.is(1) ? "one" : n.is(0) || n.ends_in(1, 19) || !n.is_whole ? "few" : "other";
  if (n.is_in(" he ")) return n.is(1) || (n.whole == 0 && !n.is_whole) ? "one" : n.is(2) ? "two" : "other";
  if (n.is_in(" ar ")) {
    if (n.is(0, 2)) return n.is(0) ? "zero" : n.is(1) ? "one" : "two";
    return n.ends_in(3, 10) ? "few" : n.ends_in(11, 99) ? "many" : "other";
  }
  return n.is(1) ? "one" : "other";
}

std::string_view ordinal(const Counting& n) {
  if (n.is_in(" en "))
    return n.has_units(1, 1) ? "one" : n.has_units(2, 2) ? "two" : n.has_units(3, 3) ? "few" : "other";
  if (n.is_in(" fr lo ms ro vi ")) return n.is(1) ? "one" : "other";
  if (n.is_in(" sv ")) return n.has_units(1, 2) ? "one" : "other";
  if (n.is_in(" hu ")) return n.is(1) || n.is(5) ? "one" : "other";
  if (n.is_in(" it ")) return n.is(8) || n.is(11) || n.is(80) || n.is(800) ? "many" : "other";
  if (n.is_in(" uk ")) return n.has_units(3, 3) ? "few" : "other";
  if (n.is_in(" be ")) return n.has_units(2, 3) ? "few" : "other";
  if (n.is_in(" ca ")) return n.is(1) || n.is(3) ? "one" : n.is(2) ? "two" : n.is(4) ? "few" : "other";
  if (!n.is_in(" bn gu hi ")) return "other";
  if (n.is(1) || (n.is_in(" bn ") && (n.is(5) || n.is(7, 10)))) return "one";
  return n.is(2, 3) ? "two" : n.is(4) ? "few" : n.is(6) ? "many" : "other";
}

}  // namespace

std::string plain_language(std::string_view tag) {
  std::string plain = ascii::lower_case(tag);
  std::ranges::replace(plain, '_', '-');
  return plain;
}

std::string_view plural_class(std::string_view language, double number, bool is_ordinal) {
  std::string tag = plain_language(language);
  if (tag != "pt-pt") tag.resize(std::min(tag.find('-'), tag.size()));
  // The rules go by the digits that are shown.
  const std::string shown = to_string(Datum::of(math::abs(number)));
  const std::size_t dot = shown.find('.');
  const auto whole_of = [](double digits) { return static_cast<std::uint64_t>(math::min(digits, 1e18)); };
  const Counting counted{tag, whole_of(parse_number(shown).value_or(0)), dot == shown.npos};
  if (is_ordinal) return ordinal(counted);
  return cardinal(counted,
                  {tag, counted.is_whole ? 0 : whole_of(parse_number(shown.substr(dot + 1)).value_or(0)), true});
}

}  // namespace orrery::yarn
