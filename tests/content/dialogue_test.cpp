#include "content/fixture.hpp"
#include "orrery/content/dialogue_files.hpp"
#include "orrery/logic/logic.hpp"
#include "orrery/logic/wording.hpp"

namespace orrery::test {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string node(std::string_view title, std::string_view body = "Hello") {
  return concat("title: ", title, "\n---\n", body, "\n===\n");
}

struct Scripts : InFolder {
  Scripts() { game.add(logic); }

  bool has_node(Name title) { return check_node_exists({game, game.content}, title).empty(); }
};

TEST_F(Scripts, ThoseOfAFolderShareNodesAndVariablesWithItsMaps) {
  write("a.yarn", "\xEF\xBB\xBF" + node("Baker", "<<set $gold += 1>>\n<<set $met to true>>\n<<jump Miller>>"));
  write("more/b.YARN", node("Miller"));
  write("variables.toml", "gold = 0");
  const auto map_with = [this](std::string_view title) {
    return write_map(
        concat(R"(<objectgroup><object id="1"><properties><property name="Dialogue.node" value=")", title,
               R"("/><property name="Branch.condition" value="$met"/></properties></object></objectgroup>)"));
  };
  EXPECT_EQ(errors_in(map_with("Baker")), "");
  EXPECT_THAT(errors_in(map_with("Bakre")), HasSubstr("there is no node Bakre; did you mean Baker?"));
  EXPECT_THAT(fingerprints_of_folder(game), testing::Contains(testing::Field(&Fingerprint::kind, Text{"script"})));
}

TEST_F(Scripts, CheckWarnsOfATargetThatNoMapHas) {
  write("a.yarn", node("A", "<<gate.wait 1>>\n<<cat?.wait 1>>\n<<gaet.wait 1>>\n<<player.wait 1>>"));
  write_map(R"(<objectgroup><object id="1" name="gate"/></objectgroup>)");
  Errors warnings;
  EXPECT_EQ(to_string(check_folder(game, &warnings)), "");
  EXPECT_EQ(to_string(warnings), "a.yarn:5: nothing in a map or a prefab is called gaet; did you mean gate?");
}

TEST_F(Scripts, AProjectSaysWhichAreRead) {
  write("story/all.yarnproject",
        R"({"sourceFiles": ["**/*.yarn", "../shared/?.yarn"], "excludeFiles": ["**/old/**", "x*"],
                                    "baseLanguage": "fr", "localisation": {"de": {"strings": "./de.csv"}}})");
  write("story/de.csv", "id,text\n");
  const std::vector<std::pair<std::string, bool>> files{
      {"story/a", true},   {"story/b/c/d", true}, {"shared/e", true},     {"shared/ff", false},  {"g", false},
      {"story/xh", false}, {"story/i/xj", true},  {"story/old/k", false}, {"story/bold/l", true}};
  const auto title_of = [](const std::string& file) { return file.substr(file.rfind('/') + 1); };
  for (const auto& [file, is_read] : files) write(file + ".yarn", node(title_of(file)));
  for (const auto& [file, is_read] : files) EXPECT_EQ(has_node(title_of(file)), is_read) << file;
  EXPECT_THAT(dialogue_languages(game.content), testing::ElementsAre("fr", "de"));
  EXPECT_THAT(errors_in("g.yarn"), HasSubstr("does not read this script"));
}

TEST_F(Scripts, ABrokenProjectIsNamed) {
  EXPECT_THAT(errors_in("a.yarnproject", R"({"sourceFiles": "*.yarn"})"), HasSubstr("a.yarnproject:1: "));
}

TEST_F(Scripts, CheckReadsTranslations) {
  write("a.yarn", node("A", "One {1} #line:one\nTwo"));
  write("translations/de.csv", "id,text\nline:one,Eins {1}\n");
  Errors warnings;
  EXPECT_THAT(to_string(check_folder(game, &warnings)), HasSubstr("translations/de.csv:2: the line has no value {1}"));
  EXPECT_THAT(to_string(warnings), HasSubstr("it lacks 1 line, such as that of a.yarn:4"));
}

TEST_F(Scripts, AnUpdatedTableKeepsEveryTranslation) {
  write("a.yarn", node("A", "abc #line:same\nChanged #line:changed\nSay \"new\", then\nabc #shadow:same"));
  const std::string table = *strings_table(game, "de",
                                           "id,text,lock,comment\nline:same,ABC,ba7816bf,mine\n"
                                           "line:changed,Alt,00000000,\nline:gone,Weg,00000000,\n");
  EXPECT_THAT(table, HasSubstr("\nde,line:same,ABC,a.yarn,A,3,ba7816bf,mine\n"));
  EXPECT_THAT(table, testing::ContainsRegex("line:changed,Alt,.*,NEEDS UPDATE: Changed\n"));
  EXPECT_THAT(table, HasSubstr(R"(,"Say ""new"", then",a.yarn,A,5,)"));
  EXPECT_THAT(table, HasSubstr("line:gone,Weg,,,,00000000,NO LONGER USED"));
  EXPECT_THAT(table, Not(HasSubstr(",6,")));
  EXPECT_EQ(*strings_table(game, "de", table.substr(3)), table);
}

}  // namespace
}  // namespace orrery::test
