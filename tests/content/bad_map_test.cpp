#include <rapidcheck.h>

#include "fixture.hpp"

namespace orrery::test {
namespace {

struct BadMaps : InFolder {
  std::string errors_for(std::string_view body, std::string_view attributes = {}) {
    return errors_in(write_map(body, attributes));
  }
  std::string errors_for_csv(std::string_view csv) {
    return errors_for(concat("<layer name='ground'><data encoding='csv'>", csv, "</data></layer>"));
  }
  std::string errors_for_json(std::string_view fields) {
    return errors_in(
        fresh_name(".tmj"),
        concat(R"({"type": "map", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,)", '\n', fields, '}'));
  }
  std::string fresh_name(std::string_view extension) { return concat("file", ++count, extension); }

  int count = 0;
};

constexpr std::string_view whole_xml =
    R"(<map width="2" height="1" tilewidth="16" tileheight="16" orientation="isometric">
<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/><tile id="1" type="guard"><animation>
<frame tileid="1" duration="1"/></animation></tile></tileset><group offsetx="1"><layer><data encoding="csv">1,2</data></layer>
<objectgroup><object id="1" gid="2" x="1"><properties><property name="Guard.post" type="object" value="1"/></properties>
</object><object><polygon points="0,0 1,1 2,0"/></object></objectgroup></group></map>)";

constexpr std::string_view whole_json =
    R"({"type":"map","width":2,"height":1,"tilewidth":16,"tileheight":16,"infinite":true,
"tilesets":[{"firstgid":1,"source":"tiles.tsx"}],"layers":[{"type":"tilelayer","chunks":[{"x":1,"y":1,"width":2,"height":1,
"data":[1,2]}]},{"type":"objectgroup","objects":[{"id":1,"text":{"text":"a"},"properties":[{"name":"Health","type":"class",
"value":{"points":1}}]}]}]})";

constexpr std::string_view whole_toml = R"(Burning = true
Health = {points = 1, most = 2}
[children.a.Guard]
route = ["parent", 'self']
script = """x\u00e9"""
[children.b]
Transform.position = [1.5, -2e1])";

TEST_F(BadMaps, AMapCutAnywhereIsRefused) {
  for (const std::string_view whole : {whole_xml, whole_json}) {
    EXPECT_EQ(errors_in(fresh_name(".tmx"), whole), "");
    for (std::size_t size = 1; size < whole.size(); ++size) {
      EXPECT_THAT(errors_in(fresh_name(".tmx"), whole.substr(0, size)), HasSubstr("cut short"))
          << whole.substr(0, size);
    }
  }
}

TEST_F(BadMaps, RandomDamageIsReadOrRefusedInOurOwnWords) {
  EXPECT_TRUE(rc::check([&] {
    for (const std::string_view whole : {whole_xml, whole_json, whole_toml}) {
      std::string text{whole};
      for (int edits = *rc::gen::inRange(1, 4); edits > 0; --edits) {
        const auto at = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, text.size()));
        const auto cut = *rc::gen::inRange<std::size_t>(0, 3);
        text.replace(at, cut,
                     *rc::gen::element<std::string>("", "-", "0", "99999999999", "1e99", "[", "]", "{", "\"", "=", ".",
                                                    ",", "\n", "\xC3", "é", ":"));
      }
      const std::string errors = errors_in(fresh_name(whole == whole_toml ? ".toml" : ".tmx"), text);
      RC_ASSERT(errors.find("cannot be read") == errors.npos);
    }
  }));
}

TEST_F(BadMaps, MissingFilesAreReportedWhereTheyAreNamed) {
  EXPECT_EQ(errors_for("\n<tileset firstgid='9' source='tile.tsx'/>\n<imagelayer name='sky'><image "
                       "source='Tiles.png'/></imagelayer>"),
            R"(map1.tmx:2: tileset "tile.tsx": there is no such file; did you mean tiles.tsx?
map1.tmx:3: layer "sky": image "Tiles.png": there is no such file; did you mean tiles.png?)");
  EXPECT_THAT(errors_for("<objectgroup><object id='3' template='a.tx'/></objectgroup>"),
              HasSubstr(R"(object 3: template "a.tx")"));
}

TEST_F(BadMaps, TileIdsMustBeInRange) {
  EXPECT_THAT(errors_for_csv("1,1,1,9"), HasSubstr(R"(layer "ground": cell 1, 1: tile id 9 is out of range)"));
  EXPECT_THAT(errors_for_csv("1,1,1,4294967296"), HasSubstr(R"(but found "4294967296")"));
  EXPECT_THAT(errors_for_csv("1,-1,1,1"), HasSubstr("tile 2 of the data"));
  EXPECT_THAT(errors_for_csv("1,1,1"), HasSubstr("only 3 of the 4"));
  EXPECT_THAT(errors_for_csv("1,1,1,1,1"), HasSubstr("more tiles than the 4"));
  EXPECT_THAT(errors_for_json(R"("layers": [{"data": [1]}])"), HasSubstr("is in no tileset"));
  EXPECT_THAT(errors_for("<tileset firstgid='9'><tile id='2000000000'/></tileset>"), HasSubstr("from 0 to 262143"));
  EXPECT_THAT(errors_for(repeated("<tileset firstgid='9'><tile id='262143'/></tileset>", 500)), HasSubstr("use fewer"));
  EXPECT_EQ(errors_for("<tileset firstgid='268000000' tilewidth='16' tileheight='16' tilecount='2000000000'>"
                       "<image source='tiles.png'/></tileset><objectgroup><object gid='268000001'/></objectgroup>"),
            "");
}

TEST_F(BadMaps, HugeSizesAreRefused) {
  EXPECT_THAT(errors_for("", "width=\"2000000000\""), HasSubstr("width: expected a whole number from 0 to 1000000"));
  EXPECT_THAT(errors_for("", "width=\"900000\" height=\"900000\""), HasSubstr("split it, or make it infinite"));
  EXPECT_THAT(errors_for("<layer width='900000' height='900000'/>"), HasSubstr("cells in all"));
  EXPECT_THAT(errors_for("<layer><data><chunk x='2147483640' y='0' width='16' height='16'/></data></layer>"),
              HasSubstr("x: expected"));
  EXPECT_THAT(errors_for("", "tilewidth=\"0\""), HasSubstr("tilewidth: expected"));
  EXPECT_THAT(errors_for("", "orientation='oblique' skewx='16' skewy='16'"), HasSubstr("flatten the grid"));
  EXPECT_THAT(errors_for(repeated("<group/>", 5000)), HasSubstr("more than 4096 layers"));
}

TEST_F(BadMaps, BombsAndDamagedDataAreRefused) {
  for (const char* method : {"zlib", "gzip", "zstd"}) {
    const auto errors_for_bytes = [&](const std::string& bytes) {
      return errors_for(
          concat("<layer><data encoding='base64' compression='", method, "'>", base64(bytes), "</data></layer>"));
    };
    EXPECT_THAT(errors_for_bytes(compressed(std::string(8 << 20, '\0'), method)), HasSubstr("more tiles than the 4"));
    EXPECT_THAT(errors_for_bytes(compressed(std::string(8, '\0'), method)), HasSubstr("only 2 of the 4"));
    const std::string good = compressed(std::string(16, '\0'), method);
    EXPECT_THAT(errors_for_bytes(good.substr(0, good.size() - 2)), HasSubstr("damaged or cut short"));
  }
  EXPECT_THAT(errors_for("<layer><data encoding='base64'>*</data></layer>"), HasSubstr("not Base64"));
  EXPECT_THAT(errors_for("<layer><data encoding='base64' compression='lzma'/></layer>"), HasSubstr("zlib, gzip, zstd"));
}

TEST_F(BadMaps, NumbersMustBeFiniteAndOfTheRightType) {
  for (const char* number : {"nan", "inf", "1e30", "1,5", ""}) {
    EXPECT_THAT(errors_for(concat("<objectgroup><object x='", number, "'/></objectgroup>")),
                HasSubstr("x: expected a number"));
  }
  EXPECT_THAT(errors_for_json(R"("layers": {})"), HasSubstr(".tmj:2: layers: expected a list but found a table"));
  EXPECT_THAT(errors_for_json(R"("layers": [7])"), HasSubstr("expected a table but found 7"));
  EXPECT_THAT(errors_for_json(R"("layers": [{"data": [null]}])"), HasSubstr("expected a list of tile ids"));
  EXPECT_THAT(errors_for_json(R"("orientation": 3)"), HasSubstr("orientation: expected text"));
  EXPECT_THAT(errors_for_json(R"("parallaxoriginx": 1e999)"), HasSubstr("not valid JSON: number overflow"));
  EXPECT_THAT(errors_in("list.tmj", "[]"), HasSubstr("expected a Tiled map"));
}

TEST_F(BadMaps, DeepNestingIsRefused) {
  EXPECT_THAT(errors_for(repeated("<group>", 100'000) + repeated("</group>", 100'000)),
              HasSubstr("nested more than 64"));
  EXPECT_THAT(errors_for_json("\"a\": " + repeated("[", 100'000)), HasSubstr("nested more than 64"));
  EXPECT_THAT(errors_for(concat("<objectgroup><object><properties><property name='Health", repeated(".a", 100'000),
                                "'/></properties></object></objectgroup>")),
              HasSubstr("Health has no field"));
}

TEST_F(BadMaps, CyclesAreShown) {
  write("a.tx", "<template><object template='b.tj'/></template>");
  write("b.tj", R"({"type": "template", "object": {"template": "a.tx"}})");
  EXPECT_THAT(errors_for("<objectgroup><object template='a.tx'/></objectgroup>"), HasSubstr("a.tx -> b.tj -> a.tx"));
  write("prefabs/egg.toml", "extends = 'egg'");
  EXPECT_THAT(errors_for("<objectgroup><object type='egg'/></objectgroup>"), HasSubstr("egg.toml -> prefabs/egg.toml"));
  EXPECT_THAT(errors_in("x/a.tiled-project", R"({"propertyTypes": [{"type": "class", "name": "A",
    "members": [{"name": "a", "type": "class", "propertyType": "A", "value": {}}]}]})"),
              HasSubstr("a class holds itself: A -> A"));
}

TEST_F(BadMaps, WhatMultipliesIsRefused) {
  const std::string padding = repeated("x", 1 << 20);
  std::string classes = concat(R"({"name": "C40", "members": [{"name": "a", "value": ")", padding, "\"}]}");
  for (int i = 0; i < 40; ++i) {
    classes +=
        replaced(concat(R"(,{"name": "C)", i, R"(", "members": [{"name": "a", "type": "class", "propertyType": "C#"},
      {"name": "b", "type": "class", "propertyType": "C#"}]})"),
                 "#", concat(i + 1));
  }
  EXPECT_THAT(errors_in("x/a.tiled-project", concat(R"({"propertyTypes": [)", classes, "]}")),
              HasSubstr("expand to more"));
  write("big.tx", concat("<template><object note='", padding, "'/></template>"));
  EXPECT_THAT(errors_for("<objectgroup>" + repeated("<object template='big.tx'/>", 999) + "</objectgroup>"),
              HasSubstr("expand to more"));
}

TEST_F(BadMaps, EveryBadObjectIsReportedUpToALimit) {
  const auto count_errors = [&](std::size_t objects) {
    return check_file(game, write_map("<objectgroup>" + repeated("\n<object gid='99'/>", objects) + "</objectgroup>"))
        .size();
  };
  EXPECT_EQ(count_errors(3), 3);
  EXPECT_EQ(count_errors(5000), 101);
}

}  // namespace
}  // namespace orrery::test
