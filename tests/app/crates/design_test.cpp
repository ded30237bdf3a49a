#include "../../../examples/crates/design.hpp"

#include <gmock/gmock.h>

#include "../cued.hpp"
#include "archive/scratch_folder.hpp"
#include "support/worlds.hpp"

namespace crates {
namespace {

/// A heap of things of every kind on an island.
Design heap(Random& random, int count) {
  Design design{"Heap",
                {{Ground::rock, 10, 14, 21, 15}, {Ground::ice_fall, 10, 13, 10, 13}, {Ground::spring, 20, 13, 21, 13}}};
  for (int i = 0; i < count; ++i) {
    const auto kind = static_cast<Kind>(i < 3 ? 0 : random.between(0, 7));
    const Vec2 middle = random.point_in({{440, 200}, {840, 520}});
    design.things.push_back(Thing::near(kind, middle, random.range(0, 360)));
  }
  return design;
}

const Design ledge{"Ledge", {{Ground::rock, 15, 12, 17, 12}}, {Thing::near(Kind::crate, {700, 460}, 0)}};

struct PlayersLevel : testing::Test {
  PlayersLevel() {
    game.add(rules);
    use_folder(game, CRATES_ASSETS);
    world = game.start();
    game.step(world, test::joining());
  }

  template <class Command>
  static TickInput sending(const Command& command) {
    TickInput input;
    input.of({0}).commands.push_back(Any{command});
    return input;
  }
  void wait(int ticks) { test::run_ticks(game, world, ticks); }
  void click(Vec2 point) {
    TickInput input;
    input.of({0}).frame.pointer = point;
    input.of({0}).frame.set_button(game.controls.button_slot("action"), true);
    game.step(world, input);
    wait(1);
  }
  static std::vector<std::uint64_t> bodies_in(const World& seen) {
    std::vector<std::uint64_t> places;
    for (const auto [at] : seen.query<const Transform, With<Body>>()) places.push_back(hash_value(at));
    return places;
  }

  Game game{"crates"};
  World world{game};
};

TEST_F(PlayersLevel, PlaysAsFromAFreshStartWhateverCameBefore) {
  Random random = Random::seeded(9);
  click(card_of(2).center());
  for (int round = 0; round < 8; ++round) {
    click(random.point_in({{400, 300}, {900, 500}}));
    wait(20);
    game.step(world, sending(Undo{}));
    game.step(world, sending(heap(random, 8 + 2 * round)));
    wait(3);
    if (round % 2 == 0) click(restart_button.center());
    for (int shot = 0; shot < 3; ++shot) {
      click(random.point_in({{400, 300}, {900, 550}}));
      wait(25);
    }
    edit::Proof proof{game, level_rules(), shared_from(world.get<Outing>())};
    proof.run();
    ASSERT_THAT(bodies_in(world), testing::Not(testing::IsEmpty()));
    ASSERT_EQ(bodies_in(proof.world()), bodies_in(world)) << round;
  }
}

TEST_F(PlayersLevel, GoesOnFromASave) {
  Random random = Random::seeded(2);
  game.step(world, sending(heap(random, 12)));
  wait(10);
  click({600, 500});
  const std::uint64_t now = world.tick();
  EXPECT_TRUE(test::resumes_exactly(game, world, 30, [now](std::uint64_t tick) {
    return tick == now + 5 ? sending(Undo{}) : tick == now + 9 ? sending(Shot{640, 500}) : TickInput{};
  }));
}

TEST_F(PlayersLevel, EarnsNothingToKeepAndLeadsBackToTheGamesOwn) {
  game.step(world, sending(ledge));
  wait(5);
  click({670, 465});
  for (int tick = 0; tick < 300; ++tick) {
    wait(1);
    ASSERT_TRUE(test::cued<Award>(world).empty() && test::cued<Achieved>(world).empty());
  }
  EXPECT_EQ(world.get<Attempt>().won, Medal::cleared);
  click(next_button.center());
  click(card_of(0).center());
  EXPECT_FALSE(world.find<Outing>());
  EXPECT_EQ(world.query<With<Crate>>().size(), 3U);
}

TEST_F(PlayersLevel, IsIgnoredIfItIsNotAllowed) {
  for (const auto spoil : std::initializer_list<void (*)(Design&)>{
           [](Design& d) { d.things.clear(); }, [](Design& d) { d.things.resize(151, d.things[0]); },
           [](Design& d) { d.things[0].x = 5000; }, [](Design& d) { d.title = "a\nb"; },
           [](Design& d) { d.title = "\xC3"; }}) {
    Design design = ledge;
    spoil(design);
    game.step(world, sending(design));
    wait(1);
    EXPECT_EQ(world.state<Mode>(), Mode::select);
  }
}

TEST_F(PlayersLevel, IsNotSolvedByAShotAtAButtonNorByItself) {
  const auto is_solved = [this](const Design& design, Vec2 point) {
    const Shot shot{static_cast<std::uint16_t>(point.x), static_cast<std::uint16_t>(point.y)};
    edit::Proof proof{game, level_rules(), shared_from({design, {{200, shot}}, 400})};
    proof.run();
    EXPECT_TRUE(proof.world().find<Outing>());
    return proof.is_solved();
  };
  EXPECT_TRUE(is_solved(ledge, {670, 465}));
  EXPECT_FALSE(is_solved(ledge, levels_button.center()));
  EXPECT_FALSE(is_solved({.things = ledge.things}, {670, 465}));
}

TEST(Terrain, IsGivenBackByItsPatches) {
  Random random = Random::seeded(5);
  for (int round = 0; round < 50; ++round) {
    Terrain terrain;
    for (int stroke = 0; stroke < round; ++stroke) {
      const Int2 first = floor_to_int2(random.point_in({{-2, -2}, {32, 18}}));
      const auto ground = static_cast<Ground>(random.between(0, 7));
      each_cell({first, first + floor_to_int2(random.point_in({{1, 1}, {9, 5}}))},
                [&](Int2 cell) { terrain.set(cell, stroke % 4 == 3 ? std::nullopt : std::optional{ground}); });
    }
    EXPECT_TRUE(Terrain{terrain.patches()} == terrain);
  }
}

TEST_F(PlayersLevel, InTheDocsStillOpens) {
  const std::string page = test::contents_of(CRATES_ASSETS "/../../../docs/level-codes.md");
  EXPECT_EQ(edit::read_level_code(game, level_rules(), page)->level.as<Design>()->things.size(), 8U);
}

TEST_F(PlayersLevel, HasAShortCode) {
  Random random = Random::seeded(1);
  for (const auto& [things, most] : {std::pair{3, 80U}, {15, 140U}, {150, 820U}}) {
    const Outing outing{heap(random, things), {{100, {600, 400}}, {350, {700, 410}}}, 600};
    const std::size_t size = edit::write_level_code(game, level_rules(), shared_from(outing))->size();
    RecordProperty(concat("things_", things), concat(size));
    EXPECT_LE(size, most);
  }
}

}  // namespace
}  // namespace crates
