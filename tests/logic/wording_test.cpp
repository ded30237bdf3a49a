// Markup, plurals and tables of translations.

#include <gmock/gmock.h>

#include "orrery/logic/detail/yarn/markup.hpp"
#include "orrery/logic/detail/yarn/translation.hpp"

namespace orrery::test {
namespace {

using testing::HasSubstr;

Wording read(std::string_view text, const std::vector<Datum>& values = {}, std::string_view language = "en") {
  return yarn::read_markup(text, values, language);
}

TEST(Markup, MarkersOverlapAndHaveProperties) {
  const Wording wording =
      read(R"(Ann: [wave=2 who="a \"b\"" on=true]so [b]very[/wave] [pause={0}/] far[/] off)", {Datum::of(500)});
  EXPECT_EQ(wording.speaker, "Ann");
  EXPECT_EQ(wording.speech(), "so very far off");
  std::string covered;
  for (const Markup& each : wording.markup)
    covered += concat(each.name, '=', wording.text.substr(each.begin, each.end - each.begin), ';');
  EXPECT_EQ(covered, "wave=so very;b=very far;pause=;");
  EXPECT_EQ(*wording.markup[0].find("wave"), Datum::of(2));
  EXPECT_EQ(*wording.markup[0].find("who"), Datum::of("a \"b\""));
  EXPECT_EQ(*wording.markup[0].find("on"), Datum::of(true));
  EXPECT_EQ(*wording.markup[2].find("pause"), Datum::of(500));
}

TEST(Markup, TextCanBeKeptFromIt) {
  EXPECT_EQ(read(R"(\[a\] \\ \{0\} [nomarkup][[]] [/x][/nomarkup] A [x trimwhitespace=false/] B)").text,
            R"([a] \ {0} [[]] [/x] A  B)");
  EXPECT_EQ(read("Note\\: none").speaker, "");
  EXPECT_EQ(read("It is 10:30").speaker, "");
  EXPECT_EQ(read("{0}: hi", {Datum::of("A: B")}).speaker, "A: B");
  EXPECT_EQ(read("[character name=Ann]The cook: [/character]hi").speech(), "hi");
}

TEST(Markup, AWrongMarkerIsShownAndNamed) {
  EXPECT_EQ(read("a [[b|c]] [/d] {3}").text, "a [[b|c]] [/d] {3}");
  EXPECT_THAT(yarn::why_bad_markup("[sighs] fine", 0), HasSubstr("[sighs] is never closed"));
  EXPECT_THAT(yarn::why_bad_markup("{1}", 1), HasSubstr("no value {1}"));
  EXPECT_EQ(yarn::why_bad_markup("[plural value={0} one=a other=\"% b\"/]", 1), "");
}

TEST(Markup, ReplacementsFollowTheLanguage) {
  const auto apples = [](double count, const char* language) {
    return read(R"([plural value={0} zero=z one=o two=t few=f many=m other="x%"/])", {Datum::of(count)}, language).text;
  };
  EXPECT_EQ(apples(1, "en") + apples(0, "en") + apples(1.5, "en-GB"), "ox0x1.5");
  EXPECT_EQ(apples(0, "fr") + apples(0, "pt_BR") + apples(0, "pt-PT") + apples(1, "ja"), "oox0x1");
  EXPECT_EQ(apples(21, "ru") + apples(21, "pl") + apples(22, "pl") + apples(12, "ru"), "omfm");
  EXPECT_EQ(apples(0, "ar") + apples(2, "ar") + apples(103, "ar") + apples(11, "ar"), "ztfm");
  const auto place = [](int number) {
    return read(R"([ordinal value={0} one=%st two=%nd few=%rd other=%th /] )", {Datum::of(number)}).text;
  };
  EXPECT_EQ(place(1) + place(12) + place(23) + place(111), "1st 12th 23rd 111th ");
  EXPECT_EQ(read("[select value={0} f=she other=they/]", {Datum::of("x=\"y\"")}).text, "they");
}

TEST(Translations, ATableReadsAlikeAsSpreadsheetsSaveIt) {
  for (const char* table :
       {"language,id,text\nde,line:a,\"Ja; \"\"so\"\", gut\"\n",
        "sep=;\r\n\r\nText;ID\r\n;\r\n\"Ja; \"\"so\"\", gut\"; line:a \r\n", "id\ttext\nline:a\tJa; \"so\", gut"}) {
    EXPECT_EQ(yarn::parse_translation(table, "de.csv")->find("line:a")->text, "Ja; \"so\", gut") << table;
  }
}

TEST(Translations, ABrokenTableNamesItsRow) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"id,text\nline:a,Ja, gut", "de.csv:2: this row has too many cells"},
      {"id,text\nline:a,\"Ja\n", "de.csv:2: a quote in this row is never closed"},
      {"id,text\nline:a,\"J\na\"\nline:a,Nein", "de.csv:4: line 2 also has the id line:a"},
      {"id,text\nline:a,gr\xFCn", "de.csv:2: this is not UTF-8"},
      {"key,value\n", "de.csv:1: expected a row of headings"}};
  for (const auto& [table, message] : cases)
    EXPECT_THAT(to_string(yarn::parse_translation(table, "de.csv").errors()), HasSubstr(message));
}

}  // namespace
}  // namespace orrery::test
