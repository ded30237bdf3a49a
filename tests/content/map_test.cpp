#include <rapidcheck.h>

#include "fixture.hpp"
#include "orrery/scene/image.hpp"

namespace orrery::test {
namespace {

using Maps = InFolder;

TEST_F(Maps, EveryEncodingOfEitherFormatGivesTheSameTiles) {
  int count = 0;
  EXPECT_TRUE(rc::check([&] {
    const Int2 corner{*rc::gen::inRange(-40, 40), *rc::gen::inRange(-40, 40)};
    const Int2 size{*rc::gen::inRange(1, 24), *rc::gen::inRange(1, 24)};
    std::vector<std::uint32_t> ids;
    std::string csv, elements;
    for (int i = 0; i < size.x * size.y; ++i) {
      const std::uint32_t id = *rc::gen::inRange(0U, 9U);
      ids.push_back(id == 0 ? 0 : id | *rc::gen::inRange(0U, 16U) << 28);
      csv += concat(i == 0 ? "" : ",\n", ids.back());
      elements += id == 0 ? "<tile/>" : concat("<tile gid='", ids.back(), "'/>");
    }
    const std::string method = *rc::gen::element<std::string>("", "zlib", "gzip", "zstd");
    const std::string packed = base64(compressed({reinterpret_cast<const char*>(ids.data()), ids.size() * 4}, method));

    const auto xml = [&](const std::string& attributes, const std::string& data) {
      return write_map(concat("<layer><data ", attributes, "><chunk x='", corner.x, "' y='", corner.y, "' width='",
                              size.x, "' height='", size.y, "'>", data, "</chunk></data></layer>"),
                       "orientation='hexagonal' infinite='1'");
    };
    const auto json = [&](const std::string& fields, const std::string& data) {
      const std::string name = concat(++count, ".tmj");
      write(name, concat(R"({"orientation": "hexagonal", "infinite": true, "width": 1, "height": 1, "tilewidth": 16,
        "tileheight": 16, "tilesets": [{"firstgid": 1, "source": "tiles.tsx"}], "layers": [{"type": "tilelayer", )",
                         fields, R"("chunks": [{"x": )", corner.x, R"(, "y": )", corner.y, R"(, "width": )", size.x,
                         R"(, "height": )", size.y, R"(, "data": )", data, "}]}]}"));
      return Name{name};
    };
    for (const Name name :
         {xml("", elements), xml("encoding='csv'", csv),
          xml("encoding='base64' compression='" + method + "'", "\n " + packed + "\n"), json("", "[" + csv + "]"),
          json(R"("encoding": "base64", "compression": ")" + method + "\",", '"' + packed + '"')}) {
      const MapLayer& layer = game.content.get<TileMap>(name).layers.at(0);
      for (int i = 0; i < size.x * size.y; ++i)
        RC_ASSERT(tile_at(layer, corner + Int2{i % size.x, i / size.x}) == ids[i]);
    }
  }));
}

TEST_F(Maps, TheTopFourBitsAreNoPartOfATilesId) {
  const char* body = R"(<layer><data encoding="csv">2147483656,1073741832,536870920,268435464</data></layer>
    <objectgroup><object gid="2147483656"/><object gid="1073741832"/><object gid="536870920"/><object gid="268435464"/>
    </objectgroup>)";
  const TileMap &hexagonal = load_map(body, "orientation='hexagonal'"), &square = load_map(body);
  for (int i = 0; i < 4; ++i) {
    const std::uint32_t bits = Tile::flip_x >> i | 8;
    EXPECT_EQ(tile_at(hexagonal.layers[0], {i % 2, i / 2}), bits);
    EXPECT_EQ(tile_at(square.layers[0], {i % 2, i / 2}), bits & ~Tile::turn_120);
    EXPECT_EQ(of_object<TileSprite>(hexagonal, i).tile.bits, bits);
    EXPECT_EQ(of_object<TileSprite>(square, i).tile.bits, bits & ~Tile::turn_120);
  }
}

TEST_F(Maps, TheFrameIsRead) {
  const TileMap& map = load_map("", R"(orientation="hexagonal" staggeraxis="x" staggerindex="even" hexsidelength="6"
    renderorder="left-up" backgroundcolor="#80102030" parallaxoriginx="4.5" width="7")");
  EXPECT_TRUE(map.grid.staggers_columns && map.grid.staggers_even && map.draws_leftward && map.draws_upward);
  EXPECT_EQ(map.grid.hex_side, 6);
  EXPECT_EQ(map.background, (Color{16, 32, 48, 128}));
  EXPECT_EQ(map.parallax_origin, (Vec2{4.5F, 0}));
  EXPECT_EQ(map.cells, (IntBox{{}, {7, 2}}));
  EXPECT_EQ(load_map("", "orientation='oblique' skewx='-3' skewy='4'").grid.skew, (Int2{-3, 4}));
}

TEST_F(Maps, AnInfiniteMapIsAsLargeAsItsFilledChunks) {
  EXPECT_EQ(load_map(R"(<layer><data encoding="csv"><chunk x="-1" y="20" width="2" height="1">1,0</chunk>
    <chunk x="99" y="99" width="1" height="1">0</chunk></data></layer>)",
                     "infinite='1'")
                .cells,
            (IntBox{{-16, 16}, {0, 32}}));
  EXPECT_EQ(load_map("<layer><data encoding='csv'/></layer>", "infinite='1'").cells, (IntBox{{}, {1, 1}}));
}

TEST_F(Maps, GroupsFoldIntoTheirLayersAndObjects) {
  const TileMap& map = load_map(R"(
    <group name="a" offsetx="10" offsety="1" opacity="0.5" parallaxx="0.5" tintcolor="#ff0000">
      <group name="a" offsetx="5" opacity="0.5" parallaxx="0.5">
        <objectgroup name="a" offsety="2"><object gid="1" x="100" y="100" opacity="0.5"/></objectgroup>
      </group>
      <group name="a" visible="0"><objectgroup name="a"><object gid="1"/></objectgroup></group>
    </group>
    <imagelayer name="a" tintcolor="00ff00"/>)");
  ASSERT_EQ(map.layers.size(), 3);
  const LayerStyle& inner = map.layers[0].style;
  EXPECT_EQ(inner.offset, (Vec2{15, 3}));
  EXPECT_EQ(inner.tint, (Color{255, 0, 0, 64}));
  EXPECT_EQ(inner.parallax, (Vec2{0.25F, 1}));
  EXPECT_TRUE(inner.visible);
  EXPECT_FALSE(map.layers[1].style.visible);
  EXPECT_EQ(map.layers[2].style.tint, Color{});
  EXPECT_EQ(of_object<Transform>(map).position, (Vec2{115, 103}));
  EXPECT_EQ(of_object<TileSprite>(map).tint, (Color{255, 0, 0, 32}));
  EXPECT_EQ(of_object<TileSprite>(map).parallax, inner.parallax);
  EXPECT_EQ(of_object<TileSprite>(map, 1).tint.a, 0);
}

TEST_F(Maps, ALayerHasItsGroupsPropertiesUnderItsOwn) {
  const TileMap& map = load_map(R"(
    <group><properties><property name="music" value="cave"/><property name="floor" value="one"/></properties>
      <group><objectgroup><properties><property name="floor" value="two"/></properties></objectgroup></group>
      <imagelayer/>
    </group><imagelayer/>)");
  const auto text = [&](std::size_t layer, std::string_view name) {
    const Value* found = map.layers.at(layer).properties.find(name);
    return found ? found->text : "none";
  };
  EXPECT_THAT((std::array{text(0, "music"), text(0, "floor"), text(1, "floor"), text(2, "music")}),
              ElementsAre("cave", "two", "one", "none"));
}

TEST_F(Maps, ATilesetHasPropertiesOverThoseOfItsClass) {
  write("game.tiled-project", R"({"propertyTypes": [{"type": "class", "name": "Ground", "members": [
    {"name": "grip", "type": "int", "value": 1}, {"name": "noise", "type": "int", "value": 2}]}]})");
  write("ice.tsx", R"(<tileset class="Ground" tilewidth="16" tileheight="16"><image source="tiles.png"/>
    <properties><property name="grip" type="int" value="5"/></properties></tileset>)");
  const Value& properties = game.content.get<Tileset>("ice.tsx").properties;
  ASSERT_TRUE(properties.find("grip") && properties.find("noise"));
  EXPECT_EQ(properties.find("grip")->integer, 5);
  EXPECT_EQ(properties.find("noise")->integer, 2);
}

TEST_F(Maps, LayersAreNumberedFromTheTopMostObjectLayer) {
  const auto numbers = [&](std::string_view body) {
    std::vector<int> all;
    for (const MapLayer& layer : load_map(body).layers) all.push_back(layer.style.layer);
    return all;
  };
  EXPECT_THAT(numbers("<objectgroup/><imagelayer/><objectgroup/><imagelayer/>"), ElementsAre(-2, -1, 0, 1));
  EXPECT_THAT(numbers("<imagelayer/><imagelayer/>"), ElementsAre(-2, -1));
  EXPECT_THAT(numbers(R"(<group><properties><property name="layer" type="int" value="9"/></properties><imagelayer/>
    </group><imagelayer/>)"),
              ElementsAre(9, -1));
}

TEST_F(Maps, ImageLayersRepeatAndHaveATransparentColour) {
  write_image("sky.png", {3, 2}, Color::rgb(0xFF00FF));
  const MapLayer& layer =
      load_map(R"(<imagelayer x="7" repeatx="1"><image source="sky.png" trans="FF00FF"/></imagelayer>)").layers[0];
  EXPECT_TRUE(layer.repeats_x && !layer.repeats_y);
  EXPECT_EQ(layer.style.offset, (Vec2{7, 0}));
  EXPECT_EQ(layer.image.area.max, (Int2{3, 2}));
  EXPECT_EQ(game.content.get<Image>(layer.image.image).pixels[0].a, 0);
  EXPECT_EQ(game.content.get<Image>("sky.png").pixels[0].a, 255);
}

TEST_F(Maps, ATilesetAndItsImageMayLieWithinTheMap) {
  const TileMap& map = load_map(concat(R"(<tileset firstgid="100" tilewidth="14" tileheight="14" margin="1" spacing="2"
    tilerendersize="grid" fillmode="preserve-aspect-fit"><tileoffset x="3" y="-4"/>
    <image format="png"><data encoding="base64">)",
                                       base64(read("tiles.png")), R"(</data></image>
    <tile id="1" type="lava"><properties><property name="Collides" type="bool" value="true"/></properties>
      <animation><frame tileid="5" duration="100"/><frame tileid="1" duration="50"/></animation></tile></tileset>)"));
  const auto& tileset = game.content.get<Tileset>(map.tilesets.at(1).tileset);
  ASSERT_EQ(tileset.tiles.size(), 8);
  EXPECT_EQ(tileset.tiles[5].picture.area, (IntBox{{17, 17}, {31, 31}}));
  EXPECT_EQ(game.content.get<Image>(tileset.tiles[5].picture.image).size, (Int2{64, 32}));
  EXPECT_EQ(tileset.offset, (Vec2{3, -4}));
  EXPECT_TRUE(tileset.fits_grid && tileset.keeps_aspect && tileset.tiles[1].solid && !tileset.tiles[0].solid);
  EXPECT_EQ(tileset.tiles[1].class_name, "lava");
  EXPECT_EQ(tileset.tiles[1].animation.at(0).tile, 5);
  EXPECT_EQ(tileset.tiles[1].animation.at(1).milliseconds, 50);
}

TEST_F(Maps, ACollectionHasGapsAndPartsOfImages) {
  write("things.tsj", R"({"type": "tileset", "tiles": [{"id": 0, "image": "tiles.png"},
    {"id": 2, "image": "tiles.png", "x": 8, "y": 4, "width": 10, "height": 20}]})");
  const auto& tiles = game.content.get<Tileset>("things.tsj").tiles;
  EXPECT_EQ(tiles.at(0).picture.area, (IntBox{{}, {64, 32}}));
  EXPECT_TRUE(tiles.at(1).picture.image.empty());
  EXPECT_EQ(tiles.at(2).picture.area, (IntBox{{8, 4}, {18, 24}}));
  EXPECT_THAT(errors_in(write_map(
                  R"(<tileset firstgid="9" source="things.tsj"/><objectgroup><object gid="10"/></objectgroup>)")),
              HasSubstr("tile 1 of things.tsj, which has been removed"));
}

TEST_F(Maps, CollisionShapesAreInThePicturesPixels) {
  const std::string tileset = R"(<tileset tilewidth="32" tileheight="32">GRID<image source="tiles.png"/>
    <tile id="0"><objectgroup><object width="16" height="16"/><object><point/></object>
    <object x="8" y="2" rotation="90"><polygon points="0,0 4,0 0,1.5"/></object></objectgroup></tile></tileset>)";
  write("flat.tsx", replaced(tileset, "GRID", ""));
  const auto& shapes = game.content.get<Tileset>("flat.tsx").tiles[0].shapes;
  ASSERT_EQ(shapes.size(), 2);
  EXPECT_THAT(shapes[1].points, ElementsAre(Vec2{8, 2}, Vec2{8, 6}, Vec2{6.5F, 2}));
  write("diamond.tsx", replaced(tileset, "GRID", R"(<grid orientation="isometric" width="32" height="16"/>)"));
  EXPECT_THAT(game.content.get<Tileset>("diamond.tsx").tiles[0].shapes.at(0).points,
              ElementsAre(Vec2{16, 16}, Vec2{32, 24}, Vec2{16, 32}, Vec2{0, 24}));
}

TEST_F(Maps, OldJsonKeepsTilesAndPropertiesInTables) {
  write("old.json", R"({"tilewidth": 16, "tileheight": 16, "image": "tiles.png", "tiles": {"2": {"type": "wall"}},
    "tileproperties": {"3": {"solid": true}}})");
  const auto& tiles = game.content.get<Tileset>("old.json").tiles;
  EXPECT_EQ(tiles.at(2).class_name, "wall");
  EXPECT_TRUE(tiles.at(3).solid);
}

}  // namespace
}  // namespace orrery::test
