#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "orrery/core/error.hpp"

// Bits as text that chat programs leave alone, and in which damage is noticed. docs/level-codes.md has the format.

namespace orrery::edit {

Result<std::string> to_code_text(std::string_view game, std::vector<bool> bits);
/// The bits come with up to four zeros after them.
Result<std::vector<bool>> from_code_text(std::string_view game, std::string_view text);

}  // namespace orrery::edit
