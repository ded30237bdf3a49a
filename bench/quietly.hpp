#pragma once

#include <unistd.h>

#include <cstdio>

#include "orrery/core/error.hpp"

namespace orrery::bench {

/// Runs a command whose output has no place in the table.
template <class Work>
void quietly(Work work) {
  std::fflush(stdout);
  const int kept = dup(STDOUT_FILENO);
  std::FILE* sink = std::tmpfile();
  require(kept >= 0 && sink, "cannot set the output aside");
  dup2(fileno(sink), STDOUT_FILENO);
  work();
  std::fflush(stdout);
  dup2(kept, STDOUT_FILENO);
  close(kept);
  std::fclose(sink);
}

}  // namespace orrery::bench
