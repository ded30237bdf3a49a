#include "orrery/edit/yarn_file.hpp"

#include <rapidcheck.h>

#include "logic/talking.hpp"
#include "orrery/core/random.hpp"

namespace orrery::edit {
namespace {

using test::start_node;
using test::Talk;
using testing::HasSubstr;
using Kind = YarnStep::Kind;
using Slot = YarnFile::Slot;
constexpr std::size_t none = YarnFile::none;

YarnFile outline(const std::string& text) { return *YarnFile::parse(text, "test.yarn"); }
YarnStep step_on(const std::string& line) {
  const std::string text = start_node(line);
  return outline(text).nodes().at(0).rows.at(0).step;
}
std::string changed(const std::string& text, std::size_t row, const YarnStep& step) {
  return spliced(text, *outline(text).change(0, row, step));
}
std::string added(const std::string& text, Slot slot, const YarnStep& step, const std::vector<YarnStep>& clauses = {}) {
  return spliced(text, outline(text).add(0, slot, step, clauses)->splices);
}
std::string why_not(const YarnStep& step) {
  const std::string text = start_node("Hello");
  return to_string(outline(text).add(0, {}, step).errors());
}
YarnStep option(std::string text) { return {.kind = Kind::option, .text = std::move(text)}; }

TEST(YarnFile, ReadsEachKindOfStep) {
  EXPECT_EQ(
      step_on(R"(Ann: We're \#1 <<once if $a > 1>> #line:x #glad // Why.)"),
      (YarnStep{
          .speaker = "Ann", .text = "We're #1", .tags = "#line:x #glad", .condition = "$a > 1", .is_once = true}));
  EXPECT_EQ(step_on("At 12:30, [b]{$a}[/b] \\[sic\\]"),
            (YarnStep{.text = "At 12:30, [b]{$a}[/b] \\[sic\\]", .has_markup = true}));
  EXPECT_EQ(step_on("<<set $open to true>>"), (YarnStep{.kind = Kind::flag, .name = "open", .is_on = true}));
  EXPECT_EQ(step_on("<<set $gold+=2>>"),
            (YarnStep{.kind = Kind::variable, .name = "gold", .sign = "+=", .value = "2"}));
  EXPECT_EQ(step_on("<<declare $a = \"b\">>"), (YarnStep{.kind = Kind::declaration, .name = "a", .value = "\"b\""}));
  const YarnStep walk{.kind = Kind::move, .name = "guard", .value = "big gate", .amount = "40", .more = "within=2"};
  EXPECT_EQ(step_on("<<move guard \"big gate\" within=2 speed=40>>"), walk);
  EXPECT_EQ(step_on("<<guard.move \"big gate\" speed=40 within=2>>"), walk);
  EXPECT_EQ(step_on("<<move gate>>"), (YarnStep{.kind = Kind::move, .value = "gate"}));
  EXPECT_EQ(step_on("<<wait {$a + 1}>>"), (YarnStep{.kind = Kind::wait, .value = "{$a + 1}"}));
  EXPECT_EQ(step_on("<<play_sound a.ogg 0.5>>"), (YarnStep{.kind = Kind::sound, .value = "a.ogg", .amount = "0.5"}));
  EXPECT_EQ(step_on("<<detour Shop>>"), (YarnStep{.kind = Kind::jump, .value = "Shop", .comes_back = true}));
  EXPECT_EQ(step_on("<<gate.open>>"), (YarnStep{.kind = Kind::command, .text = "gate.open"}));
  EXPECT_EQ(step_on("<<a>><<b>>"), (YarnStep{.kind = Kind::other, .text = "<<a>><<b>>"}));
  EXPECT_EQ(step_on("Oops {"), (YarnStep{.kind = Kind::other, .text = "Oops {"}));
}

TEST(YarnFile, AChangeKeepsTheRestOfItsLineAndOfTheFile) {
  const auto script = [](std::string_view line) {
    return concat("\xEF\xBB\xBF// Mine\r\ntitle: A\r\nodd: 1\r\n---\r\n-> Go\r\n\t// Note\r\n\t", line, "\r\n===");
  };
  const std::string text = script("Ann  :  Hi   #line:7   #b// Why");
  YarnStep step = outline(text).nodes()[0].rows[2].step;
  EXPECT_EQ(outline(text).nodes()[0].rows[2].comment, "Note Why");
  EXPECT_TRUE(outline(text).change(0, 2, step)->empty());
  step.text = "a // b";
  EXPECT_EQ(changed(text, 2, step), script("Ann  :  a \\// b   #line:7   #b// Why"));
  step.condition = "$x";
  EXPECT_EQ(changed(text, 2, step), script("Ann  :  a \\// b <<if $x>> #line:7 #b// Why"));
  EXPECT_EQ(changed(script("<<wait  1>> // Why"), 2, {.kind = Kind::wait, .value = "2"}), script("<<wait 2>> // Why"));
  EXPECT_EQ(added(text, {1, none}, {.text = "Bye"}), script("Ann  :  Hi   #line:7   #b// Why\r\n\tBye"));
}

TEST(YarnFile, ChoicesStayApartAndWhole) {
  const std::string two = added(start_node("-> a"), {}, {.kind = Kind::choice}, {option("b")});
  EXPECT_EQ(two, start_node("-> a\n\n-> b"));
  const std::string parted = start_node("-> a\nHi\n  -> b");
  EXPECT_EQ(spliced(parted, *outline(parted).remove(0, 2)), start_node("-> a\n\n-> b"));
  const std::string spaced = start_node("-> a\n  One\n\n  // Kept\n  Two\n-> b");
  EXPECT_EQ(spliced(spaced, *outline(spaced).remove(0, 3)), start_node("-> a\n  One\n  // Kept\n-> b"));
}

TEST(YarnFile, BranchesTakeTheKeywordsOfTheirPlaces) {
  const std::string text = start_node("<<if $a>> // A\n  One\n<<elseif $b>>\n<<else>>\n<<endif>>");
  const YarnFile file = outline(text);
  EXPECT_EQ(spliced(text, file.move(0, 3, {0, 0})->splices),
            start_node("<<if $b>>\n<<elseif $a>> // A\n  One\n<<else>>\n<<endif>>"));
  EXPECT_THAT(to_string(file.move(0, 4, {0, 1}).errors()), HasSubstr("only the last branch"));
  EXPECT_THAT(to_string(file.move(0, 0, {1, 0}).errors()), HasSubstr("inside itself"));
  EXPECT_EQ(changed(start_node("<<if $a>>\n<<endif>> // End"), 1, {.kind = Kind::branch, .is_once = true}),
            start_node("<<once>>\n<<endonce>> // End"));
  EXPECT_EQ(changed(start_node("<<if $a ==>>\n<<endif>>"), 1, {.kind = Kind::branch, .condition = "$a"}),
            start_node("<<if $a>>\n<<endif>>"));
}

TEST(YarnFile, RefusesWhatWouldNotBeThatStep) {
  EXPECT_THAT(why_not({}), HasSubstr("write its text"));
  EXPECT_THAT(why_not({.text = "a", .condition = "$a >"}), HasSubstr("expected"));
  EXPECT_THAT(why_not({.text = "[b]a", .has_markup = true}), HasSubstr("never closed"));
  EXPECT_THAT(why_not({.kind = Kind::variable, .name = "a", .value = "1>> <<stop"}),
              HasSubstr("end the command early"));
  EXPECT_THAT(why_not({.kind = Kind::command, .text = "a>> // b"}), HasSubstr("end the command early"));
  EXPECT_THAT(why_not({.kind = Kind::command, .text = "endif"}), HasSubstr("closes a block"));
  EXPECT_THAT(why_not({.kind = Kind::command, .text = "a\n==="}), HasSubstr("one line"));
  EXPECT_THAT(why_not({.kind = Kind::flag, .name = "the door"}), HasSubstr("one word"));
  EXPECT_THAT(why_not({.kind = Kind::wait, .value = "1,5"}), HasSubstr("a number"));
  EXPECT_THAT(why_not(option("a")), HasSubstr("goes in a choice"));
  EXPECT_THAT(to_string(YarnFile::parse("title: caf\xE9\n", "a.yarn").errors()),
              HasSubstr("a.yarn:1: this is not UTF-8"));
}

TEST(YarnFile, AddsRenamesAndRemovesNodes) {
  std::string text;
  text = spliced(text, *outline(text).add_node("One", true));
  text = added(text, {}, {.kind = Kind::jump, .value = "j"});
  text = spliced(text, *outline(text).add_node("j"));
  EXPECT_THAT(to_string(outline(text).rename_node("j", "One").errors()), HasSubstr("already"));
  EXPECT_THAT(to_string(outline(text).add_node("two words").errors()), HasSubstr("one word"));
  text = spliced(text, *outline(text).rename_node("j", "Two"));
  text = spliced(text, *outline(text).set_header(0, "cutscene", ""));
  text = spliced(text, *outline(text).set_header(1, "auto", "2"));
  EXPECT_EQ(text, "title: One\n---\n<<jump Two>>\n===\n\ntitle: Two\nauto: 2\n---\n===\n");
  EXPECT_EQ(outline(text).node_on_line(3), 0U);
  EXPECT_EQ(spliced(text, outline(text).remove_node(1)), "title: One\n---\n<<jump Two>>\n===\n");
}

std::string awkward_text(Random& random) {
  static constexpr auto pieces = std::to_array<const char*>(
      {"#", "<<", ">>", "<", "{",   "}",           "{$n}", "//", "/", "->", "=>", "===", "---", "-", "=",
       ">", "\\", "[",  "]", "[b]", "[/nomarkup]", ":",    "：", "1", " ",  "a",  "é",   "\"",  "%"});
  std::string text;
  for (std::uint32_t count = 1 + random.below(5); count > 0; --count) text += pieces[random.below(pieces.size())];
  return text.front() == ' ' || text.back() == ' ' ? concat('a', text, 'z') : text;
}

TEST(YarnFile, WhatIsTypedIsWhatPlayersRead) {
  Random random = Random::seeded(1);
  for (int round = 0; round < 20; ++round) {
    std::string text = start_node("First"), expected = "First";
    for (std::size_t row = 1; row <= 40; ++row) {
      YarnStep step{.speaker = random.chance(0.3F) ? awkward_text(random) : ""};
      step.text = awkward_text(random);
      text = added(text, {}, step);
      ASSERT_EQ(outline(text).nodes()[0].rows.at(row).step, step) << text;
      expected += concat('|', step.speaker, step.speaker.empty() ? "" : ": ", step.text);
    }
    Talk talk{text};
    ASSERT_EQ(talk.errors(), "") << text;
    ASSERT_EQ(talk.play(), expected) << text;
  }
}

TEST(YarnFile, AColonMakesNoSpeakerAndMarkupStaysLive) {
  Talk talk{added(added(start_node("<<declare $n = 3>>"), {}, {.text = "Note: a"}), {},
                  {.text = "[b]{$n + 1}[/b] {not one #2", .has_markup = true})};
  talk.begin();
  talk.step();
  EXPECT_EQ(wording_of(talk.game.content, talk.running().line, {}).speaker, "");
  EXPECT_EQ(talk.hear(), "Note: a|4 {not one #2");
}

/// What a script should be, and how it should play.
struct Model {
  YarnStep step;
  std::vector<Model> body{};
  bool is_leaving = false;

  void list(std::vector<Model*>& rows) {
    for (Model& inner : body) rows.push_back(&inner), inner.list(rows);
  }
  void tidy() {
    std::erase_if(body, [](const Model& inner) { return inner.is_leaving; });
    for (Model& inner : body) inner.tidy();
    std::erase_if(body, [](const Model& inner) { return inner.step.is_group() && inner.body.empty(); });
  }
  /// The last option is always chosen.
  void play(int& number, std::string& heard, std::vector<std::uint32_t>& choices) const {
    for (const auto& [own, inner, unused] : body) {
      if (own.kind == Kind::message) heard += '|' + own.text;
      if (own.kind == Kind::variable) number += std::stoi(own.value);
      if (own.kind == Kind::choice) {
        for (const Model& each : inner) heard += concat(&each == inner.data() ? "|[" : "/", each.step.text);
        heard += ']';
        choices.push_back(static_cast<std::uint32_t>(inner.size()));
        inner.back().play(number, heard, choices);
      } else if (own.kind == Kind::condition) {
        const auto holds = [&](const Model& branch) { return number % 3 == branch.step.condition.back() - '0'; };
        if (const auto taken = std::ranges::find_if(inner, holds); taken != inner.end())
          taken->play(number, heard, choices);
      }
    }
  }
};

Model any_step(Random& random, Kind parent, int number) {
  if (parent == Kind::choice) return {option(concat("Option ", number))};
  if (parent == Kind::condition) return {{.kind = Kind::branch, .condition = concat("$n % 3 == ", random.below(3))}};
  switch (const std::uint32_t pick = random.below(5)) {
    case 0: return {{.kind = Kind::variable, .name = "n", .sign = "+=", .value = concat(number)}};
    case 1:
    case 2: {
      const Kind kind = pick == 1 ? Kind::choice : Kind::condition;
      return {{.kind = kind}, {any_step(random, kind, number)}};
    }
    default: return {{.text = concat("Line ", number)}};
  }
}

/// Makes one edit to the model, and gives the same for the file; or none, if it has drawn one that makes no sense.
Splices any_edit(Random& random, const YarnFile& file, Model& model, int number) {
  std::vector<Model*> rows;
  model.list(rows);
  const std::size_t drawn = random.below(static_cast<std::uint32_t>(rows.size()) + 1),
                    row = drawn < rows.size() ? drawn : none;
  std::size_t holder = random.below(static_cast<std::uint32_t>(rows.size()) + 1);
  if (holder == rows.size() || !(rows[holder]->step.is_group() || rows[holder]->step.is_clause())) holder = none;
  Model& parent = holder == none ? model : *rows[holder];
  const Slot slot{holder, random.below(static_cast<std::uint32_t>(parent.body.size()) + 1)};
  const auto put = [&](Model made) {
    parent.body.insert(parent.body.begin() + static_cast<int>(slot.index), std::move(made));
  };

  const std::uint32_t pick = row == none ? 0 : random.below(8);
  if (pick < 4) {
    const Model made = any_step(random, parent.step.kind, number);
    put(made);
    return file.add(0, slot, made.step, made.body.empty() ? std::vector<YarnStep>{} : std::vector{made.body[0].step})
        ->splices;
  }
  const YarnFile::Row& old = file.nodes()[0].rows[row];
  if (pick == 4) {
    rows[row]->is_leaving = true;
    return *file.remove(0, row);
  }
  if (pick == 5 && !old.step.text.empty()) {
    rows[row]->step.text = concat("Changed ", number);
    return *file.change(0, row, rows[row]->step);
  }
  const bool fits = old.step.is_clause() ? holder == old.slot.parent : !parent.step.is_group();
  if (!fits || (holder >= row && holder < old.end)) return {};
  const Model copy = *rows[row];
  rows[row]->is_leaving = true;
  put(copy);
  return file.move(0, row, slot)->splices;
}

TEST(YarnFile, AnyEditsPlayAsTheirOutlineSaysAndUndoToTheSameBytes) {
  EXPECT_TRUE(rc::check([](std::uint64_t seed) {
    Random random = Random::seeded(seed);
    std::string text = start_node("\n// Top\n  -> A\n\t\tB\n\n     C\n  // Middle\n-> D\n\n-> E\n") +
                       "title: Z\n---\n<<declare $n = 0>>\n===\n";
    Model model{{},
                {{{.kind = Kind::choice}, {{option("A"), {{{.text = "B"}}, {{.text = "C"}}}}, {option("D")}}},
                 {{.kind = Kind::choice}, {{option("E")}}}}};
    for (int number = 0; number < 30; ++number) {
      Splices undo;
      const std::string after = spliced(text, any_edit(random, outline(text), model, number), &undo);
      RC_LOG() << after;
      RC_ASSERT(spliced(after, undo) == text);
      text = after;
      model.tidy();
      std::vector<Model*> rows;
      model.list(rows);
      RC_ASSERT(std::ranges::equal(outline(text).nodes()[0].rows, rows, {}, &YarnFile::Row::step, &Model::step));
    }
    int number = 0;
    std::string heard;
    std::vector<std::uint32_t> choices;
    model.play(number, heard, choices);
    Talk talk{text};
    RC_ASSERT(talk.errors() == "");
    RC_ASSERT(talk.play(choices) == heard.erase(0, 1));
  }));
}

}  // namespace
}  // namespace orrery::edit
