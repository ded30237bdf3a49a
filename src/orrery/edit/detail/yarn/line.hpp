#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "orrery/edit/yarn_step.hpp"

// Between a step and its line, without the indent and the line's end.
namespace orrery::edit::yarn_text {

/// The part that a line plays in the blocks of its node.
enum class Role : std::uint8_t {
  nothing,  ///< It is blank, or a comment.
  plain,
  option,
  variant,
  first_branch,
  later_branch,
  closing,
};

struct ReadLine {
  Role role = Role::nothing;
  YarnStep step;
  std::string comment;
};

ReadLine read_line(std::string_view line);
/// It keeps all of `old`, if there is one, that need not change. It throws a Slip unless the engine would read the
/// result as that step in that role.
std::string spell_line(const YarnStep& step, Role role, std::string_view old = {});

}  // namespace orrery::edit::yarn_text
