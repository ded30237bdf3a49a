#include "orrery/rpg/ground.hpp"

#include "arena.hpp"
#include "orrery/logic/actor.hpp"
#include "orrery/logic/navigation.hpp"
#include "orrery/rpg/combat.hpp"
#include "orrery/rpg/death.hpp"
#include "orrery/rpg/items.hpp"
#include "orrery/rpg/regions.hpp"
#include "orrery/rpg/statuses.hpp"
#include "orrery/rpg/swarms.hpp"
#include "orrery/scene/placed_map.hpp"
#include "orrery/scene/shading.hpp"

namespace orrery::test {
namespace {

using namespace rpg;

class Ground : public Arena {
 public:
  /// Rows of cells of 16 pixels, with a space between rows. A digit is that tile id, and anything else is empty.
  static std::string layer(std::string_view name, std::string_view rows, std::string_view properties = {}) {
    std::string cells;
    for (const char cell : rows)
      cells += cell == ' ' ? "" : concat(cells.empty() ? "" : ",", cell >= '1' && cell <= '9' ? cell : '0');
    return concat("\n<layer name=\"", name, "\" width=\"8\" height=\"3\"><properties>", properties,
                  "</properties><data encoding=\"csv\">", cells, "</data></layer>");
  }
  Name map_of(std::string_view layers) { return write_map(layers, R"(width="8" height="3")"); }
  void lay(std::string_view layers, std::string_view rules = {}) {
    start(concat("[race.fish]\ncan = 'swim'\n[race.bird]\ncan = 'fly'\n[status.ghost]\ncan = 'pass_walls'\n", rules),
          2);
    place_map(world(), map_of(layers));
  }
  Gait gait(Entity entity) { return world().get<Footing>(entity).gait; }
};

TEST_F(Ground, WaterStopsAWalkerWhoSlidesAlongIt) {
  lay(layer("Water", "..11.... ..11.... ..11...."));
  const Entity walker = hero({8, 8});
  EXPECT_TRUE(resumes_exactly(game, world(), 50, walking({0.8F, 0.6F})));
  EXPECT_NEAR(at(walker).x, 31.5, 0.5);
  EXPECT_NEAR(at(walker).y, 38, 0.1);
  EXPECT_EQ(lost(walker), 0);
}

TEST_F(Ground, ASwimmerIsSlowedAndAFlierIsNot) {
  lay(layer("water", "11111111 11111111 11111111"));
  for (const auto& [race, how, reached] : {std::tuple{"fish", Gait::swimming, 36}, {"bird", Gait::flying, 60}}) {
    const Entity one = hero({0, 8}, race);
    run(1);
    run(60, walking({1, 0}));
    EXPECT_EQ(gait(one), how);
    EXPECT_NEAR(at(one).x, reached, 0.1);
  }
}

TEST_F(Ground, OneWhoFallsOrSinksIsPutBackAndHurt) {
  lay(layer("pit", "..11.... ..11.... ..11....") + layer("water", ".....111 .....111 .....111") +
      layer("floor", "........ ........ ..11...."));
  const Entity walker = hero({8, 8});
  world().add(walker, Sprite{"tiles.png"});
  EXPECT_TRUE(resumes_exactly(game, world(), 45, walking({1, 0})));
  EXPECT_EQ(gait(walker), Gait::falling);
  EXPECT_LT(world().get<Sprite>(walker).scale.x, 0.5);
  EXPECT_TRUE(resumes_exactly(game, world(), 30));
  EXPECT_EQ(lost(walker), 25);
  EXPECT_LT(at(walker).x, 28);
  EXPECT_EQ(world().get<Sprite>(walker).scale, (Vec2{1, 1}));

  teleport(world(), walker, main_level, {8, 40});
  run(60, walking({1, 0}));
  EXPECT_NEAR(at(walker).x, 68, 0.1);
  teleport(world(), walker, main_level, {110, 40});
  run(60);
  EXPECT_EQ(lost(walker), 50);
  EXPECT_LT(at(walker).x, 80);
}

TEST_F(Ground, ATrapdoorDropsOneWhoStandsStillOnlyOnce) {
  lay(layer("pit", ".111.... .111.... .111...."));
  const Entity walker = hero({40, 24}), trapdoor = world().spawn(Zone{{{16, 0}, {64, 48}}}, GroundPatch{});
  run(5);
  order(trapdoor, "disable");
  run(200);
  EXPECT_EQ(lost(walker), 25);
}

TEST_F(Ground, AGhostPassesThroughWallsButNotOffTheMapAndEndsOutsideThem) {
  lay(layer("walls", "..11.... ..11.... ..11....", R"(<property name="solid" type="bool" value="true"/>)"));
  const Entity one = hero({8, 24});
  order(one, "afflict(ghost)");
  EXPECT_TRUE(resumes_exactly(game, world(), 200, walking({1, 0})));
  EXPECT_EQ(at(one).x, 127);
  run(80, walking({-1, 0}));
  order(one, "dispel(ghost)");
  EXPECT_GE(at(one).x, 67.9);
  run(60, walking({-1, 0}));
  EXPECT_NEAR(at(one).x, 68, 0.1);
}

TEST_F(Ground, NavigatorsTakeTheWaysThatBearThem) {
  lay(layer("water", "..11.... ..11.... ..11....") + layer("floor", "........ ........ ..11...."));
  const Entity walker = monster({8, 8}), bird = monster({8, 8}, "bird");
  for (const Entity each : {walker, bird}) {
    world().add<Navigator>(each);
    refresh(world(), each);
    go_to(world(), each, Vec2{100, 8});
  }
  run(50);
  EXPECT_GT(at(walker).y, 30);
  EXPECT_NEAR(at(bird).y, 8, 1);
  run(100);
  EXPECT_EQ(world().get<Navigator>(walker).status, Travel::arrived);
}

TEST_F(Ground, DropsAndBlinksEndWhereAWalkerCanStand) {
  lay(layer("water", "..111111 ..111111 ..111111"));
  const Entity bird = monster({100, 24}, "bird"), walker = hero({8, 24});
  ASSERT_EQ(drop(world(), outside, goods(coins, 3), bird), Refusal::none);
  for (const auto [pile] : world().query<Entity, With<Pickup>>()) EXPECT_LT(at(pile).x, 32);
  order(walker, "blink(point(8, 200))");
  EXPECT_NEAR(at(walker).y, 47, 1);
}

TEST_F(Ground, AGroundOfOnesOwnRunsItsScripts) {
  lay(layer("lava", "11111111 ........ ........"),
      "[ground.lava]\npulse_seconds = 0.5\non_enter = 'hurt(10)'\non_pulse = 'hurt(1)'");
  const Entity walker = hero({8, 8}), bird = monster({8, 8}, "bird");
  run(65);
  EXPECT_EQ(lost(walker), 12);
  EXPECT_EQ(lost(bird), 0);
}

TEST_F(Ground, ARegionIsAnnouncedOnceAndKeepsItsRules) {
  lay(layer("ground", "........ ........ ........"), "[status.sick]\nharmful = true");
  world().spawn(Zone{{{20, 0}, {40, 48}}}, Region{"Town", Peace::safe});
  world().spawn(Zone{{{40, 0}, {60, 48}}}, Region{"Town", Peace::safe});
  world().spawn(Zone{{{60, 0}, {128, 48}}}, Region{"Pit", Peace::arena});
  const Entity one = hero({8, 8}), two = hero({100, 8}, {}, 1), rat = monster({8, 30});
  std::vector<std::string> titles;
  for (int tick = 0; tick < 70; ++tick) {
    run(1, walking({1, 0}));
    for (const Cue& cue : world().cues()) {
      if (const auto* entered = cue.value.as<RegionEntered>(); entered && entered->player.index == 0)
        titles.emplace_back(entered->title.view());
    }
    if (tick != 30) continue;
    EXPECT_EQ(hurt(world(), one, 5, {}, rat) + hurt(world(), rat, 5, {}, one), 0);
    EXPECT_FALSE(afflict(world(), one, {{"sick"}}, rat));
    EXPECT_FALSE(nearest_foe(world(), rat, 60));
    EXPECT_EQ(stance_between(world(), one, two), Stance::ally);
  }
  EXPECT_THAT(titles, ElementsAre("Town", "Pit"));
  EXPECT_EQ(stance_between(world(), one, two), Stance::foe);
}

TEST_F(Ground, ABorderWrapsTheMapBehindADistortion) {
  lay(layer("ground", "11111111 11111111 11111111"));
  world().spawn(Border{.width = 16, .up_and_down = false});
  const Entity one = hero({90, 24});
  const auto is_distorted = [&] {
    return bool{zone_of(world(), Player{0}, [this](Entity zone) { return world().has<Shading>(zone); })};
  };
  run(10, walking({1, 0}));
  EXPECT_FALSE(is_distorted());
  EXPECT_TRUE(resumes_exactly(game, world(), 30, walking({1, 0})));
  EXPECT_NEAR(at(one).x, 2, 0.1);
  EXPECT_TRUE(is_distorted());
}

class Swarms : public Ground {
 public:
  Swarms() {
    for (const char* kind : {"rat", "bat", "imp"})
      write(concat("prefabs/", kind, ".toml"),
            concat("Named = '", kind, "'\nActor = true\nCollider = { radius = 3 }\nNavigator = true"));
  }
  /// Each nest's level and swarms, from the left.
  std::vector<std::string> nests() {
    std::vector<std::string> found;
    for (const auto [nest] : world().query<const Nest>()) {
      found.push_back(concat(nest.level));
      for (const Ref<kind::swarm> swarm : nest.swarms) found.back() += concat(' ', swarm.name);
    }
    return found;
  }
  std::size_t monsters() { return count<Navigator>(); }

  static constexpr const char* rules = R"([swarm.rats]
kinds = { rat = 3, bat = 1 }
count = [3, 5]
return_seconds = 10
[swarm.imps]
kinds = "imp"
count = 2
levels = [3, 9]
return_seconds = 0
[swarm.never]
kinds = ["bat"]
chance = 0
)";
};

TEST_F(Swarms, LayersAddToAndClearWhatLiesUnderThemUpToALimit) {
  lay(R"(<properties><property name="most_swarms" type="int" value="2"/></properties>)" +
          layer("swarm_levels", "1234.... ........ ........") + layer("swarm_rats", "111111.. ........ ........") +
          layer("dark", ".11.1... ........ ........", R"(<property name="swarm" value="imps"/>)") +
          layer("swarm_never", "..1..... ........ ........") + layer("swarm_clear", "...1.... ........ ........") +
          layer("swarm_imps", "....1... ........ ........", R"(<property name="clears" type="bool" value="true"/>)") +
          layer("swarm_points", "11111.1. ........ ........"),
      rules);
  run(1);
  EXPECT_THAT(nests(), ElementsAre("1 rats", "2 imps rats", "3 never imps", "1 imps"));
  EXPECT_FALSE(MapReader(world(), maps_in(world())[0]).layer(0).visible);
}

TEST_F(Swarms, TheirLayersBlockNoOne) {
  lay(layer("swarm_points", "..11.... ..11.... ..11....",
            R"(<property name="solid" type="bool" value="true"/><property name="water" type="bool" value="true"/>)"));
  const Entity walker = hero({8, 24});
  run(90, walking({1, 0}));
  EXPECT_NEAR(at(walker).x, 98, 0.1);
}

TEST_F(Swarms, OneAppearsWhenAPlayerComesNearAndReturnsAfterADelay) {
  lay(layer("swarm_levels", "22222222 22222222 22222222") + layer("swarm_rats", "11111111 11111111 11111111") +
          layer("swarm_imps", "11111111 11111111 11111111") + layer("swarm_points", "........ ...1.... ........"),
      rules);
  const Entity player = hero({400, 24});
  run(30);
  EXPECT_EQ(monsters(), 0);
  teleport(world(), player, main_level, {200, 24});
  EXPECT_TRUE(resumes_exactly(game, world(), 12));
  EXPECT_THAT(monsters(), AllOf(testing::Ge(3), testing::Le(5)));
  List<Entity> members;
  for (const auto [entity, own] : world().query<Entity, const Actor, With<Navigator>>()) {
    EXPECT_EQ(own.level, 2);
    EXPECT_LE(distance(at(entity), {56, 24}), 24);
    members.push_back(entity);
  }
  for (const Entity member : members) kill(world(), member);
  run(590);
  EXPECT_EQ(monsters(), 0);
  teleport(world(), player, main_level, {60, 24});
  run(100);
  EXPECT_EQ(monsters(), 0);
  teleport(world(), player, main_level, {200, 24});
  run(12);
  EXPECT_GE(monsters(), 3);
}

TEST_F(Swarms, WrongLayersAndNumbersAreLoadErrors) {
  write("rules/game.toml", rules);
  const std::string all = "11111111 11111111 11111111";
  EXPECT_THAT(
      errors_in(map_of(layer("swarm_points", all) + layer("a", all, R"(<property name="swarm" value="ratz"/>)"))),
      testing::ContainsRegex(R"(tmx:[0-9]+: layer "a": there is no swarm "ratz"; did you mean rats)"));
  EXPECT_THAT(errors_in(map_of(layer("swarm_rats", all))),
              testing::ContainsRegex("tmx:[0-9]+: layer \"swarm_rats\": its swarms have nowhere to appear"));
  EXPECT_THAT(refusal("[swarm.a]\nkinds = 'rat'\ncount = [4, 2]"), HasSubstr(":3: swarm.a: nothing lies from 4 to 2"));
  EXPECT_THAT(refusal("[swarm.a]\nkinds = 'rat'\ncount = 0"), HasSubstr(":3: swarm.a: count must be from 1 to 1000"));
  EXPECT_THAT(refusal("[swarm.a]\nkinds = 'ratt'"), HasSubstr(":2: swarm.a: "));
}

}  // namespace
}  // namespace orrery::test
