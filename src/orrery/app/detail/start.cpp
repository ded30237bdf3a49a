#include "orrery/app/detail/start.hpp"

#include <random>

#include "orrery/timeline/bot.hpp"

namespace orrery::app {

World starting_world(const Launch& launch, bool in_window) {
  const Request& request = launch.request;
  if (request.load.empty()) {
    return launch.game.start({.seed = request.seed.value_or(in_window ? std::random_device{}() : 0)});
  }
  LoadedWorld loaded = *Save::open(request.load, {.key = launch.data.key})->load(launch.game);
  warn_of(loaded.dropped, request.load);
  require_fit(request, loaded.world);
  return std::move(loaded.world);
}

World backdrop_of(const Game& game) {
  World world = game.start();
  TickInput input;
  input.of({0}).join = true;
  game.step(world, input);
  return world;
}

void require_fit(const Request& request, const World& loaded) {
  if (request.seed && *request.seed != loaded.seed()) {
    throw WrongUsage{concat("--seed: the save brings its own, which is ", loaded.seed())};
  }
  const std::size_t present = Inputs{loaded}.players().size();
  // A match may wait for more than those, or start with fewer.
  if (!request.is_match() && request.players && present > 0 && *request.players != present) {
    throw WrongUsage{concat("--players: the save brings its own, and has ", present)};
  }
}

LocalPlayers::LocalPlayers(const World& world, const Request& request) : are_bots_(request.bot) {
  for (const Player player : Inputs{world}.players()) {
    is_taken_.resize(player.index + 1, false);
    is_taken_[player.index] = true;
  }
  if (is_taken_.empty()) is_taken_.resize(request.players.value_or(1), true);
}

TickInput LocalPlayers::input(const World& world, std::uint32_t all_seats) const {
  TickInput input = are_bots_ ? bots_input(world.game(), world.seed(), seats(), world.tick()) : TickInput{};
  for (std::uint32_t seat = 0; seat < all_seats; ++seat) input.of({seat}).join = seat >= seats() || is_taken_[seat];
  return input;
}

}  // namespace orrery::app
