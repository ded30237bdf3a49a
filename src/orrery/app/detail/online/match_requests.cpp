#include "orrery/app/detail/online/match_requests.hpp"

#include <random>

#include "orrery/app/detail/commands/headless.hpp"
#include "orrery/world/inputs.hpp"

namespace orrery::app {
namespace {

std::uint32_t most_players(const Game& game) { return math::min(game.settings.max_players, max_match_players); }

void require_room(const char* option, std::size_t players, const Game& game) {
  if (players <= most_players(game)) return;
  throw WrongUsage{concat(option, ": a match of this game takes at most ", most_players(game), " players")};
}

MatchOptions options_of(const Launch& launch) {
  const OnlineRequest& asked = launch.request.online;
  require_room("--local", asked.local_players, launch.game);
  MatchOptions options{.name = asked.name,
                       .local_players = asked.spectates ? 0 : asked.local_players,
                       .delay_ticks = asked.delay_ticks,
                       .last_tick = launch.request.ticks,
                       .record = launch.request.record};
  options.timeout_seconds = asked.timeout_seconds.value_or(options.timeout_seconds);
  options.rejoin_seconds = asked.rejoin_seconds.value_or(options.rejoin_seconds);
  return options;
}

}  // namespace

NetworkConditions conditions_of(const OnlineRequest& asked) {
  return {.lag_seconds = asked.lag_ms / 1000,
          .jitter_seconds = asked.jitter_ms / 1000,
          .loss = asked.loss_percent / 100,
          .seed = std::random_device{}()};
}

HostRequest host_request_of(const Launch& launch, const World& start) {
  const Request& request = launch.request;
  const OnlineRequest& asked = request.online;
  const List<Player> present = Inputs{start}.players();
  for (const Player player : present) require_room("--load", player.index + 1, launch.game);
  if (request.ticks && *request.ticks < start.tick()) {
    throw WrongUsage{concat("--ticks: in a match it is the tick to stop at, and the save is at ", start.tick())};
  }

  MatchOptions options = options_of(launch);
  const auto usual = present.empty() ? math::min(2U, most_players(launch.game)) : present.size();
  options.players = request.players.value_or(math::max(static_cast<std::uint32_t>(usual), asked.local_players));
  require_room("--players", options.players, launch.game);
  if (options.players < asked.local_players) throw WrongUsage{"--local: that is more than --players"};
  options.mode = asked.is_lockstep ? MatchMode::lockstep : MatchMode::rollback;
  if (request.headless && !request.ticks) options.last_tick = start.tick() + default_ticks;
  return {.network = {asked.listen, asked.relay, asked.key, conditions_of(asked)}, .match = std::move(options)};
}

JoinRequest join_request_of(const Launch& launch) {
  const OnlineRequest& asked = launch.request.online;
  return {.network = {asked.address, asked.key, conditions_of(asked)}, .match = options_of(launch)};
}

}  // namespace orrery::app
