#include "orrery/edit/toml_file.hpp"

#include <gmock/gmock.h>

#include "edits.hpp"

namespace orrery::edit {
namespace {

using testing::HasSubstr;

constexpr std::size_t first = 0, second = 1, third = 2;

/// The value is written as TOML.
std::string set(std::string_view text, const FieldPath& path, std::string_view value) {
  return spliced(text, *set_toml(text, "a.toml", path, read_toml(concat("v = ", value), "v.toml")->items[0]));
}
std::string erase(std::string_view text, const FieldPath& path) {
  return spliced(text, *erase_toml(text, "a.toml", path));
}

TEST(TomlFile, AValueChangesWhereItIsWritten) {
  EXPECT_EQ(set("[A]\n'é' = 1   # One.\nb = 2\n", {"A", "é"}, "5"), "[A]\n'é' = 5   # One.\nb = 2\n");
  EXPECT_EQ(set("A = {a='ü',b=[1,2]}", {"A", "b", second}, "7"), "A = {a='ü',b=[1,7]}");
  EXPECT_EQ(set("A.b = 'x'", {"A", "b"}, "\"y\""), "A.b = 'y'");
  EXPECT_EQ(set("[[A]]\nb = 1\n[[A]]\nb = 1\n", {"A", second, "b"}, "2"), "[[A]]\nb = 1\n[[A]]\nb = 2\n");
  EXPECT_EQ(set("a = 0x10", {"a"}, "16"), "a = 0x10");
}

TEST(TomlFile, AnItemMovesUpWithItsComments) {
  const auto moved = [](std::string_view text) { return spliced(text, *move_toml_up(text, "a.toml", {"A", second})); };
  EXPECT_EQ(moved("# File.\n[[A]]\nb = 1 # One.\n[A.c]\nd = 0\n\n# Two,\n# too.\n[[A]]\ne = 2"),
            "# File.\n# Two,\n# too.\n[[A]]\ne = 2\n\n[[A]]\nb = 1 # One.\n[A.c]\nd = 0");
  EXPECT_EQ(moved("A = [\r\n  # First.\r\n  {b = 1}, # One.\r\n  2\r\n]"),
            "A = [\r\n  2,\r\n  # First.\r\n  {b = 1} # One.\r\n]");
  EXPECT_EQ(moved("A = [0x1, 'b', 3] # All."), "A = ['b', 0x1, 3] # All.");
  EXPECT_EQ(moved("[[A]]\nb = '''\n# x'''\n[[A]]\n"), "[[A]]\n[[A]]\nb = '''\n# x'''\n");
  for (const FieldPath& path : {FieldPath{}, {"A"}, {"A", first}, {"A", third}})
    EXPECT_FALSE(move_toml_up("A = [1, 2]", "a.toml", path));
}

TEST(TomlFile, FloatsAreAsShortAsTheyCanBe) {
  const auto with = [](std::string_view text, double number) {
    return spliced(text, *set_toml(text, "a.toml", {"a"}, Value::of_real(number)));
  };
  EXPECT_EQ(with("a = 1", 0.1F), "a = 0.1");
  EXPECT_EQ(with("a = 1", 0.123456789012), "a = 0.123456789012");
  EXPECT_EQ(with("a = 1", 1e6F), "a = 1000000");
  EXPECT_EQ(with("a = 1.5", 2), "a = 2.0");
  EXPECT_EQ(with("a = 1", 1e30F), "a = 1e+30");
}

TEST(TomlFile, ANewValueJoinsItsSiblings) {
  EXPECT_EQ(set("[A]\n  b = 1 # b\n\n# Of C.\n[C]\n", {"A", "c"}, "2"), "[A]\n  b = 1 # b\n  c = 2\n\n# Of C.\n[C]\n");
  EXPECT_EQ(set("A.b = 1\nz = 0", {"A", "c"}, "2"), "A.b = 1\nA.c = 2\nz = 0");
  EXPECT_EQ(set("A = { b = 1 }", {"A", "two words"}, "2"), "A = { b = 1, \"two words\" = 2 }");
  EXPECT_EQ(set("a = 1\r\n", {"Health", "points"}, "2"), "a = 1\r\n\r\n[Health]\r\npoints = 2\r\n");
  EXPECT_EQ(set("# A rock.\n[A]\n", {"b"}, "true"), "# A rock.\nb = true\n\n[A]\n");
  EXPECT_EQ(set("[c.walk]\n\n[z]\n", {"c", "run", "fps"}, "8"), "[c.walk]\n\n[c.run]\nfps = 8\n\n[z]\n");
}

TEST(TomlFile, ListsGrowInTheirOwnManner) {
  EXPECT_EQ(set("a = [1, 2]", {"a", third}, "3"), "a = [1, 2, 3]");
  EXPECT_EQ(set("a = [\n  1  # One.\n]", {"a", second}, "2"), "a = [\n  1,  # One.\n  2\n]");
  EXPECT_EQ(set("[[a]]\n[a.b]\n\n[c]\n", {"a", second}, "{x = 1}"), "[[a]]\n[a.b]\n\n[[a]]\nx = 1\n\n[c]\n");
  EXPECT_EQ(set("a = [\n  1, # One.\n  2, # Two.\n]", {"a"}, "[1, 5, 6]"), "a = [\n  1, # One.\n  5, # Two.\n  6,\n]");
}

TEST(TomlFile, ShorthandGivesWayToATable) {
  EXPECT_EQ(set("Burning = true # Hot.\n", {"Burning", "heat"}, "2"), "Burning = { heat = 2 } # Hot.\n");
  EXPECT_EQ(set("Sprite = 'a.png'", {"Sprite"}, "{sheet = 'a.png', layer = 1}"),
            "Sprite = { sheet = \"a.png\", layer = 1 }");
}

TEST(TomlFile, ErasingLeavesTheRestAndAnEmptyOwner) {
  EXPECT_EQ(erase("a = 1\n\n[B]\nc = 2\n[B.d]\n\n# Of E.\n[E]\n", {"B"}), "a = 1\n\n# Of E.\n[E]\n");
  EXPECT_EQ(erase("A = { b = 1, c = 2 }", {"A", "c"}), "A = { b = 1 }");
  EXPECT_EQ(erase("a = [\n  1, # One.\n  2, # Two.\n]", {"a", first}), "a = [\n  2, # Two.\n]");
  EXPECT_EQ(erase("Health.points = 1\n", {"Health", "points"}), "[Health]\n");
  EXPECT_TRUE(erase_toml("a = 1", "a.toml", {"b", "c"})->empty());
}

TEST(TomlFile, RefusesWhatCannotBeDone) {
  const Value one = Value::of_integer(1);
  EXPECT_THAT(to_string(set_toml("a = 1\nb =", "a.toml", {"a"}, one).errors()),
              HasSubstr("a.toml:2: this is not valid"));
  EXPECT_THAT(to_string(set_toml("a = []", "a.toml", {"a", third}, one).errors()), HasSubstr("only at the end"));
  EXPECT_FALSE(set_toml("", "a.toml", {"a"}, {}));
  EXPECT_FALSE(set_toml("", "a.toml", {"a"}, Value::of_text("\xFF")));
}

TEST(TomlFile, RandomEditsReadBackAsTheyWereMade) {
  const std::vector<Bytes> samples = fuzz::toml_edit_seeds();
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Random random = Random::seeded(seed);
    const Bytes& sample = samples[seed % 2 == 0 ? 2 : seed / 2 % samples.size()];
    std::string text{reinterpret_cast<const char*>(sample.data()), sample.size()};
    for (int step = 0; step < 8; ++step) ASSERT_EQ(fuzz::edit_toml_at_random(text, random), "") << "seed " << seed;
  }
}

}  // namespace
}  // namespace orrery::edit
