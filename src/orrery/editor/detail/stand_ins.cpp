#include "orrery/editor/detail/stand_ins.hpp"

#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <vector>

#include "orrery/core/error.hpp"

namespace orrery::editor {
namespace {

constexpr unsigned first_stand_in = 0xe000, most_stand_ins = 6400;
/// What each stands for.
std::vector<std::string> originals;

/// Calls `visit(character, bytes)`. A stray byte is a character above 0xffff.
template <class Visit>
void each_character(std::string_view text, Visit visit) {
  for (std::size_t count = 0; !text.empty(); text.remove_prefix(count)) {
    unsigned character = 0;
    count = static_cast<std::size_t>(ImTextCharFromUtf8(&character, text.data(), text.data() + text.size()));
    if (character == 0 || character == IM_UNICODE_CODEPOINT_INVALID) {
      const auto continues = [](char byte) { return (byte & 0xc0) == 0x80; };
      count = 1;
      while (count < std::min<std::size_t>(text.size(), 4) && continues(text[count])) ++count;
      character = UINT32_MAX;
    }
    visit(character, text.substr(0, count));
  }
}

}  // namespace

std::string with_stand_ins(std::string_view text) {
  std::string result;
  each_character(text, [&result](unsigned character, std::string_view bytes) {
    if (character <= 0xffff && character - first_stand_in >= most_stand_ins) return void(result += bytes);
    const auto place = static_cast<unsigned>(std::ranges::find(originals, bytes) - originals.begin());
    require(place < most_stand_ins, "this has too many rare characters to be edited here");
    if (place == originals.size()) originals.emplace_back(bytes);
    std::array<char, 5> encoded{};
    ImTextCharToUtf8(encoded.data(), first_stand_in + place);
    result += encoded.data();
  });
  return result;
}

std::string without_stand_ins(std::string_view text) {
  std::string result;
  each_character(text, [&result](unsigned character, std::string_view bytes) {
    result += character - first_stand_in < originals.size() ? originals[character - first_stand_in] : bytes;
  });
  return result;
}

}  // namespace orrery::editor
