#include "orrery/server/detail/accounts/names.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <utility>

#include "orrery/server/detail/accounts/logins.hpp"
#include "orrery/server/detail/unicode.hpp"
#include "orrery/server/detail/wiped.hpp"

namespace orrery::serving {
namespace {

constexpr std::size_t least_name_letters = 2, most_name_letters = 24, most_stacked_marks = 3;
constexpr std::size_t least_password_letters = 8;
constexpr std::u32string_view separators = U" -_.'";

constexpr std::array always_reserved{"admin", "administrator", "announcement", "developer", "gamemaster",
                                     "gm",    "moderator",     "official",     "operator",  "server",
                                     "staff", "support",       "sysop",        "system"};
constexpr std::array commonest_passwords{"password", "password1", "12345678",   "123456789", "1234567890",
                                         "qwertyui", "qwerty123", "qwertyuiop", "iloveyou",  "abcdefgh"};

/// In each, the rest pass for the first, as small letters or as capitals. Keys are stored, so changing this takes a
/// migration.
constexpr std::array<std::u32string_view, 26> look_alikes{
    U"aаαɑᴀ", U"bвβьʙƅ", U"cсςᴄ", U"dԁđðᴅ", U"eеεєᴇ",   U"fϝꜰ",    U"gɡɢԍ", U"hнηһħʜ", U"li1іιıӏǀłɩɪʟ",
    U"jјϳȷᴊ", U"kкκĸᴋ",  U"mмμᴍ", U"nνɴո",  U"o0оοøօᴏ", U"pрρᴘ",   U"qԛ",   U"rʀ",     U"sѕꜱ",
    U"tтτᴛ",  U"uսᴜ",    U"vѵᴠ",  U"wԝѡᴡ",  U"xхχ",     U"yуυүγʏ", U"zζᴢ",  U"3зʒ"};

utf8proc_category_t category_of(char32_t letter) { return utf8proc_category(static_cast<utf8proc_int32_t>(letter)); }

bool is_mark(char32_t letter) {
  return category_of(letter) == UTF8PROC_CATEGORY_MN || category_of(letter) == UTF8PROC_CATEGORY_MC;
}

bool is_letter_or_digit(char32_t letter) {
  const utf8proc_category_t category = category_of(letter);
  return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) || category == UTF8PROC_CATEGORY_ND;
}

bool is_invisible(char32_t letter) { return utf8proc_get_property(static_cast<utf8proc_int32_t>(letter))->ignorable; }
bool is_separator(char32_t letter) { return separators.find(letter) != separators.npos; }

/// A key that also sees through digits for letters, and pairs of letters for one.
std::string loose_key(std::string_view name) {
  std::string key = name_key(name);
  for (const auto& [from, to] : std::initializer_list<std::pair<std::string_view, const char*>>{
           {"3", "e"}, {"4", "a"}, {"5", "s"}, {"7", "t"}, {"rn", "m"}, {"vv", "w"}}) {
    for (std::size_t at = 0; (at = key.find(from, at)) != key.npos;) key.replace(at, from.size(), to);
  }
  return key;
}

/// Whether any run of its words is that name, with or without a number after it.
bool has_reserved(std::string_view name, std::span<const std::string> reserved) {
  std::vector<std::string> keys;
  keys.reserve(always_reserved.size() + reserved.size());
  for (const char* word : always_reserved) keys.push_back(loose_key(word));
  for (const std::string& word : reserved) keys.push_back(loose_key(word));
  const auto is_separator_at = [&](std::size_t at) { return at >= name.size() || is_separator(name[at] & 0xff); };
  for (std::size_t first = 0; first < name.size(); ++first) {
    if (first > 0 && !is_separator_at(first - 1)) continue;
    for (std::size_t end = first + 1; end <= name.size(); ++end) {
      if (!is_separator_at(name.find_first_not_of("0123456789", end))) continue;
      if (std::ranges::count(keys, loose_key(name.substr(first, end - first))) > 0) return true;
    }
  }
  return false;
}

}  // namespace

std::string name_key(std::string_view name) {
  std::u32string key;
  for (const char32_t letter : folded(name.substr(0, most_typed_bytes + 1))) {
    const bool is_accent = letter >= 0x300 && letter <= 0x36f;  // Other scripts' marks are their vowels.
    if (is_accent || is_separator(letter) || letter == U'’') continue;
    const auto alike = std::ranges::find_if(look_alikes, [&](auto group) { return group.find(letter) != group.npos; });
    key += alike == look_alikes.end() ? letter : alike->front();
  }
  return encoded(key);
}

std::string tidy_name(std::string_view typed) {
  std::u32string name;
  for (const char32_t letter : decoded(normalised(typed.substr(0, most_typed_bytes + 1)))) {
    if (letter != ' ' || (!name.empty() && name.back() != ' ')) name += letter == U'’' ? U'\'' : letter;
  }
  if (name.ends_with(' ')) name.pop_back();
  return encoded(name);
}

std::string fault_of_name(std::string_view name, std::span<const std::string> reserved) {
  const std::u32string letters = decoded(name);
  std::size_t marks = most_stacked_marks;
  for (const char32_t letter : letters) {
    marks = is_mark(letter) ? marks + 1 : is_separator(letter) ? most_stacked_marks : 0;
    if (is_invisible(letter) || marks > most_stacked_marks ||
        !(is_letter_or_digit(letter) || is_mark(letter) || is_separator(letter))) {
      return "a name may have only letters, digits, spaces and - _ . '";
    }
  }
  if (std::cmp_less(std::ranges::count_if(letters, is_letter_or_digit), least_name_letters) ||
      letters.size() > most_name_letters) {
    return concat("a name needs at least ", least_name_letters, " letters or digits, and at most ", most_name_letters,
                  " characters");
  }
  if (!is_letter_or_digit(letters[0])) return "a name must begin with a letter or a digit";
  return has_reserved(name, reserved) ? "that name is reserved; choose another" : "";
}

std::string fault_of_password(std::string_view password, std::string_view account) {
  if (password.size() > most_typed_bytes) return concat("a password may have at most ", most_typed_bytes, " bytes");
  const Wiped<std::u32string> letters{decoded(password)};
  if (std::ranges::any_of(letters.text, [](char32_t letter) { return letter < ' ' || letter == U'\uFFFD'; })) {
    return "a password must be text, with no control characters";
  }
  if (letters.text.size() < least_password_letters) {
    return concat("a password needs at least ", least_password_letters, " characters");
  }
  const Wiped<std::u32string> plain{folded(password)};
  const auto is_password = [&](std::string_view guess) { return folded(guess) == plain.text; };
  if (plain.text.find_first_not_of(plain.text[0]) == plain.text.npos || is_password(account) ||
      std::ranges::any_of(commonest_passwords, is_password)) {
    return "that password is too easy to guess; try a few words";
  }
  return {};
}

}  // namespace orrery::serving
