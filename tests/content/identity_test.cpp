#include "orrery/archive/identity.hpp"

#include <filesystem>

#include "content/fixture.hpp"
#include "orrery/archive/save.hpp"
#include "orrery/physics/physics.hpp"
#include "orrery/scene/animation.hpp"
#include "orrery/scene/edit_map.hpp"
#include "orrery/scene/prefab.hpp"

namespace orrery::test {
namespace {

struct Prices {
  int sword = 0, shield = 0;
};
ORRERY_DESCRIBE(Prices, sword, shield);

struct Captions {
  Text title;
};
ORRERY_DESCRIBE(Captions, title);

constexpr std::string_view level = R"(<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
 <properties><property name="music" value="calm"/><property name="depth" type="int" value="3"/></properties>
 <tileset firstgid="1" source="tiles.tsx"/>
 <layer name="floor" width="2" height="1"><data encoding="csv">1,2</data></layer>
</map>)";

struct Identities : InFolder {
  Identities() {
    write("level.tmx", level);
    write("prefabs/guard.toml", "Health = {points = 5}\nSprite = {sheet = 'guard.toml'}\nAnimation = {}\n");
    write("guard.toml", "image = 'tiles.png'\ngrid = {size = [16, 16]}\nclips.walk = {frames = [0, 1], fps = 10}\n");
    write("prices.toml", "sword = 10\nshield = 5\n");
    write("captions.toml", "title = 'Hello'\n");
    recorded = identity_after_play(folder);
  }

  static void set_up(Game& fresh, const std::string& in) {
    fresh.add(physics);
    use_folder(fresh, in);
    fresh.on_start([](World& world) { place_map(world, "level.tmx"); });
    fresh.system(Phase::control, [](World& world) {
      if (world.tick() == 1) spawn_prefab(world, "guard");
      world.content().get<Prices>("prices.toml");
      (void)world.content().load<Prices>("sale.toml");
    });
  }

  /// A view reads content between the ticks, some of it before the simulation does.
  static Identity identity_after_play(const std::string& in, bool has_view = false) {
    Game fresh{"test"};
    set_up(fresh, in);
    World world = fresh.start();
    for (int tick = 0; tick < 3; ++tick) {
      if (has_view) {
        fresh.content.get<Captions>("captions.toml");
        fresh.content.get<SpriteSheet>("tiles.png");
        fresh.content.get<Prefab>("guard");
      }
      fresh.step(world);
    }
    return identity_of(fresh);
  }

  std::string differences(void (*change)(Game&) = nullptr) const {
    Game fresh{"test"};
    set_up(fresh, folder);
    if (change) change(fresh);
    return to_string(check_identity(recorded, fresh));
  }

  std::string differences_after(std::string_view file, std::string_view from, std::string_view to) const {
    const std::string before = read(file);
    write(file, replaced(before, from, to));
    std::string found = differences();
    EXPECT_NE(identity_after_play(folder).hash(), recorded.hash());
    write(file, before);
    return found;
  }

  Identity recorded;
};

TEST_F(Identities, NeitherAViewNorArtNorFormattingNorTheFolderCounts) {
  EXPECT_EQ(identity_after_play(folder, true).hash(), recorded.hash());

  write_image("tiles.png", {64, 32}, Color::rgb(0x123456));
  write("captions.toml", "title = 'Bonjour'\n");
  write("prices.toml", "\xef\xbb\xbf# In gold.\r\nshield=5\r\n\r\nsword = 1_0\r\n");
  write("prefabs/guard.toml", "[Animation]\n[Sprite]\nsheet = \"guard.toml\"\n[Health]\nmost = 10\npoints = 5\n");
  write("level.tmx",
        "\n\n" + replaced(replaced(replaced(std::string{level}, R"(<property name="music" value="calm"/>)", ""),
                                   "</properties>", R"(<property value="calm" name="music"/></properties>)"),
                          R"(<data encoding="csv">1,2</data>)", R"(<data><tile gid="1"/><tile gid="2"/></data>)"));
  EXPECT_EQ(differences(), "");

  const std::string moved = folder + " moved";
  std::filesystem::rename(folder, moved);
  const Identity there = identity_after_play(moved);
  std::filesystem::rename(moved, folder);
  EXPECT_EQ(there.hash(), recorded.hash());
}

TEST_F(Identities, ChangedContentIsNamed) {
  const std::string start = "it is from another version: the ";
  EXPECT_EQ(differences_after("level.tmx", "1,2", "1,3"), start + "map \"level.tmx\" has changed");
  EXPECT_EQ(differences_after("level.tmx", "calm", "wild"), start + "map \"level.tmx\" has changed");
  EXPECT_EQ(differences_after("prefabs/guard.toml", "5", "6"), start + "prefab \"guard\" has changed");
  EXPECT_EQ(differences_after("guard.toml", "10", "12"), start + "sprite sheet \"guard.toml\" has changed");
  EXPECT_EQ(differences_after("prices.toml", "10", "11"), start + "Prices \"prices.toml\" has changed");
  EXPECT_EQ(
      differences_after("tiles.tsx", "</tileset>",
                        R"(<tile id="1"><objectgroup><object width="4" height="4"/></objectgroup></tile></tileset>)"),
      start + "tileset \"tiles.tsx\" has changed");

  write("sale.toml", "");
  std::filesystem::remove(path("prices.toml"));
  EXPECT_THAT(differences(), AllOf(HasSubstr("\"sale.toml\" was missing then"), HasSubstr("\"prices.toml\" is gone")));
}

std::vector<std::string> names_of(const List<Fingerprint>& prints) {
  std::vector<std::string> names;
  for (const Fingerprint& print : prints) names.push_back(concat(print.kind, ' ', print.name));
  return names;
}

TEST_F(Identities, AFolderListsWhatTheSimulationCouldReadWithoutReadingIt) {
  write("all.world", R"({"maps": [{"fileName": "level.tmx", "x": 0, "y": 0}]})");
  write("still.toml", "image = 'tiles.png'\ngrid = {size = [16, 16]}\n");
  write("broken.tmx", "<map");
  Game fresh{"test"};
  set_up(fresh, folder);
  const std::uint64_t before = identity_of(fresh).hash();
  recorded = {.game = "test", .game_version = "0", .parts = fingerprints_of_folder(fresh)};
  EXPECT_THAT(names_of(recorded.parts), ElementsAre("map list all.world", "map level.tmx", "tileset tiles.tsx",
                                                    "sprite sheet guard.toml", "prefab guard"));
  EXPECT_EQ(identity_of(fresh).hash(), before);
  EXPECT_EQ(fresh.content.find<Image>("tiles.png"), nullptr);

  write_image("tiles.png", {64, 32}, Color::rgb(0x123456));
  EXPECT_EQ(differences(), "");
  write("prefabs/guard.toml", replaced(read("prefabs/guard.toml"), "5", "6"));
  EXPECT_EQ(differences(), "it is from another version: the prefab \"guard\" has changed");
}

TEST_F(Identities, AMapListsOnlyWhatItLeadsTo) {
  write("post.tmx", replaced(std::string{level}, "</map>",
                             R"(<objectgroup><object id="1" class="guard" x="0" y="0"/></objectgroup></map>)"));
  Game fresh{"test"};
  set_up(fresh, folder);
  EXPECT_THAT(names_of(fingerprints_of_file(fresh, "post.tmx")),
              ElementsAre("map post.tmx", "tileset tiles.tsx", "sprite sheet guard.toml"));
}

TEST_F(Identities, ChangedRulesAndTypesAreNamed) {
  EXPECT_THAT(differences([](Game& g) { g.name = "other"; }), HasSubstr("from the game \"test\", not \"other\""));
  EXPECT_THAT(differences([](Game& g) { g.controls.button("jump", {}); }), HasSubstr("its controls"));
  EXPECT_THAT(differences([](Game& g) { g.settings.max_players = 2; }), HasSubstr("its player limit"));
  EXPECT_THAT(differences([](Game& g) { g.actions.add("wave", [](const ActionCall&) {}); }), HasSubstr("its actions"));
  EXPECT_EQ(differences([](Game& g) { g.controls.button("action", {.keys = {"z"}}); }), "");

  ++recorded.engine;
  for (Fingerprint& part : recorded.parts) {
    if (part.name.view() == "Vec2") ++part.hash;
    if (part.name.view() == "Health") part.name = "Wellbeing";
  }
  EXPECT_THAT(differences(), AllOf(HasSubstr("the engine's simulation was"), HasSubstr("the type Vec2 has changed"),
                                   HasSubstr("the type Wellbeing is gone")));
}

// Each pair has one name.
namespace before {
struct Widened {
  std::int16_t count;
};
ORRERY_DESCRIBE(Widened, count);
struct Moved {
  float x, y;
};
ORRERY_DESCRIBE(Moved, x, y);
struct Ranged {
  List<Text> lines;
  int size;
};
ORRERY_DESCRIBE(Ranged, lines, size);
}  // namespace before
namespace after {
struct Widened {
  std::int32_t count;
};
ORRERY_DESCRIBE(Widened, count);
struct Moved {
  float y, x;
};
ORRERY_DESCRIBE(Moved, y, x);
struct Ranged {
  List<Text> lines;
  int size;
};
ORRERY_DESCRIBE(Ranged, lines, (size, range(0, 9), was("bulk")));
}  // namespace after

template <class Command>
std::uint64_t hash_with() {
  Game game{"test"};
  game.on_command<Command>([](World&, Player, const Command&) {});
  return identity_of(game).hash();
}

TEST(Identity, FollowsTheFieldsOfATypeButNotTheirAttributes) {
  EXPECT_NE(hash_with<before::Widened>(), hash_with<after::Widened>());
  EXPECT_NE(hash_with<before::Moved>(), hash_with<after::Moved>());
  EXPECT_EQ(hash_with<before::Ranged>(), hash_with<after::Ranged>());
}

TEST_F(Identities, ASaveOutlastsReorderingTheTilesetsWithinAMap) {
  const auto write_cave = [this](std::string_view first, std::string_view second) {
    std::string tilesets;
    for (const auto& [id, name] : {std::pair{1, first}, {9, second}}) {
      tilesets += concat("<tileset firstgid='", id, "' name='", name, "' tilewidth='16' tileheight='16' class='", name,
                         "'><image source='tiles.png'/><tile id='2' type='", name, "'/></tileset>");
    }
    write("level.tmx", replaced(std::string{level}, R"(<tileset firstgid="1" source="tiles.tsx"/>)", tilesets));
  };
  write_cave("moss", "lava");
  Game first{"test"}, second{"test"};
  set_up(first, folder);
  World world = first.start();
  const Entity map = maps_in(world)[0];
  set_tile(world, map, "floor", {0, 0}, tile_of(world, map, "level.tmx#tileset=lava", 2));

  write_cave("lava", "moss");
  set_up(second, folder);
  const LoadedWorld loaded = *load_world(second, *save_world(world));
  const MapReader reader{loaded.world, map};
  EXPECT_EQ(reader.find(reader.tile("floor", {0, 0})).info->class_name.view(), "lava");
}

}  // namespace
}  // namespace orrery::test
