#include "orrery/core/describe.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <algorithm>

#include "orrery/core/any.hpp"
#include "orrery/core/color.hpp"
#include "orrery/core/name.hpp"
#include "orrery/core/random.hpp"
#include "orrery/core/read_value.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/core/text.hpp"

namespace orrery {
namespace {

using testing::HasSubstr;

enum class Mood : std::int8_t { calm, angry = -5 };
ORRERY_DESCRIBE(Mood, calm, (angry, was("cross")));

struct Monster {
  Name kind;
  std::uint8_t level = 1;
  float speed = 2;
  bool flies = false;
  Mood mood = Mood::calm;
  Vec2 home;
  Rotation facing;
  Color tint;
  std::array<std::int16_t, 2> dice{};
  List<Monster> young;
};
ORRERY_DESCRIBE(Monster, kind, level, (speed, range(0, 10), was("pace"), was("velocity"), seen_by(Audience::owner)),
                flies, mood, home, facing, tint, dice, young);

Value table(std::initializer_list<std::pair<const char*, Value>> entries) {
  Value value = Value::of_table();
  for (const auto& [key, entry] : entries) value.set(key, entry).line = 7;
  return value;
}

std::string errors_of(const Value& value) {
  return to_string(read_value<Monster>(value, {.file = "orc.toml"}).errors());
}

TEST(Describe, ListsFieldsWithTheirAttributes) {
  const TypeInfo& type = type_of<Monster>();
  EXPECT_EQ(type.name, "Monster");
  ASSERT_EQ(type.members.size(), 10U);
  const MemberInfo& speed = *type.member("velocity");
  EXPECT_EQ(speed.name, "speed");
  EXPECT_EQ(speed.offset, offsetof(Monster, speed));
  EXPECT_EQ(speed.attributes.high, 10);
  EXPECT_EQ(speed.attributes.audience, Audience::owner);
  EXPECT_EQ(&type.member("young")->type->item(), &type);
  EXPECT_TRUE(type_of<Box>().is_plain && !type.is_plain);
}

TEST(ReadValue, FillsFieldsInEveryFormAndKeepsDefaults) {
  const Value pair = Value::of_list({Value::of_integer(3), Value::of_real(4)});
  const Monster monster = *read_value<Monster>(table({{"kind", Value::of_text("orc")},
                                                      {"pace", Value::of_text(" 2.5")},
                                                      {"flies", Value::of_text("true")},
                                                      {"mood", Value::of_text("cross")},
                                                      {"home", pair},
                                                      {"facing", Value::of_integer(90)},
                                                      {"tint", Value::of_text("#f00")},
                                                      {"dice", pair},
                                                      {"young", Value::of_list({Value::of_text("imp")})}}));
  EXPECT_THAT(
      to_string(monster),
      testing::StartsWith("{kind = \"orc\", level = 1, speed = 2.5, flies = true, mood = angry, home = {x = 3, y = 4}, "
                          "facing = {cos = 0, sin = 1}, tint = {r = 255, g = 0, b = 0, a = 255}, dice = [3, 4], "
                          "young = [{kind = \"imp\", level = 1,"));
}

TEST(ReadValue, ReportsEveryErrorWithItsPlaceAndAMend) {
  EXPECT_EQ(errors_of(table(
                {{"sped", Value::of_integer(1)}, {"level", Value::of_integer(256)}, {"mood", Value::of_text("clam")}})),
            "orc.toml:7: Monster has no field \"sped\"; did you mean speed?\n"
            "orc.toml:7: level: expected a whole number from 0 to 255 but found 256\n"
            "orc.toml:7: mood: expected one of calm, angry but found \"clam\"; did you mean calm?");
  EXPECT_THAT(errors_of(table({{"speed", Value::of_real(11)}})), HasSubstr("from 0 to 10"));
  EXPECT_THAT(errors_of(table({{"speed", Value::of_text("2,5")}})), HasSubstr("expected a number"));
  EXPECT_THAT(errors_of(table({{"level", Value::of_real(1.5)}})), HasSubstr("a whole number"));
  EXPECT_THAT(errors_of(table({{"home", Value::of_integer(2)}})), HasSubstr("a table or list with x, y"));
  EXPECT_THAT(errors_of(table({{"home", table({{"x", Value::of_real(1e300)}})}})),
              HasSubstr("home.x: expected a finite"));
  EXPECT_THAT(errors_of(table({{"dice", Value::of_list()}})), HasSubstr("a list of 2"));
}

TEST(Value, MergesTablesAtEveryDepth) {
  Value base = table(
      {{"level", Value::of_integer(2)}, {"home", table({{"x", Value::of_integer(1)}, {"y", Value::of_integer(2)}})}});
  base.merge(table({{"home", table({{"y", Value::of_integer(9)}})}, {"flies", Value::of_boolean(true)}}));
  const Monster monster = *read_value<Monster>(base);
  EXPECT_TRUE(monster.level == 2 && monster.flies);
  EXPECT_EQ(monster.home, (Vec2{1, 9}));
}

struct Nest {
  List<List<Text>> rows;
  Any extra;
};
ORRERY_DESCRIBE(Nest, rows, extra);

TEST(Hash, TellsApartValuesWithTheSameBytesInAnotherShape) {
  std::vector<std::uint64_t> hashes;
  for (const Nest& nest : {Nest{}, Nest{.rows = {{}}}, Nest{.rows = {{""}}}, Nest{.rows = {{"ab"}}},
                           Nest{.rows = {{"a", "b"}}}, Nest{.rows = {{"a"}, {"b"}}}, Nest{.extra = Any{Vec2{}}},
                           Nest{.extra = Any{Int2{}}}, Nest{.extra = Any{Int2{0, 1}}}}) {
    EXPECT_EQ(hash_value(nest), hash_value(Nest{nest}));
    EXPECT_EQ(std::ranges::count(hashes, hash_value(nest)), 0) << to_string(nest);
    hashes.push_back(hash_value(nest));
  }
}

TEST(Name, ComparesByTextAndRemembersIt) {
  const Name name{std::string{"sh"} + "ip"};
  EXPECT_EQ(name, Name{"ship"});
  EXPECT_EQ(name.view(), "ship");
  EXPECT_EQ(Name{""}, Name{});
  EXPECT_EQ(Name{}.view(), "");
}

TEST(List, HoldsItemsThatCannotBeMovedAsBytes) {
  List<std::string> words;
  for (int i = 0; i < 20; ++i) words.insert(words.size() / 2, concat(i));
  words.erase(0);
  EXPECT_EQ(words.front() + words[9] + words.back(), "3180");
}

TEST(List, BehavesAsAVectorDoes) {
  EXPECT_TRUE(rc::check([](std::uint64_t seed) {
    Random random = Random::seeded(seed);
    List<Text> list;
    std::vector<std::string> model;
    for (int i = 0; i < 50; ++i) {
      const std::uint32_t index = random.below(static_cast<std::uint32_t>(model.size() + 1));
      const auto position = model.begin() + index;
      const std::uint32_t choice = random.below(7);
      if (choice == 0 && index < model.size()) {
        list.erase(index);
        model.erase(position);
      } else if (choice == 1 && index < model.size()) {
        list.push_back(list[index]) += list[index];
        model.push_back(model[index] + model[index]);
      } else if (choice == 2) {
        RC_ASSERT(list.erase_if([](const Text& text) { return text.size() == 1; }) ==
                  std::erase_if(model, [](const std::string& text) { return text.size() == 1; }));
      } else if (choice == 3) {
        list.resize(index + 2, "x");
        model.resize(index + 2, "x");
      } else {
        list = List<Text>{list};
        list.insert(index, concat(i));
        model.insert(position, concat(i));
      }
      RC_ASSERT(std::ranges::equal(list, model, {}, &Text::view));
    }
  }));
  EXPECT_THROW(List<int>{}.back(), Fault);
}

}  // namespace
}  // namespace orrery
