// A server of the market game, for the tests to kill: market_server DATABASE LEVEL. It prints its address once it is
// open, and ends with its standard input.

#include <poll.h>

#include <chrono>
#include <cstdio>

#include "market_game.hpp"
#include "orrery/net/udp.hpp"
#include "orrery/server/server.hpp"

int main(int argc, char** argv) try {
  using namespace orrery;
  if (argc != 3) return 2;
  Game game = test::market_game(test::hurried_tick_rate);
  std::unique_ptr<UdpTransport> transport = *UdpTransport::listen("127.0.0.1:0");
  const ServerOptions options{.database = argv[1],
                              .address = transport->address(),
                              .levels = {argv[2]},
                              .takes_over = true,
                              .bytes_per_second = 100'000,
                              .save_seconds = 0.3F,
                              .log_off_seconds = 0.01F,
                              .lease_seconds = 600,
                              .accounts = {.password_memory_bytes = 8192, .password_passes = 1}};
  const std::unique_ptr<Server> server = *Server::open(game, std::move(transport), options);
  std::puts(options.address.c_str());
  std::fflush(stdout);
  for (pollfd input{.fd = 0, .events = POLLIN}; poll(&input, 1, 2) == 0 && !server->has_stopped();) {
    server->update(std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count());
  }
  if (!server->errors().empty()) fail(to_string(server->errors()));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
