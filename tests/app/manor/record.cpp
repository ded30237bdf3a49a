// manor_record REPLAY [PLAYERS] [SEED] records the tests' player, and prints the tick at which each errand starts.

#include <cstdio>
#include <string>

#include "app/manor_player.hpp"
#include "orrery/app/run.hpp"
#include "orrery/logic/scope.hpp"
#include "orrery/timeline/recorder.hpp"
#include "orrery/timeline/timeline.hpp"

int main(int argc, char** argv) try {
  using namespace orrery;
  require(argc > 1, "usage: manor_record REPLAY [PLAYERS] [SEED]");
  const auto players = static_cast<std::uint32_t>(argc > 2 ? std::stoul(argv[2]) : 1);
  Game game{"A Minute to Midnight", app::engine_version()};
  test::manor::set_up(game);
  game.on<LogicError>(
      [](World&, const LogicError& fired) { std::fprintf(stderr, "%s\n", fired.error.message.c_str()); });
  Timeline timeline{game.start({.seed = argc > 3 ? std::stoul(argv[3]) : 0})};
  const World& world = timeline.world();
  Recorder recorder = *Recorder::start(world, {.path = argv[1]});
  timeline.record_to(&recorder);

  std::string_view errand = "none";
  for (std::uint64_t since = 0; !errand.empty() && world.tick() < since + world.ticks(180);) {
    TickInput input;
    for (std::uint32_t i = 0; i < players; ++i) {
      input.of({i}) = test::manor::decide(world, {i});
      input.of({i}).join = world.tick() == 0;
    }
    timeline.clear_cues();
    timeline.advance(input);
    if (const std::string_view now = test::manor::errand_of(world, {0}); std::exchange(errand, now) != now) {
      since = world.tick();
      std::puts(concat(now.empty() ? "end" : now, ' ', since).c_str());
    }
  }
  if (const Errors errors = recorder.finish(world); !errors.empty()) fail(to_string(errors));
  require(errand.empty(), "the player is stuck");
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
