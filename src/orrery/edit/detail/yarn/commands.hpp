#pragma once

#include <string>
#include <string_view>

#include "orrery/edit/yarn_step.hpp"

namespace orrery::yarn {
struct Statement;
}

// Between a step and what stands between its << and >>.
namespace orrery::edit::yarn_text {

/// For any statement but wording, a clause or the end of a block.
YarnStep read_command(const yarn::Statement& statement);
/// It throws a Slip if something is missing.
std::string spell_command(const YarnStep& step);

}  // namespace orrery::edit::yarn_text
