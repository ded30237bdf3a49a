#include "../../../examples/crates/crates.hpp"

#include "../cued.hpp"
#include "support/worlds.hpp"

namespace crates {
namespace {

/// For each level, clicks four seconds apart that win gold.
const std::array<std::vector<Vec2>, level_count> solutions{{
    {{713, 454}},
    {{700, 511}, {556, 502}},
    {{458, 361}, {714, 524}, {800, 334}},
    {{768, 472}},
    {{696, 510}, {224, 269}},
    {{927, 339}, {1188, 329}},
    {{665, 499}},
    {{155, 324}},
    {{523, 411}, {524, 589}},
    {{452, 465}, {725, 335}},
    {{423, 332}, {406, 408}, {456, 382}},
    {{645, 477}, {743, 507}},
    {{399, 293}, {889, 306}},
    {{600, 573}},
    {{570, 413}},
}};

struct Crates : testing::Test {
  Crates() {
    game.add(rules);
    use_folder(game, CRATES_ASSETS);
    world = game.start();
    game.step(world, test::joining());
  }

  void wait(int ticks) { test::run_ticks(game, world, ticks); }
  TickInput clicking(Vec2 point) const {
    TickInput input;
    input.of({0}).frame.pointer = point;
    input.of({0}).frame.set_button(game.controls.button_slot("action"), true);
    return input;
  }
  void click(Vec2 point) {
    game.step(world, clicking(point));
    wait(1);
  }
  static TickInput undoing() {
    TickInput input;
    input.of({0}).commands.push_back(Any{Undo{}});
    return input;
  }
  void choose(std::uint32_t level) {
    click(card_of(level).center());
    wait(59);
  }

  const Attempt& attempt() const { return world.get<Attempt>(); }
  std::size_t crates_left() const { return world.query<With<Crate>>().size(); }

  Game game{"crates"};
  World world{game};
};

struct CratesLevel : Crates, testing::WithParamInterface<std::uint32_t> {};

/// A fall of crates is chaotic, so that any change to the solver moves it. The clicks are tried a few pixels apart.
TEST_P(CratesLevel, IsWonWithGoldThroughInputsAlone) {
  choose(GetParam());
  const World start = world;
  Random random = Random::seeded(1);
  for (int tries = 0; tries < 100 && attempt().won != Medal::gold; ++tries) {
    world = start;
    for (const Vec2 point : solutions[GetParam()]) {
      if (attempt().won != Medal::none) break;
      click(point + random.point_in(Box{}.grown(3)));
      wait(238);
    }
  }
  EXPECT_EQ(crates_left(), 0U);
  EXPECT_EQ(world.get<Cabinet>().medal_in(puzzle_of(world, GetParam()).map), Medal::gold);
}

TEST_P(CratesLevel, LosesNoCrateByItself) {
  click(card_of(GetParam()).center());
  const std::size_t at_first = crates_left();
  wait(600);
  EXPECT_GT(at_first, 0U);
  EXPECT_EQ(crates_left(), at_first);
}

INSTANTIATE_TEST_SUITE_P(Each, CratesLevel, testing::Range(0U, level_count));

TEST_F(Crates, AWinPostsTheBestShotAndCountsEachGoldOnce) {
  for (const std::size_t achievements : {3, 2}) {
    choose(0);
    const std::size_t crates = crates_left();
    click({100, 300});
    for (auto [crate] : world.query<Entity, With<Crate>>()) world.destroy(crate);
    wait(1);
    EXPECT_EQ(test::cued<Scored>(world).at(0).value, static_cast<double>(crates));
    EXPECT_EQ(test::cued<Achieved>(world).size(), achievements);
    click(levels_button.center());
  }
}

TEST_F(Crates, MedalPlayLimitsClicksAndCasualPlayDoesNot) {
  choose(0);
  for (int i = 0; i < 10; ++i) click({100, 300});
  EXPECT_EQ(attempt().clicks, puzzle_of(world, 0).clicks_for(Medal::bronze));
  click(levels_button.center());
  EXPECT_EQ(crates_left(), 0U);
  click(casual_button.center());
  choose(0);
  for (int i = 0; i < 150; ++i) click({100, 300});
  EXPECT_EQ(attempt().clicks, 150);
}

TEST_F(Crates, UndoBringsBackCratesJointsAndTheClickEvenFromASave) {
  choose(2);
  const std::size_t crates = crates_left(), joints = world.query<With<Joint>>().size();
  click({460, 310});
  wait(180);
  ASSERT_LT(crates_left(), crates);
  const std::uint64_t now = world.tick();
  EXPECT_TRUE(test::resumes_exactly(game, world, 30,
                                    [now](std::uint64_t tick) { return tick == now + 5 ? undoing() : TickInput{}; }));
  game.step(world, undoing());
  wait(120);
  EXPECT_EQ(attempt().clicks, 0);
  EXPECT_EQ(crates_left(), crates);
  EXPECT_EQ(world.query<With<Joint>>().size(), joints);
}

TEST_F(Crates, APlayerBringsMedalsAndTheBestAreKept) {
  TickInput input;
  input.of({1}).join = true;
  input.of({1}).brings = Any{Cabinet{{{"maps/02.tmx", Medal::silver}, {"maps/02.tmx", Medal::bronze}}}};
  game.step(world, input);
  EXPECT_EQ(world.get<Cabinet>().medal_in(puzzle_of(world, 1).map), Medal::silver);
}

}  // namespace
}  // namespace crates
