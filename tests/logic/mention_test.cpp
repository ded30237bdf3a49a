// Names that no one file can show to be right or wrong.

#include "orrery/content/detail/logic_parts.hpp"
#include "orrery/logic/logic.hpp"
#include "thinking.hpp"

namespace orrery::test {
namespace {

class Mentions : public InFolder {
 public:
  Mentions() {
    game.add(logic);
    write("orrery.toml", "");
    write_map(R"(<objectgroup><object id="1" name="gate"/></objectgroup>)");
  }

  void write_script(std::string_view body) { write("a.yarn", concat("title: A\n---\n", body, "\n===\n")); }
  /// Its nodes start on line 2.
  void write_tree(std::string_view nodes) {
    write("t.xml", concat("<root BTCPP_format='4'><BehaviorTree ID='T'>\n<Sequence>", nodes,
                          "</Sequence></BehaviorTree></root>"));
  }
  /// As the stock program checks a folder.
  std::string errors() {
    game.content.add({}, content::OpensAnyMap{});
    return to_string(check_folder(game));
  }
};

TEST_F(Mentions, AScriptsTargetsAndArgumentsMustBeSomewhere) {
  write("prefabs/rat.toml", "Named = 'rat1'\n");
  write_script(
      "<<gate.wait 1>>\n<<gaet.wait 1>>\n<<cat?.wait 1>>\n<<rat*.wait 1>>\n<<pan gatee>>\n<<bat*.wait 1>>\n<<pan "
      "player>>");
  EXPECT_THAT(
      errors(),
      AllOf(HasSubstr("a.yarn:4: nothing in a map or a prefab is called gaet; did you mean gate?"),
            HasSubstr("a.yarn:7: nothing in a map or a prefab is called gatee"),
            HasSubstr("a.yarn:8: nothing in a map or a prefab is called bat*; if that may be so, write bat*?")));
  EXPECT_EQ(check_folder(game).size(), 3U);
}

TEST_F(Mentions, SoMustThoseOfAPrefabThatIsOnlySpawned) {
  write("prefabs/trap.toml", R"toml(Relay = true
on_trigger = "gate.wait(1); bell.trigger; cat?.destroy"
[children.bell]
Relay = true
on_trigger = "gaet.destroy"
)toml");
  EXPECT_EQ(errors(), "prefabs/trap.toml:5: nothing in a map or a prefab is called gaet; did you mean gate?");
}

TEST_F(Mentions, AndThoseOfATree) {
  write_tree("<go_to to='gate'/><Send to='cat?.destroy'/>\n<go_to to='gaet'/>\n<Send to='portcullis.destroy'/>");
  write("prefabs/guard.toml", "Brain = 't.xml'\n");
  EXPECT_EQ(errors(),
            "t.xml:3: nothing in a map or a prefab is called gaet; did you mean gate?\n"
            "t.xml:4: nothing in a map or a prefab is called portcullis; if that may be so, write portcullis?");
}

TEST_F(Mentions, WhereCodeMayGiveNamesTheyAreOnlyWarnings) {
  write("prefabs/trap.toml", "Relay = true\non_trigger = 'gaet.destroy'\n");
  Errors warnings;
  EXPECT_EQ(to_string(check_folder(game, &warnings)), "");
  EXPECT_THAT(to_string(warnings), HasSubstr("prefabs/trap.toml:2: nothing in a map or a prefab is called gaet"));
}

TEST_F(Mentions, AMapThatDoesNotLoadMayHaveHadTheName) {
  write("broken.tmx", "<map");
  write_script("<<cellar_door.wait 1>>");
  EXPECT_THAT(errors(), AllOf(HasSubstr("broken.tmx"), testing::Not(HasSubstr("cellar_door"))));
}

TEST_F(Mentions, TheKeyOfRememberMustBeATreesVariable) {
  write_tree("<Script code='alarm := false'/>");
  write_script("<<gate.remember alarm true>>\n<<gate.remember alram true>>");
  EXPECT_EQ(errors(), "a.yarn:4: no tree has the variable alram; did you mean alarm?");
  EXPECT_THAT(errors_in("prefabs/guard.toml", "Brain = 't.xml'\non_success = 'remember(alarm); remember(alram)'\n"),
              testing::EndsWith("t.xml has no variable alram; did you mean alarm?"));
}

TEST_F(Mentions, ATreeGivesItsEntityOnlyInputsThatItHas) {
  write_tree("<Door.open/>\n<Send to='turn_on'/>\n<Counter.add _skipIf='!Counter'/>");
  write("prefabs/door.toml", "Brain = 't.xml'\nDoor = true\nSwitch = true\n");
  write("prefabs/guard.toml", "\nBrain = 't.xml'\n");
  EXPECT_EQ(errors_in("prefabs/door.toml"), "");
  EXPECT_THAT(errors_in("prefabs/guard.toml"),
              AllOf(HasSubstr("prefabs/guard.toml:2: Brain: t.xml:2: self has no input Door.open, which needs a Door"),
                    HasSubstr("t.xml:3: self has no input turn_on"), testing::Not(HasSubstr("Counter"))));
}

}  // namespace
}  // namespace orrery::test
