#pragma once

#include <string>
#include <vector>

namespace orrery::corpus {

struct Outcome {
  int status = 0;  ///< 128 and more for a signal, as a shell has it.
  std::string output, errors;
};

/// Runs a program, with no shell, and ends it if it takes more than two minutes.
Outcome run_program(std::vector<std::string> arguments);

}  // namespace orrery::corpus
