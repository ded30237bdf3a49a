// The Yarn language.

#include "logic/talking.hpp"
#include "orrery/logic/variables.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/scene/transform.hpp"

namespace orrery::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string played(std::string_view body, std::vector<std::uint32_t> choices = {}) {
  return Talk{start_node(body)}.play(std::move(choices));
}

TEST(Yarn, OptionsNestByIndentation) {
  const char* script = "Well?\n-> Tea\n\tHot.\n\t-> Milk\n\t-> Lemon <<if false>>\n\n\tHere.\n-> Ale\n\tCold.\nBye.";
  EXPECT_EQ(played(script, {1, 1}), "Well?|[Tea/Ale]|Hot.|[Milk/(Lemon)]|Here.|Bye.");
  EXPECT_EQ(played(script, {2}), "Well?|[Tea/Ale]|Cold.|Bye.");
}

TEST(Yarn, ABlankLinePartsGroupsAndACommentDoesNot) {
  EXPECT_EQ(played("-> a\n// note\n-> b\n\n-> c", {1, 1}), "[a/b]|[c]");
}

TEST(Yarn, OptionsThatAreAllUnavailableArePassed) { EXPECT_EQ(played("-> a <<if false>>\n  no\nyes"), "yes"); }

TEST(Yarn, ConditionsChain) {
  EXPECT_EQ(played("<<set $n to 2>>\n<<if $n is 1>>one\n<<elseif $n == 2>><<set $n *= 3>>\ntwo {$n}\n<<else>>\nmany\n"
                   "<<endif>>\nodd <<if $n % 2 == 1>>\neven <<if not ($n % 2 gt 0)>> #tag // why"),
            "two 6|even");
}

TEST(Yarn, LineEndsAndIndentationMayBeAnyEditors) {
  for (const std::string end : {"\r\n", "\r", " \n"}) {
    Talk talk{concat("#file", end, "title : Start // here", end, "---", end, "-> a", end, "\xC2\xA0\xC2\xA0in", end,
                     "-> b", end, "===")};
    EXPECT_EQ(talk.play({2}), "[a/b]");
  }
}

TEST(Yarn, NoBreakSpacesPartWordsAndStayInText) {
  EXPECT_EQ(played("<<give\u00A01>>\na\u00A0[plural\u00A0value={1}\u00A0one=\"b\u00A0c\"/]"), "a\u00A0b\u00A0c");
}

TEST(Yarn, DetoursComeBackAndJumpsDoNot) {
  Talk talk{start_node("a\n<<detour Side>>\nc {visited_count(\"Side\")}\n<<detour {\"Fa\" + \"r\"}>>\nnever") +
            "title: Side\n---\nb\n<<return>>\nnever\n===\ntitle: Far\n---\n<<jump End>>\n===\n"
            "title: End\n---\n{visited(\"Start\")} {visited(\"End\")}\n<<stop>>\nnever\n==="};
  EXPECT_EQ(talk.play(), "a|b|c 1|True False");
}

TEST(Yarn, OnceIsOnceForTheWholeGame) {
  Talk talk{start_node("<<once>>\nnew\n<<else>>\nold\n<<endonce>>\nhi <<once>>\n-> a <<once>>\n-> b")};
  EXPECT_EQ(talk.play({2}), "new|hi|[a/b]");
  EXPECT_EQ(talk.play({1}), "old|[a/b]");
  EXPECT_EQ(talk.play(), "old|[(a)/b]");
}

TEST(Yarn, GroupsPickTheLeastSeenAndThenTheMostParticular) {
  Talk talk{start_node("=> plain\n=> rich <<if true and true>>\n  more\n=> never <<if false>>\n<<detour Group>>") +
            "title: Group\nwhen: always\n---\nusual\n===\ntitle: Group\nwhen: once\nsubtitle: First\n---\nfirst\n==="};
  EXPECT_EQ(talk.play(), "rich|more|first");
  EXPECT_EQ(talk.play(), "plain|usual");
  EXPECT_EQ(talk.play(), "rich|more|usual");
  EXPECT_EQ(evaluate(Formula{"visited_count('Group') * 10 + visited_count('Group.First')"}, *talk.world).number, 31);
}

TEST(Yarn, TheUsualSaliencyShufflesButRepeatsNothingEarly) {
  Talk talk{start_node("<<set_saliency random_best_least_recent>>\n=> a\n=> b\n=> c")};
  std::set<std::string> orders;
  for (int round = 0; round < 12; ++round) {
    std::string order;
    for (int i = 0; i < 3; ++i) order += talk.play();
    EXPECT_THAT(order, testing::UnorderedElementsAre('a', 'b', 'c'));
    orders.insert(order);
  }
  EXPECT_GT(orders.size(), 2U);
}

TEST(Yarn, EnumsAndComputedVariables) {
  Talk talk{
      start_node("<<enum Mood>>\n<<case Calm>>\n<<case Cross>>\n<<endenum>>\n<<enum Sea>>\n<<case Calm = \"flat\">>\n"
                 "<<endenum>>\n<<declare $mood = .Calm as Mood>>\n<<declare $wary = $angry or $gold > 5>>\n"
                 "<<declare $angry = $mood == .Cross>>\n{$wary} {Sea.Calm}\n<<set $mood to Mood.Cross>>\n{$wary}")};
  declare_variable(talk.game, "gold", Datum::of(0));
  EXPECT_EQ(talk.play(), "False flat|True");
  EXPECT_EQ(variable(*talk.world, "angry"), Datum::of(true));
}

TEST(Yarn, ScriptsReadAndSetComponents) {
  Talk talk{
      start_node("<<set $x to activator.Transform.position.x + 1>>\n<<set activator.Transform.position.y = $x>>")};
  talk.begin();
  talk.world->add(talk.hero, Transform{{4, 0}});
  talk.hear();
  EXPECT_EQ(talk.world->get<Transform>(talk.hero).position, (Vec2{4, 5}));
}

TEST(Yarn, AValueIsAlwaysOneArgumentAndNeverMarkup) {
  Talk talk{start_node(
      "<<declare $name = \"[b]x y: more={0}\">>\n<<note {$name}>>\n<<note more=\"a b\" n{1 + 1}>>\n{$name}")};
  talk.begin();
  talk.step();
  EXPECT_THAT(talk.stage().notes, ElementsAre(Text{"[b]x y: more={0}/"}, Text{"n2/a b"}));
  const Wording wording = wording_of(talk.game.content, talk.running().line);
  EXPECT_EQ(wording.text, "[b]x y: more={0}");
  EXPECT_EQ(wording.speaker, "");
  EXPECT_TRUE(wording.markup.empty());
}

TEST(Yarn, FormatsNumbers) {
  EXPECT_EQ(played(R"({format("{0:F2} {0:N0} {0:000} {0:0.#} {{{0}}}", 1234.5)} {format("{0:P0}", -0.256)})"),
            "1234.50 1,235 1235 1234.5 {1234.5} -26%");
}

TEST(Yarn, MistakesAreNamedWithTheirLine) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"<<giev 1>>", "did you mean give?"},
      {"<<give many>>", "many"},
      {"<<jump Strat>>", "there is no node Strat; did you mean Start?"},
      {"<<talk Strat>>", "did you mean Start?"},
      {"{visited(\"Strat\")}", "did you mean Start?"},
      {"{dise(6)}", "did you mean dice?"},
      {"<<declare $gold = 0>><<set $glod to 1>>", "did you mean $gold?"},
      {"<<declare $gold = 0>><<set $gold to \"x\">>", "$gold holds a number, and cannot be set to text"},
      {"<<declare $key = true>><<if key>><<endif>>", "did you mean $key?"},
      {"<<declare $a = $b>><<declare $b = $a + 1>>", "is computed from itself"},
      {"<<declare $a = dice(6)>><<set $a to 1>>", "cannot be set"},
      {"{$what}", "nothing says what type $what has"},
      {"{\"a\" + 1}", "cannot add text and a number"},
      {"<<if 1>><<endif>>", "a condition must be"},
      {"<<if true = false>>\n<<endif>>", "== to compare"},
      {"<<if true>>", "needs its <<endif>>"},
      {"<<endif>>", "belongs to no open block"},
      {"Hello <<give 1>>", "a line of its own"},
      {"We are #1 today", "\\#"},
      {"<<give 1", "expected >>"},
      {"<<{\"give\"} 1>>", "cannot be computed"},
      {"<<note \"open>>", "never closed"},
      {"<<enum A>><<case One>><<endenum>>{A.On}", "did you mean One?"},
      {"caf\xE9", "save the file as UTF-8"},
      {"a #auto:soon", "auto takes seconds"},
      {"a #shadow:b", "no line has the tag #line:b"},
  };
  for (const auto& [body, message] : cases) {
    const std::string errors = Talk{start_node(body)}.errors();
    EXPECT_THAT(errors, testing::AllOf(testing::StartsWith("test.yarn:3: "), HasSubstr(message))) << body;
    EXPECT_THAT(errors, testing::Not(HasSubstr("\n"))) << body;
  }
}

TEST(Yarn, AllMistakesComeInOneGo) {
  const std::string errors =
      Talk{start_node("<<if (>>\n<<giev>>\n<<endif>>\n{1 and 2 > 1}\n<<jump Nowhere>>") + "title: Start\n---"}.errors();
  for (const int line : {3, 4, 6, 7, 9}) EXPECT_THAT(errors, HasSubstr(concat("test.yarn:", line, ':')));
}

TEST(Yarn, DeepNestingIsRefused) {
  std::string body;
  for (int i = 0; i < 5000; ++i) body += "<<if true>>\n";
  EXPECT_THAT(Talk{start_node(body)}.errors(), HasSubstr("more than 100 deep"));
}

TEST(Yarn, EndlessLoopsAreStoppedAndNamed) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {start_node("<<jump Start>>"), "took 100000 steps in one tick, and was stopped in Start"},
      {start_node("<<detour Start>>"), "test.yarn:3: detours lie more than 100 deep at Start"},
      {start_node("<<jump {\"Sta\" + \"t\"}>>"), "there is no node Stat; did you mean Start?"},
      {"title: Start\nwhen: has_any_content(\"Start\")\n---\na\n===", "goes round in a circle"}};
  for (const auto& [script, message] : cases) {
    Talk talk{script};
    EXPECT_EQ(talk.play(), "");
    EXPECT_FALSE(talk.world->alive(talk.latest));
    EXPECT_THAT(talk.reports(), HasSubstr(message));
  }
}

TEST(Yarn, AGameMayBeMovedOnceItHasScripts) {
  auto first = std::make_unique<Talk>(start_node("<<give 2>>"));
  const Game game = std::move(first->game);
  first.reset();
  World world = game.start();
  start_dialogue(world, {"Start"});
  game.step(world);
  EXPECT_EQ(world.get<Stage>().gold, 2);
}

}  // namespace
}  // namespace orrery::test
