#pragma once

#include <optional>
#include <string>
#include <vector>

#include "orrery/app/detail/request.hpp"

namespace orrery::app {

struct Program {
  std::string name;
  std::string version;
  bool is_stock = false;  ///< The `orrery` program, which is told its project and has more commands.
};

/// Nothing if they ask for the help or the version, which it prints. It throws WrongUsage.
std::optional<Request> read_command_line(const Program& program, std::vector<std::string> arguments);

}  // namespace orrery::app
