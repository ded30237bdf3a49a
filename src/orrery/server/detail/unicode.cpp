#include "orrery/server/detail/unicode.hpp"

#include <utf8proc.h>

#include <array>
#include <cstdlib>
#include <memory>

#include "orrery/core/error.hpp"
#include "orrery/server/detail/wiped.hpp"

namespace orrery::serving {
namespace {

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

std::string mapped(std::string_view text, int options) {
  const Wiped<std::string> sound{mended(text)};
  utf8proc_uint8_t* result = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(bytes_of(sound.text), std::ssize(sound.text), &result,
                   static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE | UTF8PROC_COMPAT));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner{result, std::free};
  require(size >= 0, "there is no memory to normalise a text");
  std::string copy{result, result + size};
  sodium_memzero(result, size);
  return copy;
}

}  // namespace

std::u32string decoded(std::string_view text) {
  std::u32string letters;
  letters.reserve(text.size());
  while (!text.empty()) {
    utf8proc_int32_t letter = 0;
    const utf8proc_ssize_t size = utf8proc_iterate(bytes_of(text), std::ssize(text), &letter);
    letters += letter > 0 ? static_cast<char32_t>(letter) : U'\uFFFD';
    text.remove_prefix(size > 0 ? size : 1);
  }
  return letters;
}

std::string encoded(std::u32string_view letters) {
  std::string text;
  text.reserve(4 * letters.size());
  for (const char32_t letter : letters) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    text.append(bytes.data(), bytes.data() + utf8proc_encode_char(static_cast<utf8proc_int32_t>(letter), bytes.data()));
  }
  return text;
}

std::string mended(std::string_view text) { return encoded(Wiped{decoded(text)}.text); }

std::string normalised(std::string_view text) { return mapped(text, UTF8PROC_COMPOSE); }

std::u32string folded(std::string_view text) {
  // Folding leaves alone the capitals that only decomposing brings out, such as a mathematician's bold ones.
  return decoded(
      Wiped{mapped(Wiped{normalised(text)}.text, UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE)}.text);
}

}  // namespace orrery::serving
