// examples/manor, which is all data, finished through inputs alone.

#include <gmock/gmock.h>

#include "cued.hpp"
#include "manor_player.hpp"
#include "orrery/content/project.hpp"
#include "orrery/logic/actor.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/logic/variables.hpp"
#include "orrery/logic/wiring.hpp"
#include "orrery/rpg/items.hpp"
#include "orrery/rpg/statuses.hpp"
#include "orrery/scene/daylight.hpp"
#include "orrery/scene/scores.hpp"
#include "orrery/timeline/memory_network.hpp"
#include "orrery/timeline/online_match.hpp"
#include "orrery/timeline/synctest.hpp"
#include "support/worlds.hpp"

namespace orrery::test::manor {
namespace {

constexpr float longest_seconds = 20 * 60;

/// All of the game would then take too long under synctest, so that starts at the boss.
#ifdef __has_feature
constexpr bool is_sanitized = __has_feature(address_sanitizer);
#else
constexpr bool is_sanitized = false;
#endif

struct Manor : testing::Test {
  Manor() {
    set_up(game);
    game.settings.checked = false;  // It is too slow for a whole game. example_test.sh has it on.
    game.on<LogicError>([](World&, const LogicError& fired) { ADD_FAILURE() << fired.error.message; });
    world = game.start();
  }

  /// Those who are present play.
  void tick(TickInput input = {}) {
    for (std::uint32_t i = 0; i < 4; ++i) {
      if (body_of(world, {i}) && !input.of({i}).leave) input.of({i}) = decide(world, {i});
    }
    game.step(world, input);
    for (const Achieved& cue : cued<Achieved>(world)) achievements.emplace_back(cue.achievement.view());
    inputs.push_back(input);
  }
  void play_until(std::string_view errand, Player player = {0}, const std::function<void()>& meanwhile = [] {}) {
    while (errand_of(world, player) != errand) {
      if (world.tick() > world.ticks(longest_seconds)) fail(concat("stuck at ", errand_of(world, player)));
      tick();
      meanwhile();
    }
  }

  Game game{"manor"};
  World world;
  std::vector<TickInput> inputs;
  std::vector<std::string> achievements;
};

TEST_F(Manor, CheckFindsNoErrorOrWarning) {
  Errors warnings;
  EXPECT_EQ(to_string(check_folder(game, &warnings)), "");
  EXPECT_EQ(to_string(warnings), "");
}

TEST_F(Manor, IsFinishedAloneAndTimeStandsStillInTheHouse) {
  tick(joining());
  play_until("hall_lantern");
  const double hour = world.get<DayClock>().hour;
  EXPECT_GT(hour, 16);
  play_until("clock");
  EXPECT_EQ(world.get<DayClock>().hour, hour);
  play_until("");
  EXPECT_LT(world.get<DayClock>().hour, 9) << "it is morning";
  EXPECT_THAT(achievements, testing::IsSupersetOf({"birthday", "biscuit", "islander"}));
  const auto& bag = rpg::goods_of(world, body_of(world, {0}));
  EXPECT_EQ(rpg::count_of(bag, "present"), 0);
  EXPECT_EQ(rpg::count_of(bag, "party_hat"), 1);
}

TEST_F(Manor, FireSpreadsThroughCobwebsThoughEachIsAWall) {
  tick(joining());
  play_until("cobwebs");
  const auto burns = [this](Name web) {
    return rpg::strength_of(world, first_named(world, world.level_of(body_of(world, {0})), web), "burning") > 0;
  };
  bool has_spread = false;
  play_until("pantry_door", {0}, [&] { has_spread = has_spread || (burns("web10") && burns("web20")); });
  EXPECT_TRUE(has_spread);
}

TEST_F(Manor, IsFinishedWhileReloadingEveryThreeSecondsJustAsWithout) {
  tick(joining());
  play_until("", {0}, [this] {
    if (world.tick() % world.ticks(3) == 0) world = through_a_save(world);
  });
  World straight = game.start();
  for (const TickInput& input : inputs) game.step(straight, input);
  EXPECT_TRUE(same_state(world, straight));
}

TEST_F(Manor, IsFinishedUnderSynctest) {
  World again = world;
  tick(joining());
  if (is_sanitized) {
    play_until("lord");
    again = world;
  }
  play_until("");
  const std::optional<Desync> desync = synctest(again, {.ticks = inputs.size() - again.tick(),
                                                        .rollback_ticks = 2,
                                                        .reload_ticks = 300,
                                                        .is_checked = false,
                                                        .inputs = [this](std::uint64_t tick) { return inputs[tick]; }});
  EXPECT_EQ(desync ? to_string(*desync) : "", "");
  EXPECT_EQ(errand_of(again, {0}), "");
}

TEST_F(Manor, IsFinishedByTwoUnderLag) {
  MemoryNetwork network;
  const NetworkConditions lag{.lag_seconds = 0.05F, .jitter_seconds = 0.015F, .loss = 0.03F, .seed = 1};
  std::array peers{OnlineMatch::host(game.start(), network.host(lag), {.folder = ""}),
                   OnlineMatch::join(game, network.guest(lag), {.folder = ""})};
  const auto is_finished = [](const OnlineMatch& peer) {
    return peer.has_world() && errand_of(peer.confirmed(), {0}).empty();
  };
  for (std::uint32_t frame = 0; !std::ranges::all_of(peers, is_finished); ++frame) {
    ASSERT_LT(frame, world.ticks(longest_seconds)) << "stuck at " << errand_of(peers[0].world(), {0});
    for (OnlineMatch& peer : peers) {
      peer.update(world.dt(), [&peer](std::uint32_t, Player player, PlayerInput& input) {
        const PlayerInput wanted = decide(peer.world(), player);
        input.frame = wanted.frame;
        input.commands = wanted.commands;
      });
      peer.clear_cues();
      for (const MatchEvent& event : peer.take_events()) ASSERT_NE(event.kind, MatchEvent::Kind::warning) << event.text;
      ASSERT_EQ(to_string(peer.errors()), "");
    }
  }
  for (const OnlineMatch& peer : peers) {
    EXPECT_GT(peer.stats().rollbacks, 1000);
    EXPECT_EQ(peer.stats().desyncs, 0);
    EXPECT_EQ(rpg::count_of(rpg::goods_of(peer.confirmed(), body_of(peer.confirmed(), {1})), "party_hat"), 1);
  }
}

TEST_F(Manor, ThreeLatecomersFinishItOnceTheFirstHasLeft) {
  tick(joining());
  play_until("minute_hand");
  TickInput input;
  for (std::uint32_t i = 1; i < 4; ++i) input.of({i}).join = true;
  tick(input);
  play_until("cobwebs");
  input = {};
  input.of({0}).leave = true;
  tick(input);
  play_until("", {1});
  EXPECT_EQ(std::ranges::count(achievements, "birthday"), 3);
}

}  // namespace
}  // namespace orrery::test::manor
