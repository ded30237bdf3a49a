#include <rapidcheck.h>

#include "orrery/core/reflect.hpp"
#include "orrery/logic/call.hpp"
#include "wired.hpp"

namespace orrery::test {
namespace {

using script::Dialect;
using script::Expression;

enum class Temper : std::uint8_t { mild, cross };
ORRERY_DESCRIBE(Temper, mild, cross);

struct Vitals {
  std::int16_t points = 10;
  float share = 0.3F;
  Temper temper = Temper::mild;
  Vec2 home;
  Entity friend_of;
  List<int> scars;
};
ORRERY_DESCRIBE(Vitals, (points, range(0, 99)), share, temper, home, friend_of, scars);

class Expressions : public Wired {
 public:
  Expressions() {
    game.component<Vitals>();
    declare_variable(game, "gold", Datum::of(5));
    declare_variable(game, "title", Datum::of("Sir"));
  }

  /// Its value, or why it does not compile.
  std::string of(std::string_view source, Dialect dialect = Dialect::plain) {
    const Result<script::Syntax> syntax = script::parse(source, dialect);
    if (!syntax) return syntax.errors()[0].message;
    const Result<Expression> expression = Expression::compile(*syntax, {game, game.content});
    return expression ? to_string(expression->evaluate({world, self})) : expression.errors()[0].message;
  }

  Entity self = named("Ann", Vitals{}, Transform{{3, 4}});
};

TEST_F(Expressions, OperatorsBindAsInBehaviorTreeScripts) {
  EXPECT_EQ(of("1 + 2 * 3 - -4 / 8"), "7.5");
  EXPECT_EQ(of("7 % 4 - 2 - 1"), "0");
  EXPECT_EQ(of("true || false && false"), "true");
  EXPECT_EQ(of("0x0f & 6 | 1 ^ 8"), "15");
  EXPECT_EQ(of("~0"), "-1");
  EXPECT_EQ(of("1 < 2 < 3"), "true");
  EXPECT_EQ(of("3 > 2 > 2"), "false");
  EXPECT_EQ(of("1 > 2 ? 'a' : 2 > 1 ? 'b' : 'c'"), "b");
  EXPECT_EQ(of("'n' .. 1 + 1 .. \"\\\"\""), "n2\"");
  EXPECT_EQ(of("1..2"), "12");
  EXPECT_EQ(of("not ('a' >= 'b') and 1e-1 == .1"), "true");
}

TEST_F(Expressions, YarnHasItsOwnWordsAndBinding) {
  EXPECT_EQ(of("true or false and false", Dialect::yarn), "false");
  EXPECT_EQ(of("true ^ true", Dialect::yarn), "false");
  EXPECT_EQ(of("1 lt 2 is 3 gte 3", Dialect::yarn), "true");
  EXPECT_THAT(of("$gold = 1", Dialect::yarn), HasSubstr("expected an operator or the end"));

  std::string_view rest = "$gold > 1>> and more";
  ASSERT_TRUE(script::parse_front(rest, Dialect::yarn));
  EXPECT_EQ(rest, ">> and more");
}

TEST_F(Expressions, FractionsCompareAndPrintAsFloatsWhileWholeNumbersStayExact) {
  EXPECT_EQ(of("0.1 + 0.2"), "0.3");
  EXPECT_EQ(of("0.1 + 0.2 == Vitals.share"), "true");
  EXPECT_EQ(of("0.1 + 0.2 > 0.3"), "false");
  EXPECT_EQ(of("100000000 + 1"), "100000001");
  EXPECT_EQ(of("100000001 == 100000000"), "false");
  EXPECT_EQ(of("0 * -1"), "0");
}

TEST_F(Expressions, ReadAndSetFieldsAndVariables) {
  const Entity other = named("Bob", Vitals{.points = 2, .friend_of = self}, Transform{});
  EXPECT_EQ(of("Bob.Vitals.friend_of.Vitals.points + self.Transform.position.x"), "13");
  EXPECT_EQ(of("distance(self, Bob) .. name(find('Bob')) .. self.y"), "5Bob4");
  EXPECT_EQ(of("$gold += 2; @gold *= 3; Bob.Vitals.points += $gold / 2; $title + '!'"), "Sir!");
  EXPECT_EQ(variable(world, "gold").number, 21);
  EXPECT_EQ(world.get<Vitals>(other).points, 13);

  of("Vitals.points = 1000; Vitals.temper = 'cross'; Vitals.home = position(self) * 2; Vitals.home.x -= 1");
  EXPECT_EQ(world.get<Vitals>(self).points, 99);
  EXPECT_EQ(of("Vitals.temper .. Vitals.home"), "cross5;8");
  EXPECT_THAT(notes(), IsEmpty());
}

TEST_F(Expressions, WhatIsNotThereIsNothing) {
  EXPECT_EQ(of("self.Vitals && !self.Player"), "true");
  EXPECT_EQ(of("activator.Vitals.points > 0 || activator.Vitals.points <= 0"), "false");
  EXPECT_EQ(of("activator == none && nobody == none && self != none"), "true");
  EXPECT_EQ(of("distance(self, nobody) < 100"), "false");
  EXPECT_THAT(notes(), IsEmpty());
}

TEST_F(Expressions, SlipsAreRefusedWithASuggestion) {
  EXPECT_EQ(of("$glod"), "there is no variable $glod; did you mean $gold?");
  EXPECT_EQ(of("rond(1)"), "there is no function rond; did you mean round?");
  EXPECT_EQ(of("self.Vitals.pionts"), "Vitals has no field pionts; did you mean points?");
  EXPECT_EQ(of("Vitlas.points"), "there is no component Vitlas; did you mean Vitals?");
  EXPECT_EQ(of("min(1)"), "min takes 2 arguments, not 1");
  EXPECT_EQ(of("min(1, 'a')"), "argument 2 of min must be a number, not text");
  EXPECT_EQ(of("$gold = 'a'"), "$gold holds a number, and cannot be set to text");
  EXPECT_EQ(of("Vitals.points = 'a'"), "points must be a number, not text");
  EXPECT_THAT(of("$title + 1"), HasSubstr("+ cannot take text and a number"));
  EXPECT_THAT(of("$gold == 'a'"), HasSubstr("== cannot take a number and text"));
  EXPECT_THAT(of("gold = 1"), HasSubstr("did you mean $gold?"));
  EXPECT_THAT(of("Vitals.scars"), HasSubstr("no value that an expression can use"));
  EXPECT_THAT(of("$title == “Sir”"), HasSubstr("plain quotes"));
  EXPECT_THAT(of("(1 + 2"), HasSubstr("expected ) but found the end"));
  EXPECT_THAT(of("'open"), HasSubstr("no closing '"));
  EXPECT_THAT(of("5x"), HasSubstr("is no number"));
  EXPECT_THAT(of("1e999"), HasSubstr("is no number"));
}

TEST_F(Expressions, LimitsAreRefused) {
  std::string sum = "1", chain = "1";
  for (int i = 0; i < 300; ++i) sum += "+1";
  for (int i = 0; i < 40; ++i) chain = concat("0<(", chain, ")<2");
  EXPECT_THAT(of(sum), HasSubstr("more than 200 deep"));
  EXPECT_THAT(of(std::string(50'000, '(')), HasSubstr("more than 200 deep"));
  EXPECT_THAT(of(std::string(50'000, '!')), HasSubstr("more than 200 deep"));
  EXPECT_THAT(of(chain), HasSubstr("too long"));
}

TEST_F(Expressions, WhatGoesWrongAsItRunsIsReportedAndChangesNothingMore) {
  EXPECT_EQ(of("$gold = 1 / (Vitals.points - 10); $title = 'Dame'"), "none");
  EXPECT_EQ(of("$gold = sqrt(-1)"), "none");
  EXPECT_EQ(of("$gold = activator.Vitals.points + 1"), "none");
  EXPECT_THAT(notes(), ElementsAre("error: it divides by zero", HasSubstr("is no number"),
                                   HasSubstr("+ cannot take nothing and a number")));
  EXPECT_EQ(of("$title .. $gold"), "Sir5");

  for (int i = 0; i < 20; ++i) of("$title += $title");
  EXPECT_LE(variable(world, "title").text.size(), script::most_text_bytes);
}

TEST_F(Expressions, TheViewCanChangeNothing) {
  const std::uint64_t before = world.checksum();
  EXPECT_FALSE(holds({"dice(6) > 0"}, std::as_const(world)));
  EXPECT_FALSE(holds({"$gold = 7"}, std::as_const(world)));
  EXPECT_TRUE(holds({"$gold == 5"}, std::as_const(world)));
  EXPECT_EQ(world.checksum(), before);
  EXPECT_EQ(game.content.take_reports().size(), 2U);
}

TEST_F(Expressions, GamesAddFunctions) {
  add_function(game, "shout", "",
               [](std::string_view text, int times) { return concat(text, std::string(times, '!')); });
  add_function(game, "points", "", [](const World& own, Entity entity) { return own.get<Vitals>(entity).points; });
  EXPECT_EQ(of("shout($title, points(self) - 8)"), "Sir!!");
  EXPECT_THAT(fault_of([&] { set_variable(world, "gold", Datum::of("a")); }), HasSubstr("holds a number"));
  EXPECT_THAT(fault_of([&] { variable(world, "golf"); }), HasSubstr("did you mean $gold?"));
}

/// A random sum of whole numbers, with only the brackets that it needs.
struct Sum {
  std::string text;
  double value;
  int strength = 3;
};

Sum random_sum(Random& random, int depth) {
  if (depth == 0 || random.chance(0.2F)) {
    const int number = random.between(-9, 9);
    return {concat(number), static_cast<double>(number)};
  }
  const Sum a = random_sum(random, depth - 1), b = random_sum(random, depth - 1);
  const char sign = "+-*"[random.below(3)];
  const int strength = sign == '*' ? 2 : 1;
  const auto part = [](const Sum& sum, bool is_weaker) { return is_weaker ? concat('(', sum.text, ')') : sum.text; };
  return {concat(part(a, a.strength < strength), sign, part(b, b.strength <= strength)),
          sign == '+'   ? a.value + b.value
          : sign == '-' ? a.value - b.value
                        : a.value * b.value,
          strength};
}

TEST_F(Expressions, RandomSumsAgreeWithTheCompiler) {
  EXPECT_TRUE(rc::check([this](std::uint64_t seed) {
    Random random = Random::seeded(seed);
    const Sum sum = random_sum(random, 4);
    for (const Dialect dialect : {Dialect::plain, Dialect::yarn}) {
      RC_ASSERT(of(sum.text, dialect) == concat(static_cast<std::int64_t>(sum.value)));
    }
  }));
}

struct Errand {
  Place to;
  float speed = 1;
  Temper temper = Temper::mild;
  bool hurry = false;
  List<Name> stops;
  int progress = 0;
};
ORRERY_DESCRIBE(Errand, to, (speed, range(0, 9)), temper, hurry, stops, progress);

class Calls : public Expressions {
 public:
  Calls() {
    add_entity_action(game, "errand", "", [](const ActionCall& call, const Errand& errand) {
      call.world.edit<Notes>().lines.push_back(concat(call.world.get<Named>(call.self).name, ' ', to_string(errand)));
    });
  }

  /// As a Yarn command has them.
  std::string order(std::string_view head, std::initializer_list<std::string_view> words) {
    std::vector<script::Argument> arguments;
    for (const std::string_view word : words) {
      const std::size_t sign = word.find('=') + 1;
      arguments.push_back({std::string{word.substr(0, sign > 0 ? sign - 1 : 0)},
                           script::Syntax::of_word(std::string{word.substr(sign)})});
    }
    const Result<script::Order> compiled = script::Order::compile(head, arguments, {game, game.content});
    if (!compiled) return to_string(compiled.errors());
    compiled->start({world, self});
    return notes().at(0);
  }
};

TEST_F(Calls, WordsMeanWhatTheirFieldsWant) {
  named("Bob", Transform{});
  EXPECT_THAT(
      order("errand", {"Bob", "3;4", "temper=cross", "2.5", "hurry", "inn;mill"}),
      testing::AllOf(testing::StartsWith("Bob "), HasSubstr("point = {x = 3, y = 4}}, speed = 2.5, temper = cross, "
                                                            "hurry = true, stops = [\"inn\", \"mill\"]")));
  EXPECT_EQ(order("Bob.errand", {"Ann"}), order("errand", {"Bob", "self"}));
}

TEST_F(Calls, WrongArgumentsAreRefused) {
  EXPECT_THAT(order("erand", {}), HasSubstr("there is no action erand; did you mean errand?"));
  EXPECT_THAT(order("errand", {"sped=1"}), HasSubstr("errand has no argument sped; did you mean speed?"));
  EXPECT_THAT(order("errand", {"progress=1"}), HasSubstr("errand takes to, speed, temper, hurry, stops"));
  EXPECT_THAT(order("errand", {"speed=10"}), HasSubstr("errand.speed: expected a number from 0 to 9"));
  EXPECT_THAT(order("errand", {"temper=crass"}), HasSubstr("did you mean cross?"));
  EXPECT_THAT(order("errand", {"speed=1", "speed=2"}), HasSubstr("is given speed twice"));
  EXPECT_THAT(order("self.destroy", {"now"}), HasSubstr("destroy takes no arguments"));
}

}  // namespace
}  // namespace orrery::test
