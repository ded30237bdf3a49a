#include "orrery/app/detail/commands/serve_command.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <random>
#include <thread>

#include "orrery/app/detail/commands/error_lines.hpp"
#include "orrery/app/detail/commands/outputs.hpp"
#include "orrery/app/detail/online/match_requests.hpp"
#include "orrery/app/detail/online/server_link.hpp"
#include "orrery/app/detail/project/start_point.hpp"
#include "orrery/app/detail/screens/menu_files.hpp"
#include "orrery/app/records.hpp"
#include "orrery/content/detail/server_folders.hpp"
#include "orrery/content/project.hpp"
#include "orrery/content/project_settings.hpp"
#include "orrery/net/udp.hpp"
#include "orrery/platform/program.hpp"
#include "orrery/server/detail/database/connection.hpp"
#include "orrery/server/detail/log.hpp"
#include "orrery/server/server.hpp"

namespace orrery::app {
namespace {

/// The game's own, then its project's, and then the command line's.
ServerOptions server_options_of(const Launch& launch) {
  const ServerRequest& asked = launch.request.server;
  ServerOptions options =
      launch.server ? *launch.server : ServerOptions{.database = {}, .seed = std::random_device{}()};

  const ProjectSettings project = *project_settings(launch.assets);
  require(!project.has_own_folders || content::has_server_folders(launch.game),
          "this copy of the game is a player's: it has no folder called \"server\", "
          "though orrery.toml says has_own_folders");
  std::ranges::copy(project.reserved_names, std::back_inserter(options.accounts.reserved_names));
  options.most_players = project.most_players.value_or(options.most_players);
  options.most_at_full_rate = project.most_at_full_rate.value_or(options.most_at_full_rate);
  if (project.bytes_per_second) options.bytes_per_second = *project.bytes_per_second;
  if (has_asset(launch, ScoreRules::file) && options.boards.empty()) {
    // Not `get`, which would make the file a part of what replays must have been played with.
    const auto rules = launch.game.content.fetch<ScoreRules>(ScoreRules::file).value;
    fail_on(launch.game.content.take_reports());
    for (const ScoreBoard& board : rules->boards)
      options.boards.push_back(
          {concat(board.name), board.order == ScoreOrder::lowest, board.length, board.allows_brings});
  }

  options.database = database_of(launch);
  if (!asked.public_address.empty()) options.address = asked.public_address;
  if (!asked.levels.empty()) options.levels = asked.levels;
  if (!asked.metrics.empty()) options.metrics = asked.metrics;
  options.takes_over = options.takes_over || asked.takes_over;
  options.seed = launch.request.seed.value_or(options.seed);
  return options;
}

void choose_start(const Launch& launch) {
  const std::string_view start = launch.request.server.start;
  if (start.empty()) return;
  // An LDtk level's own name has a # too, but with an = after it.
  const std::size_t mark = start.rfind('#');
  const bool names_object = mark != start.npos && start.find('=', mark) == start.npos;
  launch.game.content.add({}, NewcomersStart{names_object ? start.substr(0, mark) : start,
                                             names_object ? start.substr(mark + 1) : std::string_view{}});
  // So that a wrong one shows before the database is touched.
  World trial = launch.game.start();
  place_for_newcomer(trial, {.radius = 1});
}

void run_until_stopped(const Launch& launch, Server& server, ErrorLines& lines, const serving::Log& log) {
  const Request& request = launch.request;
  const OnlineRequest& online = request.online;
  // What is held back goes only in an update.
  const bool is_worsened = online.lag_ms + online.jitter_ms + online.loss_percent > 0;
  // Packets wait for the tick anyway, so it wakes only often enough that the socket does not overflow.
  const double longest_sleep = is_worsened ? 0.002 : 0.012;
  const double began_at = steady_seconds();
  for (std::uint64_t ticks = 0; !server.has_stopped();) {
    const double now = steady_seconds(), due = server.next_tick_at();
    if (StopSignals::have_come() || (request.ticks && ticks >= *request.ticks) ||
        (request.server.seconds && now - began_at >= *request.server.seconds))
      server.stop();
    server.update(now);
    if (server.next_tick_at() != due) {
      ++ticks;
      for (const Error& error : launch.game.content.take_reports()) log.warn("content", {{"why", to_string(error)}});
      if (const std::size_t dropped = lines.take_dropped())
        log.warn("log_dropped", {{"lines", static_cast<std::int64_t>(dropped)}});
    }
    if (const double left = server.next_tick_at() - steady_seconds(); left > 0)
      std::this_thread::sleep_for(std::chrono::duration<double>{std::min(left, longest_sleep)});
  }
}

}  // namespace

void serve(const Launch& launch) {
  require(launch.is_named,
          "give the project a name, as with name = \"Caves\" in orrery.toml; without one, its database and its "
          "players would know it only by its folder");
  ServerOptions options = server_options_of(launch);
  choose_start(launch);
  // This loads every map and prefab, for which a tick would otherwise have to wait.
  if (launch.lone_file.empty()) fingerprints_of_folder(launch.game);

  // The strangers, handshakes and half-open connections that are let be come to fewer, so they cannot fill the socket.
  constexpr std::size_t most_connections = 4095, logging_in = 1536;
  std::unique_ptr<UdpTransport> socket = *UdpTransport::listen(
      launch.request.online.listen, {.most_connections = std::min(options.most_players + logging_in, most_connections),
                                     .most_queued_bytes = std::size_t{256} << 10});
  UdpTransport& udp = *socket;
  if (options.address.empty() && !options.levels.empty() && udp.address().starts_with("0.0.0.0:"))
    throw WrongUsage{"with --levels, give the --address to which the other servers are to send clients"};
  if (options.address.empty()) options.address = udp.address();

  const std::string database = options.database;
  std::error_code ignored;
  const bool is_file = !serving::is_url(database), is_new = is_file && !std::filesystem::exists(database, ignored);
  ErrorLines lines;
  if (!options.log) options.log = [&lines](std::string_view line) { lines.write(line); };
  const serving::Log log{options.log};
  const std::unique_ptr<Server> server =
      *Server::open(launch.game, worsened(std::move(socket), conditions_of(launch.request.online)), std::move(options));
  if (!launch.request.server.start.empty()) place_for_newcomer(server->world(), {.radius = 1});

  if (is_file) fmt::print("database {}{}\n", database, is_new ? " (new)" : "");
  fmt::print("key {}\n", server->key());
  if (!server->metrics_address().empty()) fmt::print("metrics {}\n", server->metrics_address());
  fmt::print("listening {}\n", udp.address());
  std::fflush(stdout);
  run_until_stopped(launch, *server, lines, log);
  fail_on(server->errors());
  print_checksum(server->world().tick(), server->world().checksum());
}

}  // namespace orrery::app
