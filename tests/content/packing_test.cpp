#include "orrery/content/packing.hpp"

#include <filesystem>

#include "art_samples.hpp"
#include "fixture.hpp"
#include "orrery/archive/files.hpp"
#include "orrery/archive/pack.hpp"
#include "orrery/archive/patch.hpp"
#include "orrery/content/detail/pack/packed_files.hpp"
#include "orrery/content/detail/tree_files.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/logic/detail/trees/document.hpp"
#include "orrery/physics/physics.hpp"
#include "orrery/scene/file.hpp"
#include "orrery/scene/placed_map.hpp"
#include "orrery/scene/prefab.hpp"

namespace orrery::test {
namespace {

using testing::Not;

/// A game like the fixture's, on other files.
struct OtherGame {
  explicit OtherGame(const std::string& files) {
    game.add(physics);
    game.component<Health>();
    game.component<Guard>();
    game.component<Burning>();
    use_folder(game, files);
  }

  Game game{"test"};
};

class Packing : public InFolder {
 public:
  Packing() {
    write("prefabs/rat.toml", "Health.points = 3\nSprite = \"rat.toml\"\nCollider.radius = 4\nBody = {}\n");
    write("rat.toml", "image = \"tiles.png\"\ngrid.size = [16, 16]\nclips.run.frames = [0, 1]\n");
    write("notes/words.txt", "as it is");
    write("health.toml", "points = 4\n");
    map = write_map(R"(<layer name="collision" width="2" height="2"><data encoding="csv">0,0,1,2147483650</data></layer>
      <objectgroup><object id="1" type="rat" x="8" y="2"><properties><property name="Guard.mood" value="asleep"/>
      <property name="gold" type="int" value="-7"/></properties></object></objectgroup>)");
  }

  Result<Bytes> pack_bytes(PackOptions options = {}) const {
    options.start = map;
    OtherGame source{folder};
    return make_pack(source.game, options);
  }

  /// Its path.
  std::string packed(const PackOptions& options = {}) const {
    EXPECT_EQ(to_string(write_file(path("game.pack"), *pack_bytes(options))), "");
    return path("game.pack");
  }

  Name map;
};

template <class T>
void expect_alike(const Game& source, const Game& packed, Name name) {
  EXPECT_EQ(content::encode_piece(source.content.get<T>(name)), content::encode_piece(packed.content.get<T>(name)))
      << name.view();
}

void expect_same_ticks(const Game& source, const Game& packed, Name map) {
  World first = source.start(), second = packed.start();
  place_map(first, map);
  place_map(second, map);
  TickInput input;
  input.of({0}).join = true;
  for (int tick = 0; tick < 30; ++tick) {
    source.step(first, input);
    packed.step(second, input);
    ASSERT_EQ(first.checksum(), second.checksum()) << tick;
  }
}

TEST_F(Packing, AGamePlaysFromItsPackAsFromItsFiles) {
  const OtherGame other{packed()};
  std::filesystem::remove(path("game.pack"));
  expect_same_ticks(game, other.game, map);
  EXPECT_EQ(hash_value(fingerprints_of_folder(game)), hash_value(fingerprints_of_folder(other.game)));
  EXPECT_EQ(other.game.content.get<TileMap>(map).object_properties.at(1).find("gold")->integer, -7);
  EXPECT_EQ(other.game.content.get<Health>("health.toml").points, 4);
  EXPECT_EQ(other.game.content.get<FileText>("notes/../notes/words.txt").text, "as it is");
  expect_alike<Image>(game, other.game, "tiles.png#trans=ffffff");
  expect_alike<SpriteSheet>(game, other.game, "tiles.png");
  EXPECT_THAT(to_string(other.game.content.load<Prefab>("rot").errors()), HasSubstr("did you mean rat"));
}

TEST_F(Packing, ItHoldsNoEditorsFileUnlessThatIsKept) {
  EXPECT_THAT(to_string(OtherGame{packed()}.game.content.load<FileText>("tiles.tsx").errors()),
              HasSubstr("add it to keep"));
  write("orrery.toml", "[pack]\nkeep = [\"*.tsx\"]\nleave_out = [\"notes\"]\n");
  const OtherGame other{packed()};
  EXPECT_EQ(other.game.content.get<FileText>("tiles.tsx").text, read("tiles.tsx"));
  EXPECT_THAT(to_string(other.game.content.load<FileText>("notes/words.txt").errors()), HasSubstr("no such file"));
}

TEST_F(Packing, LdtkAndAsepriteNeedNoImporter) {
  write("caves.ldtk", fuzz::sample_project());
  fuzz::Ase sprite;
  sprite.layer({"Body"}).layer({.name = "Cape", .flags = 0});
  sprite.cel({0}, {1, 1}, fuzz::rgba({{255, 0, 0}})).cel({1, {1, 0}}, {1, 1}, fuzz::rgba({{0, 0, 255}}));
  write("hero.aseprite", sprite.bytes());
  const OtherGame other{packed()};
  expect_same_ticks(game, other.game, "caves.ldtk");
  expect_alike<Atlas>(game, other.game, "caves.ldtk#depth=0");
  for (const Name sheet : {"hero.aseprite", "hero.aseprite#layer=Cape"}) {
    expect_alike<SpriteSheet>(game, other.game, sheet);
    expect_alike<Image>(game, other.game, game.content.get<SpriteSheet>(sheet).frames[0].image);
  }
  const auto sorted_prints = [](const Game& own) {
    std::vector<std::uint64_t> hashes;
    for (const Fingerprint& print : fingerprints_of_folder(own)) hashes.push_back(hash_value(print));
    std::ranges::sort(hashes);
    return hashes;
  };
  EXPECT_EQ(sorted_prints(game), sorted_prints(other.game));
}

TEST_F(Packing, ATreeIsHeldAsItsNodesAndAnyFileCanIncludeIt) {
  write("trees/idle.xml", R"(<root BTCPP_format="4"><BehaviorTree ID="Idle"><Sleep msec="5"/></BehaviorTree></root>)");
  write("trees/rat.bt", R"(<root main_tree_to_execute="Idle"><include path="idle.xml"/></root>)");
  const OtherGame other{packed()};
  const content::Folder source{folder}, pack{path("game.pack")};
  EXPECT_EQ(pack.packed()->pack().find("file/trees/idle.xml"), nullptr);
  EXPECT_EQ(content::encode_piece(content::read_tree_file(pack, "trees/idle.xml")),
            content::encode_piece(content::read_tree_file(source, "trees/idle.xml")));
  EXPECT_THAT(content::tree_names_in(other.game.content, "trees/rat.bt"),
              testing::ElementsAre(Name{"trees/rat.bt#Idle"}));
}

TEST_F(Packing, APackThatIsOpenIsSharedUntilItIsReplaced) {
  const content::Folder first{packed()};
  EXPECT_EQ(content::Folder{path("game.pack")}.packed(), first.packed());
  write("notes/words.txt", "as it was");
  EXPECT_EQ(content::Folder{packed()}.read("notes/words.txt"), "as it was");
  EXPECT_EQ(first.read("notes/words.txt"), "as it is");
}

TEST_F(Packing, EqualFilesGiveEqualBytesThoughAnOldPackLiesAmongThem) {
  const Bytes first = *pack_bytes();
  packed();
  write("health.toml", "\xEF\xBB\xBFpoints   = 4\r\n");
  EXPECT_EQ(*pack_bytes(), first);
}

TEST_F(Packing, ABrokenProjectIsRefused) {
  write("prefabs/bat.toml", "Health.pionts = 1\n");
  EXPECT_THAT(to_string(pack_bytes().errors()), HasSubstr("prefabs/bat.toml:1"));
}

TEST_F(Packing, WhatOtherFilesNeedCannotBeLeftOut) {
  write("orrery.toml", "pack.leave_out = [\"prefabs/rat.toml\"]\n");
  EXPECT_EQ(to_string(pack_bytes().errors()),
            "prefabs/rat.toml: it is to be left out of the pack, but other files need it");
  write("orrery.toml", "pack.leave_out = [\"*.toml\"]\n");
  EXPECT_THAT(to_string(pack_bytes().errors()), HasSubstr("a pack cannot do without it"));
}

TEST_F(Packing, WarnsOfWhatMayComeAsASurprise) {
  write("orrery.toml", "pack.leave_out = [\"ntoes\"]\n");
  std::filesystem::create_symlink("nowhere", path("broken"));
  Errors warnings;
  OtherGame source{folder};
  EXPECT_EQ(to_string(make_pack(source.game, {}, &warnings).errors()), "");
  EXPECT_THAT(to_string(warnings),
              AllOf(HasSubstr("\"ntoes\" under [pack] fits no file"),
                    HasSubstr("notes/words.txt: the engine does not read it"), HasSubstr("broken: it is left out")));
}

TEST_F(Packing, ALinkedFolderComesWholeButForTheServersPart) {
  write(".shared/room.tmx", replaced(read(map.view()), "tiles.tsx", "../tiles.tsx"));
  write(".shared/server/odds.toml", "points = 1\n");
  std::filesystem::create_directory_symlink(".shared", path("linked"));
  const OtherGame other{packed({.is_for_players = true})};
  expect_same_ticks(game, other.game, "linked/room.tmx");
  EXPECT_FALSE(other.game.content.load<Health>("linked/server/odds.toml"));
}

TEST_F(Packing, APlayersPackHasNothingOfTheServers) {
  write("prefabs/server/dragon.toml", "Health.points = 777\n");
  write("server/secret.txt", "hush");
  map = write_map(R"(<objectgroup><object id="1" type="server/dragon"/></objectgroup>)");
  EXPECT_EQ(of_object<Health>(OtherGame{packed()}.game.content.get<TileMap>(map)).points, 777);

  const OtherGame other{packed({.is_for_players = true})};
  EXPECT_EQ(component<Health>(other.game.content.get<TileMap>(map).objects.entities[0]), nullptr);
  const Pack pack = *Pack::open(path("game.pack"));
  for (const Pack::Entry& entry : pack.entries()) {
    const Bytes bytes = *pack.read(entry);
    EXPECT_THAT(entry.name + std::string(reinterpret_cast<const char*>(bytes.data()), bytes.size()),
                AllOf(Not(HasSubstr("secret")), Not(HasSubstr("hush")), Not(HasSubstr("dragon.toml"))));
  }
}

TEST_F(Packing, FilesFromOutsideTheFolderComeAlongAndALoneMapTakesNoOthers) {
  write("inner/^/room.tmx", replaced(read(map.view()), "tiles.tsx", "../../tiles.tsx"));
  write("inner/diary.txt", "private");
  OtherGame source{path("inner")};
  write_file(path("game.pack"), *make_pack(source.game, {.start = "^/room.tmx", .is_start_alone = true}));
  const OtherGame other{path("game.pack")};
  expect_same_ticks(OtherGame{path("inner")}.game, other.game, open_project(path("game.pack"))->start);
  EXPECT_EQ(other.game.content.get<Image>("../tiles.png").size, (Int2{64, 32}));
  EXPECT_FALSE(other.game.content.load<FileText>("diary.txt"));
  EXPECT_EQ(to_string(check_pack(other.game, path("game.pack"))), "");
}

TEST_F(Packing, AnEncryptedPackOpensWithItsKeyAlone) {
  const Key key = Key::random();
  const std::string file = packed({.key = key});
  EXPECT_THAT(to_string(open_project(file).errors()), HasSubstr("it is encrypted"));
  set_pack_key(key);
  expect_same_ticks(game, OtherGame{file}.game, map);
  set_pack_key({});
}

TEST(PackedPieces, AnyTilesComeBack) {
  Random random = Random::seeded(3);
  TileMap map{.layers = {{}}};
  for (std::int32_t chunk = -20; chunk < 20; ++chunk) {
    const std::array<Tile, 3> few{{{}, {static_cast<std::uint32_t>(random.bits())}, {1}}};
    ChunkTiles& tiles = map.layers[0].chunks[{chunk, -chunk}];
    for (std::size_t at = 0; at < tiles.size(); ++at)
      tiles[at] = at >= 16 && random.chance(0.8F) ? tiles[at - (chunk % 2 == 0 ? 1 : 16)] : random.pick(few);
  }
  EXPECT_EQ(content::decode_piece<TileMap>(content::encode_piece(map), nullptr).layers[0].chunks, map.layers[0].chunks);
}

TEST(PackedPieces, WhatNoImporterWouldMakeIsRefused) {
  const SpriteSheet sheet{{{"a.png", {{}, {8, 8}}}}, {{"walk", {{5, 0.1F}}}}};
  EXPECT_THROW(content::decode_piece<SpriteSheet>(content::encode_piece(sheet), nullptr), Fault);
  const TileMap map{.grid = {.tile_size = {0, 16}}};
  EXPECT_THROW(content::decode_piece<TileMap>(content::encode_piece(map), nullptr), Fault);
  const trees::Document loop{{{.children = {1}}, {.children = {0}}}, {0}};
  EXPECT_THROW(content::decode_piece<trees::Document>(content::encode_piece(loop), nullptr), Fault);
}

/// The files are of the first version of each format, and are never to be made again.
TEST(StoredPacks, VersionOneOpensAndTakesItsPatch) {
  const std::string path = ORRERY_FIXTURES "/v1.pack";
  const OtherGame other{path};
  EXPECT_EQ(to_string(check_pack(other.game, path)), "");
  const TileMap& map = other.game.content.get<TileMap>(open_project(path)->start);
  EXPECT_EQ(tile_at(map.layers.at(1), {11, 2}), 5);
  EXPECT_EQ(of_object<Sprite>(map).sheet, Name{"art/coin.toml"});
  EXPECT_EQ(other.game.content.get<SpriteSheet>("art/hero.toml").frames.size(), 3);
  EXPECT_EQ(other.game.content.get<Image>("art/tiles.png").size, (Int2{128, 16}));
  const Bytes patched = *apply_patch(*Pack::open(path), *read_file(ORRERY_FIXTURES "/v1.patch"));
  EXPECT_NE(Pack::view(patched)->find("file/news.txt"), nullptr);
}

}  // namespace
}  // namespace orrery::test
