#include "orrery/archive/profile.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "archive/scratch_folder.hpp"
#include "orrery/archive/files.hpp"
#include "orrery/archive/serialize.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/core/text.hpp"
#include "orrery/world/game.hpp"

namespace orrery::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

// Two builds of one game.
namespace early {
enum class CabinetHat : std::uint8_t { none, cap };
ORRERY_DESCRIBE(CabinetHat, none, cap);
struct CabinetCup {
  int level = 0;
};
ORRERY_DESCRIBE(CabinetCup, level);
struct Cabinet {
  std::int16_t coins = 0;
  List<CabinetCup> cups;
  List<CabinetHat> hats;
};
ORRERY_DESCRIBE(Cabinet, coins, cups, hats);
}  // namespace early

namespace late {
enum class CabinetHat : std::uint8_t { none, crown, cap };
ORRERY_DESCRIBE(CabinetHat, none, crown, cap);
struct CabinetCup {
  int level = 0, stars = 0;
};
ORRERY_DESCRIBE(CabinetCup, level, stars);
struct Cabinet {
  Text title;
  std::int64_t coins = 0;
  List<CabinetCup> cups;
  List<CabinetHat> hats;
};
ORRERY_DESCRIBE(Cabinet, title, coins, cups, hats);
}  // namespace late

struct Showcase {
  std::int64_t gold = 0;
};
ORRERY_DESCRIBE((Showcase, was("Cabinet")), (gold, was("coins")));

struct ProfileVolume {
  float music = 1;
};
ORRERY_DESCRIBE(ProfileVolume, music);

struct Profiles : testing::Test {
  /// As one run of a program would.
  template <class T, class Edit>
  void change(Edit edit) {
    Profile profile = *Profile::open(file);
    edit(profile.edit<T>());
    profile.save();
    EXPECT_EQ(to_string(profile.wait()), "");
  }

  template <class T>
  T stored() {
    return Profile::open(file)->get<T>();
  }

  ScratchFolder folder;
  std::string file = folder / "game/profile.data";
};

TEST_F(Profiles, HoldSeveralTypesAndWriteOnlyWhenOneChanges) {
  change<ProfileVolume>([](ProfileVolume& volume) { EXPECT_EQ(volume.music, 1); });
  EXPECT_FALSE(fs::exists(file));
  change<ProfileVolume>([](ProfileVolume& volume) { volume.music = 0.5F; });
  Profile::open(file)->edit<early::Cabinet>().coins = 7;
  EXPECT_EQ(stored<ProfileVolume>().music, 0.5F);
  EXPECT_EQ(stored<late::Cabinet>().coins, 7);
  EXPECT_EQ(stored<Showcase>().gold, 7);
}

TEST_F(Profiles, AnOlderBuildLosesNothingThatItDoesNotKnow) {
  using late::CabinetHat;
  change<ProfileVolume>([](ProfileVolume& volume) { volume.music = 0; });
  change<late::Cabinet>([](late::Cabinet& all) { all = {"Baron", 5, {{1, 3}, {2, 1}, {3, 2}}, {CabinetHat::crown}}; });
  change<early::Cabinet>([](early::Cabinet& some) {
    some.cups.erase(0);
    some.cups.push_back({9});
    some.hats.push_back(early::CabinetHat::cap);
  });
  const auto size = fs::file_size(file);
  for (int run = 0; run < 20; ++run) change<early::Cabinet>([](early::Cabinet& some) { ++some.coins; });
  EXPECT_LT(fs::file_size(file), size + 50);
  EXPECT_EQ(stored<early::Cabinet>().coins, 25);

  const late::Cabinet expected{"Baron", 25, {{2, 1}, {3, 2}, {9, 0}}, {CabinetHat::crown, CabinetHat::cap}};
  EXPECT_EQ(to_string(stored<late::Cabinet>()), to_string(expected));
  EXPECT_EQ(stored<ProfileVolume>().music, 0);
  change<late::Cabinet>([](late::Cabinet& all) { all.coins = 0; });
  EXPECT_LT(fs::file_size(file), size);
  EXPECT_EQ(stored<late::Cabinet>().title, "Baron");
}

TEST_F(Profiles, EachBuildReadsWhatTheLastOneWrote) {
  const auto levels_of = [](const auto& cabinet) {
    std::vector<int> levels;
    for (const auto& cup : cabinet.cups) levels.push_back(cup.level);
    return levels;
  };
  EXPECT_TRUE(rc::check([&] {
    fs::remove(file);
    for (int run = 0; run < 3; ++run) {
      const auto levels = *rc::gen::resize(6, rc::gen::container<std::vector<int>>(rc::gen::inRange(0, 4)));
      const auto set = [&](auto& cabinet) {
        cabinet.cups.resize(levels.size());
        for (std::size_t i = 0; i < levels.size(); ++i) cabinet.cups[i].level = levels[i];
        if constexpr (requires { cabinet.title; }) {
          for (auto& cup : cabinet.cups) cup.stars = run + 1;
        }
      };
      *rc::gen::arbitrary<bool>() ? change<late::Cabinet>(set) : change<early::Cabinet>(set);
      RC_ASSERT(levels_of(stored<early::Cabinet>()) == levels);
      RC_ASSERT(levels_of(stored<late::Cabinet>()) == levels);
    }
  }));
}

TEST_F(Profiles, TwoProgramsKeepEachOthersChanges) {
  Profile first = *Profile::open(file);
  first.edit<late::Cabinet>().cups.push_back({1, 1});
  change<late::Cabinet>([](late::Cabinet& all) { all = {.title = "Baron", .cups = {{2, 2}}}; });
  for (int coins = 1; coins <= 2; ++coins) {
    first.edit<late::Cabinet>().coins = coins;
    first.save();
    EXPECT_THAT(first.wait(), testing::IsEmpty());
  }
  EXPECT_EQ(to_string(stored<late::Cabinet>()), to_string(late::Cabinet{"Baron", 2, {{1, 1}, {2, 2}}, {}}));
}

TEST_F(Profiles, AnEditStartsFromWhatAnotherProgramWrote) {
  Profile first = *Profile::open(file);
  first.edit<late::Cabinet>().title = "Earl";
  change<late::Cabinet>([](late::Cabinet& all) { all.coins += 50; });
  first.edit<late::Cabinet>().coins += 1;
  first.save();
  EXPECT_THAT(first.wait(), testing::IsEmpty());
  EXPECT_EQ(concat(stored<late::Cabinet>().title, stored<late::Cabinet>().coins), "Earl51");
}

struct ClearedMap {
  Name map;
};
ORRERY_DESCRIBE(ClearedMap, map);

TEST_F(Profiles, NamesFollowTheGamesRenames) {
  change<ClearedMap>([](ClearedMap& cleared) { cleared.map = "cave.tmx"; });
  Game game{"caves"};
  game.saves.rename("cave.tmx", "maps/cave.tmx");
  EXPECT_EQ(Profile::open(file, {}, &game)->get<ClearedMap>().map.view(), "maps/cave.tmx");
}

TEST_F(Profiles, OneThatCannotBeReadIsNeverReplaced) {
  change<ProfileVolume>([](ProfileVolume& volume) { volume.music = 0; });
  const std::string whole = contents_of(file), cut = whole.substr(0, whole.size() - 1);
  Profile running = *Profile::open(file);
  set_contents(file, cut);
  EXPECT_THAT(to_string(Profile::open(file).errors()), HasSubstr("cut short"));
  running.edit<Showcase>().gold = 3;
  running.save();
  EXPECT_THAT(to_string(running.wait()), HasSubstr("cut short"));
  EXPECT_EQ(contents_of(file), cut);

  set_contents(file, whole);
  EXPECT_THAT(running.wait(), testing::IsEmpty());
  EXPECT_EQ(stored<Showcase>().gold, 3);
  EXPECT_FALSE(Profile::open(file, Key::random()));
  write_file(file, *serialize(Showcase{}));
  EXPECT_THAT(to_string(Profile::open(file).errors()), HasSubstr("it holds Showcase"));
}

}  // namespace
}  // namespace orrery::test
