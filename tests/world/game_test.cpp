#include "components.hpp"
#include "orrery/world/states.hpp"

namespace orrery::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct Log {
  Text text;
};
ORRERY_DESCRIBE(Log, text);

auto note(const char* word) {
  return [word](Log& log) { log.text += word; };
}

std::string_view log_of(const World& world) { return world.get<Log>().text; }

TEST(Schedule, RunsPhasesAndSystemsInTheirStatedOrder) {
  constexpr Phase think{"think"}, tidy{"tidy"};
  Game game{"order"};
  game.phase_before(Phase::control, think);
  game.phase_after(Phase::late, tidy);
  game.system(tidy, note("e"));
  game.system(Phase::react, note("c")).named("score");
  game.system(Phase::react, note("d"));
  game.system(Phase::react, note("b")).before("score");
  game.system(think, note("a"));
  game.system(think, note("!")).when([](const World& world) { return world.tick() == 1; });
  World world = game.start();
  run_ticks(game, world, 2);
  EXPECT_EQ(log_of(world), "abcdea!bcde");
  EXPECT_THAT(fault_of([&] { game.system(Phase::react, note("")).before("scroe"); }), HasSubstr("did you mean score?"));
  EXPECT_THAT(fault_of([&] { game.system(Phase{"nope"}, note("")); }), HasSubstr("no phase"));
}

TEST(Schedule, EarlySystemsComeFirstWheneverTheyAreAdded) {
  Game game{"order"};
  game.system(Phase::move, note("d"));
  game.system(Phase::move, note("b")).named("engine").early();
  game.system(Phase::move, note("a")).before("engine");
  game.system(Phase::move, note("c")).early();
  World world = game.start();
  game.step(world);
  EXPECT_EQ(log_of(world), "abcd");
}

TEST(Schedule, AFaultNamesItsTickAndSystem) {
  Game game{"faults"};
  game.system(Phase::late, [](Health& /*health*/) {}).named("heal");
  World world = game.start();
  world.spawn(Health{});
  EXPECT_THAT(fault_of([&] { game.step(world); }),
              testing::StartsWith("tick 0, in heal: the parameter Health& asks for a singleton"));
}

TEST(Schedule, AFeatureIsAddedOnce) {
  Game game{"features"};
  const Game::Feature feature = [](Game& added_to) { added_to.system(Phase::late, note("x")); };
  game.add(feature);
  game.add(feature);
  World world = game.start();
  game.step(world);
  EXPECT_EQ(log_of(world), "x");
}

enum class Mode { select, play, result };
ORRERY_DESCRIBE(Mode, select, play, result);

TEST(States, HooksSystemsAndEntitiesFollowTheState) {
  Game game{"states"};
  game.on_enter(Mode::select, note("[select"));
  game.on_exit(Mode::select, note("]"));
  game.on_enter(Mode::play, [](World& world) { world.spawn(Health{}, during(Mode::play)); });
  game.system(Phase::control, note(".")).during(Mode::play);
  game.system(Phase::late, [](World& world) {
    if (world.seconds_in<Mode>() >= 2 * world.dt())
      world.enter(world.state<Mode>() == Mode::play ? Mode::select : Mode::play);
  });
  World world = game.start();
  run_ticks(game, world, 4);
  EXPECT_EQ(world.state<Mode>(), Mode::play);
  EXPECT_EQ(world.entity_count(), 1U);
  run_ticks(game, world, 3);
  EXPECT_EQ(log_of(world), "[select]...[select");
  EXPECT_EQ(world.entity_count(), 0U);
  EXPECT_TRUE(resumes_exactly(game, world, 20));
}

TEST(States, WorkWithNoHooksAndRestartWhenEnteredAgain) {
  const Game game{"states"};
  World world = game.start();
  world.enter(Mode::result);
  EXPECT_EQ(world.state<Mode>(), Mode::select);
  run_ticks(game, world, 5);
  const Entity banner = world.spawn(during(Mode::result));
  world.enter(Mode::result);
  game.step(world);
  EXPECT_EQ(world.state<Mode>(), Mode::result);
  EXPECT_EQ(world.seconds_in<Mode>(), world.dt());
  EXPECT_FALSE(world.alive(banner));
}

struct Hit {
  int damage = 0;
};
ORRERY_DESCRIBE(Hit, damage);

void log_hit(World& world, const Hit& hit) { world.edit<Log>().text += concat(world.tick(), ":", hit.damage, " "); }

TEST(WorldEvents, FiredOnesPassThroughListenersInOrder) {
  struct Undescribed {
    std::string word;
  };
  Game game{"events"};
  game.on<Undescribed>([](World&, Undescribed& event) { event.word += "b"; });
  game.on<Undescribed>([](World&, Undescribed& event) { event.word += "a"; }, -1);
  EXPECT_EQ(game.start().fire(Undescribed{}).word, "ab");
}

TEST(WorldEvents, QueuedOnesArriveAsThePhaseEnds) {
  Game game{"events"};
  game.on<Hit>([](World& world, Hit& hit) {
    if (hit.damage == 1) world.queue(Hit{3});
    hit.damage *= 10;
  });
  game.on<Hit>([](World& world, std::span<const Hit> hits) {
    world.edit<Log>().text += concat("(", hits.size(), " from ", hits[0].damage, ")");
  });
  game.system(Phase::control, [](World& world) {
    world.queue(Hit{1});
    world.queue(Hit{2});
  });
  game.system(Phase::control, note("control"));
  game.system(Phase::forces, note("forces"));
  World world = game.start();
  game.step(world);
  EXPECT_EQ(log_of(world), "control(2 from 10)(1 from 30)forces");
}

TEST(WorldEvents, ListenersThatQueueForEverDoNotHangATick) {
  Game game{"events"};
  game.on<Hit>([](World& world, const Hit& hit) { world.queue(Hit{world.edit<Health>().points = hit.damage + 1}); });
  World world = game.start();
  world.queue(Hit{});
  game.step(world);
  const int after_one_tick = world.get<Health>().points;
  EXPECT_TRUE(resumes_exactly(game, world, 2));
  EXPECT_EQ(world.get<Health>().points, 3 * after_one_tick);
}

TEST(WorldEvents, DelayedOnesWaitInTheWorldAndKeepTheirOrder) {
  Game game{"events"};
  game.on<Hit>(log_hit);
  World world = game.start({.tick_rate = 10});
  game.step(world);
  const Entity cancelled = world.queue_after(0.3F, Hit{9});
  for (const int damage : {1, 2, 3}) world.queue_after(0.5F, Hit{damage});
  const Entity sluggard = world.spawn(TimeScale{0.5F});
  world.set_parent(world.queue_after(0.5F, Hit{4}), sluggard);
  world.destroy(cancelled);
  EXPECT_TRUE(resumes_exactly(game, world, 12));
  EXPECT_EQ(log_of(world), "6:1 6:2 6:3 11:4 ");
  EXPECT_EQ(world.entity_count(), 1U);
}

TEST(WorldEvents, ADelayIsTheSameFromAnyPartOfATickAndOutlastsTheMainLevel) {
  Game game{"events"};
  game.on<Hit>(log_hit);
  game.on_join([](World& world, Player player) {
    world.spawn_in(world.add_level("cave"), player);
    world.queue_after(0.5F, Hit{1});
  });
  game.system(Phase::late, [](World& world) {
    if (world.tick() == 0) world.queue_after(0.5F, Hit{2});
  });
  World world = game.start();
  run_ticks(game, world, 40, [](std::uint64_t) { return joining(); });
  EXPECT_EQ(log_of(world), "30:1 30:2 ");
}

TEST(Cues, LastOneTickAndAreNotState) {
  Game noisy{"noisy"};
  const Game quiet{"quiet"};
  noisy.system(Phase::late, [](World& world) { world.cue(Hit{5}, 77); });
  World loud = noisy.start(), silent = quiet.start();
  run_ticks(noisy, loud, 3);
  run_ticks(quiet, silent, 3);
  ASSERT_EQ(loud.cues().size(), 1U);
  EXPECT_EQ(loud.cues()[0].value.as<Hit>()->damage, 5);
  EXPECT_EQ(loud.cues()[0].key, 77U);
  EXPECT_EQ(loud.cues()[0].tick, 2U);
  EXPECT_EQ(loud.checksum(), silent.checksum());
}

Game healing_game() {
  Game game{"levels"};
  game.on_join([](World& world, Player player) { world.spawn(player); });
  game.system(Phase::react, [](Query<Health> all) { all.each([](Health& health) { ++health.points; }); });
  return game;
}

TEST(Levels, OneWithNoPlayerFreezes) {
  const Game game = healing_game();
  World world = game.start();
  const Level cave = world.add_level("cave");
  const Entity at_home = world.spawn(Health{0}), in_cave = world.spawn_in(cave, Health{0});
  const Entity unplaced = world.spawn_in(Level{}, Health{0});
  const auto points = [&] {
    return std::array{world.get<Health>(at_home).points, world.get<Health>(in_cave).points,
                      world.get<Health>(unplaced).points};
  };
  game.step(world, joining(2));
  EXPECT_THAT(points(), ElementsAre(1, 0, 1));

  const std::vector<Entity> heroes = entities_in(world.query<Entity, With<Player>>());
  world.move_to(heroes[0], cave);
  EXPECT_TRUE(resumes_exactly(game, world, 1));
  EXPECT_THAT(points(), ElementsAre(2, 1, 2));

  world.move_to(heroes[1], cave);
  game.step(world);
  for (const Entity hero : heroes) world.destroy(hero);
  EXPECT_TRUE(resumes_exactly(game, world, 1));
  EXPECT_THAT(points(), ElementsAre(2, 3, 4)) << "players with no entity stay where they last were";
  EXPECT_EQ(world.level_of(Player{1}), cave);
  EXPECT_THAT(entities_in(world.query<Entity>().in(main_level)), ElementsAre(at_home));

  world.keep_awake(main_level);
  game.step(world);
  EXPECT_THAT(points(), ElementsAre(3, 4, 5));
}

TEST(Levels, ADiscardedOneTakesItsEntitiesAndSingletonsWithIt) {
  const Game game = healing_game();
  World world = game.start();
  const Level cave = world.add_level("cave");
  const Entity rat = world.spawn_in(cave, Health{}), cat = world.spawn(Health{});
  world.edit<Place>(cave).at.x = 1;
  EXPECT_EQ(world.find_level("cave"), cave);
  EXPECT_THAT(fault_of([&] { world.add_level("cave"); }), HasSubstr("already"));

  world.discard(cave);
  const Level tower = world.add_level("tower");
  world.spawn_in(tower, Health{});
  EXPECT_TRUE(world.alive(cat) && !world.alive(rat) && !world.exists(cave));
  EXPECT_EQ(world.find<Place>(tower), nullptr);
  EXPECT_TRUE(world.query<Health>().in(cave).empty());
  EXPECT_THAT(world.levels(), ElementsAre(main_level, tower));
  EXPECT_THAT(fault_of([&] { world.spawn_in(cave); }), HasSubstr("does not exist"));
}

TEST(Time, ScalesMultiplyAndHitStopEnds) {
  Game game{"time"};
  game.system(Phase::move, [](World& world, Query<Entity, Place> all) {
    for (auto [entity, place] : all) place.at.x += world.time_scale(entity);
  });
  World world = game.start({.tick_rate = 10});
  const Entity knight = world.spawn(Place{}, TimeScale{2}), sword = world.spawn(Place{}), bat = world.spawn(Place{});
  world.set_parent(sword, knight);
  world.edit<TimeScale>(main_level).scale = 0.25F;
  world.slow(knight, 0, 0.3F);
  EXPECT_TRUE(resumes_exactly(game, world, 5));
  EXPECT_EQ(world.get<Place>(sword).at.x, 2 * 0.5F);
  EXPECT_EQ(world.get<Place>(bat).at.x, 5 * 0.25F);

  world.slow(main_level, 0, 0.2F);
  EXPECT_TRUE(resumes_exactly(game, world, 3));
  EXPECT_EQ(world.get<Place>(bat).at.x, 6 * 0.25F);
}

TEST(Time, SlowingLeavesReferencesValidAndCanCoverTheWholeWorld) {
  World world;
  const Entity first = world.spawn(Health{1}), second = world.spawn(Health{2});
  Health& health = world.edit<Health>(first);
  world.slow(first, 0.5F, 1);
  world.slow(Level{}, 0.5F, 1);
  world.edit<TimeScale>().scale = 3;
  health.points = 7;
  EXPECT_EQ(world.get<Health>(first).points, 7);
  EXPECT_EQ(world.time_scale(first), 0.75F);
  EXPECT_EQ(world.time_scale(second), 1.5F);
}

TEST(Time, ATimerRingsOnceAfterItsSeconds) {
  const World world;
  Timer timer = world.timer(0.05F);
  const std::array rings{timer.advance(), timer.advance(0.5F), timer.advance(), timer.advance(), timer.advance()};
  EXPECT_THAT(rings, ElementsAre(false, false, false, true, false));
  EXPECT_EQ(world.ticks(0.0001F), 1U);
  EXPECT_EQ(world.ticks(-1), 0U);
}

}  // namespace
}  // namespace orrery::test
