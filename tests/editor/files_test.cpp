#include <SDL_events.h>
#include <gmock/gmock.h>

#include <filesystem>

#include "orrery/content/image_file.hpp"
#include "orrery/editor/detail/problems.hpp"
#include "orrery/scene/light.hpp"
#include "room.hpp"

namespace orrery::test {
namespace {

namespace fs = std::filesystem;
using Files = EditorTest;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

void close_window(Driver& editor) {
  SDL_Event quit{.type = SDL_QUIT};
  SDL_PushEvent(&quit);
  editor.settle();
}

TEST_F(Files, AChangeFromOutsideIsReloadedOrAskedAbout) {
  edit([&](Driver& editor) {
    place(editor, "lamp", {4, 4});
    editor.press("ctrl+s");
    const auto rename_outside = [&](const std::string& from, const std::string& to) {
      std::string text = read(start_map);
      write(start_map, text.replace(text.find("name=\"" + from), from.size() + 6, "name=\"" + to));
    };
    rename_outside("lamp", "torch");
    editor.until([&] { return static_cast<bool>(editor.named("torch")); });
    EXPECT_THAT(editor.desk.files.unsaved(), IsEmpty());

    place(editor, "guard", {8, 4});
    rename_outside("torch", "beacon");
    editor.until([&] { return editor.sees("Keep my edits"); });
    editor.settle();
    editor.picture("conflict");
    editor.click("Take the other program's");
    EXPECT_TRUE(editor.named("beacon") && !editor.named("guard"));
    editor.press("ctrl+z");
    EXPECT_TRUE(editor.named("guard"));
  });
}

TEST_F(Files, UnsavedWorkComesBackAndClosingAsksAboutIt) {
  edit([&](Driver& editor) { place(editor, "guard", {4, 4}); });
  EXPECT_THAT(read(start_map), Not(HasSubstr("guard")));
  edit([&](Driver& editor) {
    EXPECT_TRUE(editor.named("guard"));
    EXPECT_TRUE(editor.sees("message Recovered*"));
    close_window(editor);
    editor.click("Cancel");
    EXPECT_FALSE(editor.is_done());
    close_window(editor);
    editor.click("Save and quit");
    EXPECT_TRUE(editor.is_done());
  });
  EXPECT_THAT(read(start_map), HasSubstr("guard"));
  edit([&](Driver& editor) {
    place(editor, "door", {4, 8});
    close_window(editor);
    editor.click("Discard them");
    EXPECT_TRUE(editor.is_done());
  });
  edit([&](Driver& editor) { EXPECT_FALSE(editor.named("door")); });
}

TEST_F(Files, ABrokenProjectOpensAndItsErrorsLeadToTheirPlaces) {
  edit([&](Driver& editor) {
    place(editor, "lamp", {4, 4});
    editor.press("ctrl+s");
  });
  write("prefabs/lamp.toml",
        "# \xF0\x9F\x94\xA5 \xE2\x80\x94 \xEE\x80\x80\r\nSprite = \"art/lamp.toml\"\r\nLight.raduis = 50\r\n");
  edit([&](Driver& editor) {
    EXPECT_TRUE(editor.sees("Mend it as text"));
    editor.show("Problems");
    editor.until([&] { return editor.sees("problem 0"); });
    editor.click("problem 0");
    editor.picture("problem");
    // The line is selected, so typing replaces it.
    editor.type("Light.radius = 5");
    editor.press("ctrl+s");
    editor.type("5");
    editor.press("escape");
    editor.until([&] { return editor.desk.problems.all().empty(); });
    EXPECT_EQ(editor.desk.world().get<Light>(editor.named("lamp")).radius, 55);
    editor.press("ctrl+s");
  });
  EXPECT_EQ(read("prefabs/lamp.toml"),
            "# \xF0\x9F\x94\xA5 \xE2\x80\x94 \xEE\x80\x80\r\nSprite = \"art/lamp.toml\"\r\nLight.radius = 55\r\n");
}

TEST_F(Files, AnEditThatBreaksAMapLeadsToItsObjectAndCanBeUndone) {
  edit([&](Driver& editor) {
    place(editor, "lamp", {4, 4});
    place(editor, "guard", {9, 9});
    editor.press("v");
    editor.fill("sheet", "art/nothing.png");
    editor.click_at(at_cell(editor, {4, 4}));
    EXPECT_TRUE(editor.sees("refusal"));
    editor.picture("refusal");
    editor.show("Problems");
    editor.click("problem 0");
    EXPECT_EQ(editor.desk.selected(), editor.named("guard"));
    editor.press("ctrl+z");
    EXPECT_THAT(editor.desk.problems.all(), IsEmpty());
  });
}

TEST_F(Files, EveryFileOfTheExamplesOpensAndStaysAsItIs) {
  for (const char* example : {"puzzle", "manor"}) {
    fs::remove_all(project);
    copy_example(example);
    edit([&](Driver& editor) {
      for (const std::string& file : std::vector{editor.desk.all_files()}) {
        editor.desk.open(file);
        editor.frames(1);
      }
      editor.desk.problems.check(editor.desk.game);
      for (const auto& problem : editor.desk.problems.all()) ADD_FAILURE() << to_string(problem.error);
      EXPECT_EQ(editor.desk.files.revision(), 0);
    });
  }
}

TEST_F(Files, BrokenRulesAndScriptsDoNotKeepTheEditorShut) {
  copy_example("manor");
  write("rules/broken.toml", "[race.\n");
  write("broken.yarn", "title: Broken\n---\n<<if\n");
  edit([&](Driver& editor) {
    editor.desk.problems.check(editor.desk.game);
    std::string all;
    for (const auto& problem : editor.desk.problems.all()) all += to_string(problem.error);
    EXPECT_THAT(all, HasSubstr("rules/broken.toml"));
    editor.click("Play");
  });
}

TEST_F(Files, HeadlessItDrawsItself) {
  copy_example("puzzle");
  const std::string picture = folder / "editor.png";
  const Outcome played = run_stock({project, "--headless", "--ticks", "30", "--bot"});
  const Outcome shown = run_stock({"edit", project, "--headless", "--ticks", "30", "--bot", "--select", "gate",
                                   "--panel", "systems", "--screenshot", picture});
  EXPECT_EQ(shown.out, played.out) << shown.err;
  const Image image = *read_image(picture);
  std::set<std::string> colors;
  for (std::size_t i = 0; i < image.pixels.size(); i += 7) colors.insert(image.pixels[i].to_hex());
  EXPECT_GT(colors.size(), 500);
  EXPECT_THAT(run_stock({"edit", project, "--headless", "--panel", "Sytems"}).err, HasSubstr("did you mean Systems"));
  EXPECT_THAT(run_stock({"edit", project, "--headless", "--open", "prefabs/gaet.toml"}).err, HasSubstr("gate.toml"));
}

TEST_F(Files, OnlyAnEmptyFolderIsGivenAFirstMap) {
  write("notes.txt", "mine");
  EXPECT_THAT(run_stock({"edit", project, "--headless"}).err, HasSubstr("holds no map"));
  EXPECT_FALSE(fs::exists(project + "/maps"));
  EXPECT_EQ(run_stock({"edit", project + "/typo", "--headless"}).status, 1);
}

}  // namespace
}  // namespace orrery::test
