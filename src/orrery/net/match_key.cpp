#include "orrery/core/ascii.hpp"
#include "orrery/net/detail/address.hpp"
#include "orrery/net/detail/sodium.hpp"
#include "orrery/net/encrypted.hpp"

namespace orrery {
namespace {

/// Without the letters that are mistaken for others.
constexpr std::string_view alphabet = "0123456789abcdefghjkmnpqrstvwxyz";
constexpr std::string_view shape = "####-####-####-####";

/// Mends what reading a made-up key out does to it. It is empty if the text is no such key.
std::string as_made_up(std::string_view text) {
  if (text.size() != shape.size()) return {};
  std::string key = ascii::lower_case(text);
  for (std::size_t at = 0; at < key.size(); ++at) {
    char& letter = key[at];
    if (letter == ' ') letter = '-';
    if (letter == 'o') letter = '0';
    if (letter == 'i' || letter == 'l') letter = '1';
    if (shape[at] == '-' ? letter != '-' : alphabet.find(letter) == std::string_view::npos) return {};
  }
  return key;
}

}  // namespace

std::string make_up_key() {
  net::start_sodium();
  std::string key{shape};
  for (char& letter : key) {
    if (letter == '#') letter = alphabet[randombytes_uniform(alphabet.size())];
  }
  return key;
}

Key match_key(std::string_view text) {
  text = ascii::trimmed(text);
  std::string mended = as_made_up(text);
  const Key key = Key::from_password(mended.empty() ? text : mended, "orrery match");
  sodium_memzero(mended.data(), mended.size());
  return key;
}

}  // namespace orrery
