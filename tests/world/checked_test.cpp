#include <gmock/gmock.h>

#include <limits>

#include "orrery/core/text.hpp"
#include "orrery/world/history.hpp"
#include "support/worlds.hpp"

namespace orrery::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

struct Buoy {
  Vec2 at;
  bool lit = false;
  double depth = 0;
};
ORRERY_DESCRIBE(Buoy, at, lit, depth);

struct Hold {
  List<Buoy> buoys;
  std::array<float, 3> levels{};
  Any extra;
  Text label;
};
ORRERY_DESCRIBE(Hold, buoys, levels, extra, label);

struct Checked : testing::Test {
  Checked() {
    game.settings.checked = true;
    game.system(Phase::control, [this] { earlier(); }).named("earlier");
    game.system(Phase::react, [this] { later(); }).named("later");
    for (int i = 0; i < 700; ++i) buoys.push_back(world.spawn(Buoy{}));
    hold = world.spawn(Hold{.buoys = {{}, {}}, .extra = Any{Buoy{}}});
    game.step(world);
  }

  /// The Fault of a tick in which the system "later" does `work`.
  std::string fault_in(std::function<void()> work) {
    later = std::move(work);
    const std::string fault = fault_of([&] { game.step(world); });
    later = [] {};
    return fault;
  }

  template <class T>
  T& unmarked(Entity entity) {
    return const_cast<T&>(world.get<T>(entity));
  }

  std::function<void()> earlier = [] {}, later = [] {};
  Game game{"checked"};
  World world{game};
  std::vector<Entity> buoys;
  Entity hold;
};

TEST_F(Checked, NamesTheTickSystemEntityAndFieldOfANan) {
  EXPECT_THAT(fault_in([&] { world.edit<Buoy>(buoys[300]).at.y = not_a_number; }),
              StartsWith("tick 1, in later: entity 300v1 Buoy.at.y is NaN"));
}

TEST_F(Checked, FindsANanHoweverItEntersAndWhereverItLies) {
  const std::pair<const char*, std::function<void()>> ways[] = {
      {"entity 699v1 Buoy.depth is NaN",
       [&] {
         for (auto [entity, buoy] : world.query<Entity, Buoy>()) buoy.depth = entity == buoys[699] ? not_a_number : 1;
       }},
      {"entity 701v1 Buoy.at.x is NaN", [&] { world.spawn(Buoy{{not_a_number, 0}}); }},
      {"entity 700v1 Buoy.at.x is NaN", [&] { world.add(hold, Buoy{{not_a_number, 0}}); }},
      {"Hold.buoys[1].at.x is NaN", [&] { world.edit<Hold>(hold).buoys[1].at.x = not_a_number; }},
      {"Hold.levels[2] is NaN", [&] { world.edit<Hold>(hold).levels[2] = not_a_number; }},
      {"Hold.extra.depth is NaN", [&] { world.edit<Hold>(hold).extra.as<Buoy>()->depth = not_a_number; }},
      {": Buoy.depth is NaN", [&] { world.edit<Buoy>().depth = not_a_number; }},
      {": Buoy(level 1).depth is NaN", [&] { world.edit<Buoy>(main_level).depth = not_a_number; }},
      {"entity 1v1 Buoy.depth is NaN", [&] { world.edit<Buoy>(buoys[1]).depth = not_a_number, world.checksum(); }},
  };
  const World sound = world;
  for (const auto& [wanted, way] : ways) {
    world = sound;
    EXPECT_THAT(fault_in(way), HasSubstr(wanted));
  }
}

TEST_F(Checked, InfinityAndANanThatIsGoneByTheEndOfTheSystemPass) {
  EXPECT_EQ(fault_in([&] {
              world.edit<Buoy>(buoys[0]).at.x = not_a_number;
              world.edit<Buoy>(buoys[0]).at.x = math::infinity;
            }),
            "no fault");
}

TEST_F(Checked, BlamesNoSystemForWhatCameBeforeTheTick) {
  world.edit<Buoy>(buoys[2]).depth = not_a_number;
  EXPECT_THAT(fault_in([] {}), StartsWith("before tick 1, outside any system: entity 2v1 Buoy.depth is NaN"));
  game.on_start([](World& fresh) { fresh.spawn(Buoy{.depth = not_a_number}); });
  EXPECT_THAT(fault_of([&] { game.start(); }), StartsWith("tick 0, in on_start: entity 0v1 Buoy.depth is NaN"));
}

TEST_F(Checked, CatchesAWriteThroughAReferenceKeptFromAnEarlierSystem) {
  Buoy* kept = nullptr;
  earlier = [&] { kept = &world.edit<Buoy>(buoys[5]); };
  EXPECT_THAT(fault_in([&] { kept->at.x = 3; }),
              StartsWith("tick 1, in later: entity 5v1 Buoy.at.x: 0 -> 3 was written with no mark"));
  EXPECT_TRUE(same_state(world, World{world}));
  EXPECT_EQ(fault_in([] {}), "no fault");
}

TEST_F(Checked, CatchesAnUnmarkedWriteBesideAMarkedOneAndInsideListsAndSingletons) {
  EXPECT_THAT(fault_in([&] { world.edit<Buoy>(buoys[6]).lit = unmarked<Buoy>(buoys[7]).lit = true; }),
              HasSubstr("entity 7v1 Buoy.lit: false -> true was written"));
  EXPECT_THAT(fault_in([&] { unmarked<Hold>(hold).buoys[1].depth = 2; }), HasSubstr("Hold.buoys[1].depth: 0 -> 2"));
  EXPECT_THAT(fault_in([&] { unmarked<Hold>(hold).label = "ore"; }), HasSubstr("Hold.label: \"\" -> \"ore\""));
  EXPECT_THAT(fault_in([&] { const_cast<Random&>(world.get<Random>()).bits(); }), HasSubstr(": Random.state: "));
}

TEST_F(Checked, AChecksumOrASnapshotUsesAMarkUp) {
  History history{world};
  for (const std::function<void()>& use_up :
       {std::function<void()>{[&] { world.checksum(); }}, {[&] { history.save(); }}}) {
    Buoy& kept = world.edit<Buoy>(buoys[9]);
    use_up();
    kept.depth += 1;
    EXPECT_THAT(fault_in([] {}), StartsWith("before tick 1, outside any system: entity 9v1 Buoy.depth"));
  }
}

TEST_F(Checked, PaddingAndAQuerysVersionAreNoWrites) {
  EXPECT_EQ(fault_in([&] {
              reinterpret_cast<unsigned char*>(&unmarked<Buoy>(buoys[0]))[offsetof(Buoy, lit) + 1] ^= 1;
              Buoy& buoy = world.edit<Buoy>(buoys[1]);
              world.query<const Buoy>().version();
              buoy.lit = true;
            }),
            "no fault");
}

TEST_F(Checked, HonestChurnAndRollbacksPassAndGiveTheSameResultsUnchecked) {
  later = [&] {
    for (auto [entity, buoy] : world.query<Entity, const Buoy>()) {
      if (world.random().chance(0.05F)) world.destroy(entity);
      if (world.random().chance(0.05F) && world.alive(entity)) world.add(entity, Hold{{buoy}});
      if (world.random().chance(0.04F)) world.spawn(Buoy{.depth = world.random().unit()});
    }
    if (Buoy* buoy = world.try_edit<Buoy>(world.random().pick(buoys))) buoy->at.x += 1;
  };
  const World start = world;
  History history{world};
  for (int round = 0; round < 20; ++round) {
    for (int i = 0; i < 3; ++i) game.step(world), history.save();
    ASSERT_TRUE(history.restore(world.tick() - 2));
  }
  const World checked = world;
  game.settings.checked = false;
  world = start;
  run_ticks(game, world, 20);
  EXPECT_TRUE(same_state(world, checked));
  EXPECT_EQ(fault_in([&] { world.spawn(Buoy{.depth = not_a_number}); }), "no fault");
}

TEST(CheckedBuild, DecidesTheDefault) { EXPECT_EQ(Game{"any"}.settings.checked, ORRERY_CHECKED != 0); }

}  // namespace
}  // namespace orrery::test
