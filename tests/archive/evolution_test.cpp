// Each test writes with the types of `one` and reads with those of `two`.

#include <gmock/gmock.h>

#include <limits>

#include "archive/damage.hpp"
#include "orrery/archive/serialize.hpp"
#include "orrery/core/any.hpp"
#include "orrery/core/geometry.hpp"
#include "orrery/core/text.hpp"

namespace orrery {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::vector<std::string> reports;

template <class To, class From>
To updated(const From& value) {
  std::vector<Dropped> dropped;
  To result = *deserialize<To>(*serialize(value), {}, &dropped);
  reports.clear();
  for (const Dropped& each : dropped) reports.push_back(to_string(each));
  return result;
}

namespace one {

enum class Temper : std::uint8_t { calm, sulky, cross, angry };
ORRERY_DESCRIBE(Temper, calm, sulky, cross, angry);

struct Knight {
  std::int16_t gold = 0;
  float pace = 0;
  Temper temper = Temper::calm;
  std::int32_t fuel = 0;
  Name title;
  std::array<std::uint8_t, 2> slots{};
  Vec2 home;
};
ORRERY_DESCRIBE(Knight, gold, pace, temper, fuel, title, slots, home);

enum class Senses : std::uint8_t { none = 0, sight = 1, smell = 2, touch = 4 };
ORRERY_DESCRIBE(Senses, none, sight, smell, touch);

struct Pair {
  int a = 0, b = 0;
};
ORRERY_DESCRIBE(Pair, a, b);

}  // namespace one

namespace two {

enum class Temper : std::int32_t { calm, wary, annoyed, angry };
ORRERY_DESCRIBE(Temper, calm, wary, (annoyed, was("cross")), angry);

struct Knight {
  Temper temper = Temper::wary;
  Text title;
  double speed = 0;
  Vec2 size{3, 4};
  std::int64_t gold = 0;
  List<std::int32_t> slots;
  Name home = "castle";
};
ORRERY_DESCRIBE(Knight, temper, title, (speed, was("pace")), size, gold, slots, home);

enum class Senses : std::uint16_t { none = 0, hearing = 1, sight = 2, touch = 256 };
ORRERY_DESCRIBE(Senses, none, hearing, sight, touch);

struct Pair {
  int a = -1, b = -1, c = -1;
};
ORRERY_DESCRIBE(Pair, a, (b, was("a")), (c, was("b")));

}  // namespace two

TEST(Evolution, FieldsAreAddedRemovedReorderedWidenedAndRenamed) {
  const List<one::Knight> old{{-300, 1.5F, one::Temper::angry, 9, "Sir", {4, 200}, {1, 2}},
                              {.temper = one::Temper::cross}};
  const auto now = updated<List<two::Knight>>(old);
  ASSERT_EQ(now.size(), 2);
  EXPECT_EQ(now[0].gold, -300);
  EXPECT_EQ(now[0].speed, 1.5);
  EXPECT_EQ(now[0].title.view(), "Sir");
  EXPECT_THAT(now[0].slots, ElementsAre(4, 200));
  EXPECT_EQ(now[0].size, (Vec2{3, 4}));
  EXPECT_EQ(now[0].home, Name{"castle"});
  EXPECT_EQ(now[0].temper, two::Temper::angry);
  EXPECT_EQ(now[1].temper, two::Temper::annoyed);
  EXPECT_THAT(reports, ElementsAre("List[].fuel: there is no such field any more (2 values)",
                                   "List[].home: its type has changed from Vec2 to Name (2 values)"));
}

TEST(Evolution, ARemovedEnumValueLeavesTheDefault) {
  EXPECT_EQ(updated<two::Knight>(one::Knight{.temper = one::Temper::sulky}).temper, two::Temper::wary);
  EXPECT_THAT(reports, testing::Contains("Knight.temper: Temper has no value called sulky any more"));
}

TEST(Evolution, FlagsGoByNameToo) {
  EXPECT_EQ(updated<two::Senses>(static_cast<one::Senses>(5)), static_cast<two::Senses>(258));
  EXPECT_THAT(reports, IsEmpty());
  EXPECT_EQ(updated<two::Senses>(static_cast<one::Senses>(3)), two::Senses::sight);
  EXPECT_EQ(reports.size(), 1);
  EXPECT_EQ(updated<one::Senses>(static_cast<one::Senses>(255)), static_cast<one::Senses>(255));
  EXPECT_THAT(reports, IsEmpty());
}

TEST(Evolution, AnEnumThatCouldBeAnIndexTakesNoOtherNumber) {
  EXPECT_EQ(updated<one::Temper>(static_cast<one::Temper>(4)), one::Temper::calm);
  EXPECT_THAT(reports, ElementsAre("Temper: it holds a number that is no value of Temper"));
}

TEST(Evolution, AnOldNameMayBeUsedAgain) {
  const auto old = updated<two::Pair>(one::Pair{1, 2});
  EXPECT_THAT((std::array{old.a, old.b, old.c}), ElementsAre(-1, 1, 2));
  const auto fresh = updated<two::Pair>(two::Pair{1, 2, 3});
  EXPECT_THAT((std::array{fresh.a, fresh.b, fresh.c}), ElementsAre(1, 2, 3));
}

TEST(Evolution, NumbersBecomeTheNearestThatFits) {
  const auto expect = [](auto from, auto to, bool is_exact) {
    EXPECT_EQ(updated<decltype(to)>(from), to) << +from;
    EXPECT_EQ(reports.empty(), is_exact) << +from;
  };
  expect(std::int32_t{-128}, std::int8_t{-128}, true);
  expect(std::int32_t{-129}, std::int8_t{-128}, false);
  expect(std::int32_t{70'000}, std::int16_t{32'767}, false);
  expect(std::int8_t{-1}, std::uint64_t{0}, false);
  expect(UINT64_MAX, INT64_MAX, false);
  expect(INT64_MIN, -0x1p63, true);
  expect(std::uint32_t{UINT32_MAX}, std::int64_t{UINT32_MAX}, true);
  expect(16'777'217, 16'777'216.0F, false);
  expect(-2.0F, -2, true);
  expect(2.6F, 3, false);
  expect(1e30F, INT32_MAX, false);
  expect(std::numeric_limits<float>::quiet_NaN(), 0, false);
  expect(1e300, std::numeric_limits<float>::max(), false);
  expect(true, 1.0F, true);
  expect(1, true, true);
}

TEST(Evolution, ArraysChangeLength) {
  EXPECT_THAT((updated<std::array<int, 3>>(std::array{1, 2})), ElementsAre(1, 2, 0));
  const auto shorter = updated<List<std::array<Text, 1>>>(List<List<Text>>{{"a", "b"}, {}, {"c", "d", "e"}});
  EXPECT_EQ(concat(shorter[0][0], "|", shorter[1][0], "|", shorter[2][0]), "a||c");
  EXPECT_THAT(reports, ElementsAre("List[]: the array now has only 1 items (3 values)"));
}

TEST(Evolution, OfTypesThatShareANameAnAnyGetsTheOneThatFits) {
  const auto anys = updated<List<Any>>(List<Any>{Any{two::Pair{}}, Any{one::Pair{}}, Any{one::Temper::angry}});
  EXPECT_TRUE(anys[0].as<two::Pair>());
  EXPECT_TRUE(anys[1].as<one::Pair>());
  EXPECT_TRUE(anys[2].as<one::Temper>());
}

}  // namespace
}  // namespace orrery
