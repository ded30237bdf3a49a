#pragma once

#include <string>
#include <string_view>

namespace orrery::archive {

/// The start of a stranger's text, as valid UTF-8 with a space for each control character.
std::string printable(std::string_view text, std::size_t most_bytes = 400);

}  // namespace orrery::archive
