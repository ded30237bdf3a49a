#include "orrery/app/detail/commands/program.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>

#include "orrery/core/message.hpp"
#include "orrery/platform/program.hpp"

namespace orrery::app {

int run_program(const Program& program, int argc, const char* const* argv,
                const std::function<void(const Request&)>& obey) {
#ifdef SIGPIPE
  // A closed pipe and a file past the user's size limit are then errors like any other.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
#endif
  constexpr int failed_status = 1, wrong_usage = 2;
  const auto report = [](const std::string& message, int status) {
    std::fprintf(stderr, "%s\n", message.c_str());
    return status;
  };
  try {
    const std::optional<Request> request = read_command_line(program, {argv + 1, argv + argc});
    if (!request) return 0;
    std::optional<StopSignals> signals;
    const std::array lasting{Command::host, Command::join, Command::relay, Command::serve, Command::swarm};
    if (std::ranges::count(lasting, request->command) > 0) signals.emplace();
    obey(*request);
    return std::fflush(stdout) == 0 && std::ferror(stdout) == 0 ? 0 : report("cannot write the output", failed_status);
  } catch (const WrongUsage& usage) {
    return report(concat(program.name, ": ", usage.message, "\nRun with --help for the commands and options."),
                  wrong_usage);
  } catch (const std::exception& error) {
    return report(error.what(), failed_status);
  }
}

}  // namespace orrery::app
