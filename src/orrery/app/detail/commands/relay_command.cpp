#include "orrery/app/detail/commands/relay_command.hpp"

#include <fmt/core.h>

#include "orrery/net/relay.hpp"
#include "orrery/platform/program.hpp"

namespace orrery::app {

void run_relay(const std::string& listen) {
  Relay relay = *Relay::open(listen);
  fmt::print("listening {}\n", relay.address());
  std::fflush(stdout);
  const RelayStats& stats = relay.stats();
  for (RelayStats told; !StopSignals::have_come();) {
    relay.update(0.1);
    if (stats.rooms != told.rooms || stats.guests != told.guests)
      fmt::print(stderr, "now matches {} guests {}\n", stats.rooms, stats.guests);
    told = stats;
  }
  fmt::print("matches {} guests {} bytes {}\n", stats.rooms_opened, stats.guests_joined, stats.bytes_carried);
}

}  // namespace orrery::app
