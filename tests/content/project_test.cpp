#include <sys/stat.h>

#include <filesystem>

#include "fixture.hpp"
#include "orrery/scene/placed_map.hpp"

namespace orrery::test {
namespace {

struct Weapon {
  Name name;
  float damage = 1;
};
ORRERY_DESCRIBE(Weapon, name, damage);

struct Weapons {
  List<Weapon> weapon;
};
ORRERY_DESCRIBE(Weapons, weapon);

struct Projects : InFolder {
  /// "FOLDER|START", with the temporary folder left out, or the errors.
  std::string opened(std::string_view name) const {
    const Result<Project> project = open_project(path(name));
    return project ? concat(project->folder.substr(folder.size()), '|', project->start) : to_string(project.errors());
  }
};

TEST_F(Projects, ADescribedStructLoadsWithNoSetUp) {
  write("weapons.toml", "[[weapon]]\nname = 'axe'\ndamage = 4\n[[weapon]]\nname = 'twig'");
  const auto& table = game.content.get<Weapons>("weapons.toml");
  EXPECT_EQ(table.weapon[0].damage, 4);
  EXPECT_EQ(table.weapon[1].name, "twig");
  EXPECT_EQ(table.weapon[1].damage, 1);
  write("bad.toml", "[[weapon]]\ndamage = 'lots'");
  EXPECT_EQ(to_string(game.content.load<Weapons>("bad.toml").errors()),
            R"(bad.toml:2: weapon[0].damage: expected a number but found "lots")");
}

TEST_F(Projects, AFolderStartsInItsOnlyMapOrWorldOrWhereItSays) {
  EXPECT_THAT(opened(""), HasSubstr("holds no map"));
  write("notes.json", R"({"a": 1})");
  write(".backup/old.tmx", "");
  write("maps/a.json", R"({"type": "map"})");
  EXPECT_EQ(opened(""), "|maps/a.json");
  write("maps/b.tmx", "");
  EXPECT_THAT(opened(""), HasSubstr(R"(holds 2 maps; name one, or write start = "maps/a.json")"));
  write("all.world", "");
  EXPECT_EQ(opened(""), "|all.world");
  write("orrery.toml", R"(start = 'maps\b.tmx')");
  EXPECT_EQ(opened(""), "|maps/b.tmx");
  write("orrery.toml", "start = 'maps/bb.tmx'");
  EXPECT_THAT(opened(""), AllOf(HasSubstr("orrery.toml:1"), HasSubstr("did you mean b.tmx?")));
  EXPECT_THAT(opened("nowhere"), HasSubstr("no such file"));
}

TEST_F(Projects, ALoneMapFindsItsProjectUpToFourFoldersAbove) {
  write("a/b/c/d/e/m.tmx", "");
  write("far.tiled-project", "{}");
  EXPECT_EQ(opened("a/b/c/d/e/m.tmx"), "/a/b/c/d/e|m.tmx");
  write("a/b/c/prefabs/rock.toml", "");
  EXPECT_EQ(opened("a/b/c/d/e/m.tmx"), "/a/b/c|d/e/m.tmx");
  write("a/near.tiled-project", "{}");
  EXPECT_EQ(opened("a/b/c/d/e/../e/m.tmx"), "/a|b/c/d/e/m.tmx");
  write("a/b/orrery.toml", "");
  EXPECT_EQ(opened("a/b/c/d/e/m.tmx"), "/a/b|c/d/e/m.tmx");
}

TEST_F(Projects, NeitherItsPlaceNorHowItWasSavedChangesTheChecksum) {
  const std::string map = R"(<map width="1" height="1" tilewidth="16" tileheight="16">
<tileset firstgid="1" source="..%art%set.tsx"/><layer><data encoding="csv">
1
</data></layer><objectgroup><object id="1" gid="2" type="rock"/><object id="2"><text>two
lines</text></object></objectgroup></map>)";
  const auto checksum = [&](const std::string& root, const char* mark, const char* newline, const char* slash) {
    const auto save = [&](const char* name, const std::string& text) {
      write(root + name, mark + replaced(replaced(text, "\n", newline), "%", slash));
    };
    write_image(root + "/art/são 1.png", {32, 16});
    save("/art/set.tsx", R"({"tilewidth": 16, "tileheight": 16, "image": "são 1.png"})");
    save("/game/prefabs/rock.toml", "[Label]\ntext = '''a\nb'''\n");
    save("/game/m.tmx", map);
    Game own{"test"};
    use_folder(own, path(root + "/game"));
    World world = own.start();
    place_map(world, "m.tmx");
    EXPECT_EQ(own.content.get<TileMap>("m.tmx").tilesets.at(0).tileset, "../art/set.tsx");
    return world.checksum();
  };
  EXPECT_EQ(checksum("plain", "", "\n", "/"), checksum("Mes jeux/été #1", "\xEF\xBB\xBF", "\r\n", "\\"));
}

TEST_F(Projects, AFolderIsCheckedWholeAndEachErrorComesOnce) {
  write_map("");
  EXPECT_EQ(check_folder(game), Errors{});
  write("lost.tsx", R"(<tileset tilewidth="16" tileheight="16"><image source="lost.png"/></tileset>)");
  write_map(R"(<tileset firstgid="9" source="lost.tsx"/><layer><data encoding="csv">9,9,9,9</data></layer>)");
  write_map(R"(<tileset firstgid="9" source="lost.tsx"/>)");
  write("prefabs/a.toml", "[Helth]");
  write("prefabs/b.toml", "extends = 'a'");
  write("cut.png", read("tiles.png").substr(0, 60));
  write("readme.txt", "not ours");
  std::vector<std::string> files;
  for (const Error& error : check_folder(game)) files.push_back(error.file);
  EXPECT_THAT(files, ElementsAre("cut.png", "lost.tsx", "prefabs/a.toml"));
}

TEST_F(Projects, SpecialAndHugeFilesAreRefusedUnread) {
  ASSERT_EQ(mkfifo(path("pipe.tmx").c_str(), 0600), 0);
  EXPECT_THAT(errors_in("pipe.tmx"), HasSubstr("name an ordinary file"));
  EXPECT_THAT(errors_in(write_map(R"(<imagelayer><image source="pipe.tmx"/></imagelayer>)")), HasSubstr("a pipe"));
  write("huge.tmx", "");
  std::filesystem::resize_file(path("huge.tmx"), 300 << 20);
  EXPECT_THAT(errors_in("huge.tmx"), HasSubstr("larger than 256 MiB"));
  std::filesystem::create_symlink("loop.tmx", path("loop.tmx"));
  EXPECT_THAT(errors_in("loop.tmx"), HasSubstr("no such file"));
  EXPECT_THAT(errors_in("notes.txt", ""), HasSubstr("this is no map"));
}

TEST_F(Projects, AWorldListsMapsAndMatchesPatterns) {
  for (const char* name : {"w/start.tmx", "w/m_-1_2.tmx", "w/m_0_0.tmx", "w/m_0_0.tmx.png"}) write(name, "");
  write("w/all.world", R"({"maps": [{"fileName": "start.tmx", "x": 5, "y": -6}],
    "patterns": [{"regexp": "m_(-?\\d+)_(\\d+)\\.tmx", "multiplierX": 100, "multiplierY": 10, "offsetY": 1}]})");
  std::vector<std::string> maps;
  for (const auto& [map, at] : game.content.get<Atlas>("w/all.world").maps)
    maps.push_back(concat(map, ' ', at.x, ' ', at.y));
  EXPECT_THAT(maps, ElementsAre("w/start.tmx 5 -6", "w/m_-1_2.tmx -100 21", "w/m_0_0.tmx 0 1"));
  EXPECT_THAT(errors_in("w/all.world"), HasSubstr("w/start.tmx: the file is empty"));
}

TEST_F(Projects, BadWorldsAreRefused) {
  write(repeated("1", 200) + ".tmx", "");
  int count = 0;
  const auto errors_for = [&](std::string_view pattern) {
    return errors_in(concat(++count, ".world"), concat(R"({"patterns": [{"regexp": ")", pattern, "\"}]}"));
  };
  EXPECT_THAT(errors_for("(1+)+(x)"), HasSubstr("repeats no group"));
  EXPECT_THAT(errors_for("(1*)(1*)1*1*1*1*1*1*x"), HasSubstr("take too long"));
  EXPECT_THAT(errors_for(repeated("(?:|)", 45) + "(x)(y)"), HasSubstr("take too long"));
  EXPECT_THAT(errors_for("(1)"), HasSubstr("two groups"));
  EXPECT_THAT(errors_for("(1"), HasSubstr("expected a regular expression"));
  EXPECT_THAT(errors_for("(1)(1+)"), HasSubstr("which is no position"));
  EXPECT_THAT(errors_for("(x)(y)"), HasSubstr("has no maps"));
  EXPECT_THAT(errors_in("self.world", R"({"type": "world", "maps": [{"fileName": "self.world"}]})"),
              HasSubstr(R"(expected a Tiled map but found "world")"));
}

}  // namespace
}  // namespace orrery::test
