#pragma once

#include <string>
#include <string_view>

// A text box of Dear ImGui's may hold 16-bit characters, and would then spoil an emoji or a stray byte. So each of
// those is edited as a character of Unicode's private area.

namespace orrery::editor {

std::string with_stand_ins(std::string_view text);
std::string without_stand_ins(std::string_view text);

}  // namespace orrery::editor
