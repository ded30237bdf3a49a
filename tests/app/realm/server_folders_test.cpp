#include "archive/scratch_folder.hpp"
#include "orrery/app/detail/assets.hpp"
#include "orrery/app/detail/start.hpp"
#include "orrery/content/project.hpp"
#include "orrery/content/project_settings.hpp"
#include "orrery/server/detail/build.hpp"
#include "realm.hpp"

namespace orrery::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

/// A project in which all kinds of files lead into its server's folders.
struct ServerFolders : testing::Test {
  ServerFolders() {
    write("orrery.toml", "start = 'cave.tmx'\nplayer = 'hero'");
    write_map("0");
    write("prefabs/hero.toml", "Actor.class = 'heir'\nLoot = 'hoard'");
    write("prefabs/guard.toml", "extends = 'server/ogre'\nBrain = 'server/idle.xml'\nTransform = {}");
    write("prefabs/server/ogre.toml", "Actor.race = 'ogre'\nSwitch = true");
    write("server/idle.xml", R"(<root BTCPP_format="4"><BehaviorTree ID="Idle"><wait/></BehaviorTree></root>)");
    write("rules/open.toml",
          "[class.heir]\nextends = 'lord'\n[swarm.ogres]\nkinds = ['server/ogre']\n"
          "[quest.hunt]\nsteps = [{ name = 'hunt', kill = { ogre = 1 } }]");
    write("rules/server/secret.toml", "[race.ogre]\n[class.lord]\n[loot.hoard]");
    write("talk.yarn", "title: Gift\n---\n<<player.give_loot hoard>>\n===\n");
  }

  void write(const std::string& name, const std::string& text) const {
    const std::filesystem::path path = folder / ("whole/" + name);
    std::filesystem::create_directories(path.parent_path());
    set_contents(path.string(), text);
  }
  void write_map(const std::string& shift) const {
    write("cave.tmx", R"(<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
      <layer name="ground" width="1" height="1" offsetx=")" +
                          shift + R"("><data encoding="csv">0</data></layer>
      <objectgroup><object id="1" name="boss" class="server/ogre"><point/></object>
      <object id="2" class="guard"><point/></object>
      <object id="3" class="Relay"><properties><property name="on_trigger" value="boss.turn_on"/></properties></object>
      <object id="4" class="Spawner"><properties><property name="prefab" value="server/ogre"/>
        <property name="seconds" value="0.01"/></properties></object></objectgroup></map>)");
  }
  std::string stripped(const char* name = "stripped") const {
    copy_for_players(folder / "whole", folder / name);
    return folder / name;
  }
  static std::string checked(const std::string& path, Errors* warnings = nullptr) {
    Game game{"realm"};
    game.add(app::project_features);
    app::use_assets(game, path);
    return to_string(check_folder(game, warnings));
  }

  ScratchFolder folder;
};

TEST_F(ServerFolders, APlayersCopyLoadsWithoutThemAndHasTheServersMaps) {
  const ProjectGame server{folder / "whole"}, client{stripped(), true};
  app::backdrop_of(server.game);
  World world = app::backdrop_of(client.game);
  for (int tick = 0; tick < 5; ++tick) client.game.step(world);
  EXPECT_THAT(client.game.content.take_reports(), IsEmpty());

  const List<Fingerprint> maps = serving::shared_maps(server.game);
  ASSERT_FALSE(maps.empty());
  EXPECT_EQ(serving::why_maps_differ(client.game, maps), "");
  EXPECT_EQ(serving::why_incompatible(serving::greeting_of(client.game), serving::greeting_of(server.game)), "");
  write_map("4");
  EXPECT_THAT(serving::why_maps_differ(ProjectGame{stripped("other"), true}.game, maps), HasSubstr("cave.tmx"));
}

TEST_F(ServerFolders, CheckStaysStrict) {
  Errors warnings;
  EXPECT_EQ(checked(folder / "whole", &warnings), "");
  EXPECT_EQ(to_string(warnings), "");
  EXPECT_THAT(checked(stripped()), testing::AllOf(HasSubstr("hoard"), HasSubstr("server/ogre"), HasSubstr("lord")));
}

TEST_F(ServerFolders, CheckWarnsOfWhatClientsWouldNeed) {
  std::filesystem::copy_file(REALM_ASSETS "/art/heart.png", folder / "whole/server/heart.png");
  std::filesystem::copy_file(REALM_ASSETS "/sounds/coin.ogg", folder / "whole/prefabs/server/coin.ogg");
  write("rules/server/more.toml", "[item.gem]\n[race.elf]\nplayable = true");
  Errors warnings;
  EXPECT_EQ(checked(folder / "whole", &warnings), "");
  EXPECT_EQ(warnings.size(), 4U);
  EXPECT_THAT(to_string(warnings), testing::AllOf(HasSubstr("server/heart.png: a server's clients cannot draw"),
                                                  HasSubstr("coin.ogg"), HasSubstr("item.gem"), HasSubstr("race.elf")));
}

TEST_F(ServerFolders, TheTableServerIsReadAndChecked) {
  write("orrery.toml",
        "tick_rate = 30\n[server]\nsight = [300, 200]\nmost_players = 9\nmost_at_full_rate = 5\nreserved_names = "
        "['Ogre']");
  const ProjectSettings settings = *project_settings(folder / "whole");
  EXPECT_EQ(settings.most_players, 9U);
  EXPECT_EQ(settings.most_at_full_rate, 5U);
  EXPECT_THAT(settings.reserved_names, testing::ElementsAre("Ogre"));
  const ProjectGame project{folder / "whole"};
  EXPECT_EQ(project.game.settings.tick_rate, 30U);
  EXPECT_EQ(project.game.settings.sight, (Vec2{300, 200}));

  write("orrery.toml", "[server]\nmost_player = 9");
  EXPECT_THAT(checked(folder / "whole"), HasSubstr("most_players"));
  write("orrery.toml", "tick_rate = 0");
  EXPECT_THAT(checked(folder / "whole"), HasSubstr("tick_rate"));
}

}  // namespace
}  // namespace orrery::test
