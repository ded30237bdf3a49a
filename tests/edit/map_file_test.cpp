#include "orrery/edit/map_file.hpp"

#include "content/fixture.hpp"
#include "edits.hpp"
#include "orrery/scene/named.hpp"

namespace orrery::test {
namespace {

using namespace edit;
using testing::Not;

constexpr std::string_view head = R"(<map width="2" height="2" tilewidth="16" tileheight="16")";
constexpr std::string_view json_head = R"({"width":2, "height":2, "tilewidth":16, "tileheight":16, )";

Owner object(std::size_t id) { return {Owner::Kind::object, id}; }
std::vector<std::uint32_t> ids(std::initializer_list<std::uint32_t> all) { return all; }

class MapEdit : public InFolder {
 public:
  MapFile map() { return *MapFile::parse(text, "a.tmx", &game.content); }
  void apply(const Result<Splices>& edit) { text = spliced(text, *edit); }
  void paint(std::size_t layer, std::vector<TileAt> tiles) { apply(map().set_tiles(layer, tiles)); }
  void start(std::string_view body, std::string_view attributes = {}) {
    text = concat(head, attributes, ">\n <tileset firstgid=\"1\" source=\"tiles.tsx\"/>\n", body, "</map>\n");
  }
  void start_json(std::string_view rest) {
    text = concat(json_head, R"("tilesets":[{"firstgid":1, "source":"tiles.tsx"}], )", rest, '}');
  }
  const TileMap& loaded() {
    const std::string name = concat("edited", ++count_, ".tmx");
    write(name, text);
    return game.content.get<TileMap>(name);
  }

  std::string text;

 private:
  int count_ = 0;
};

TEST_F(MapEdit, ARoomIsBuiltFromNothing) {
  text = MapFile::blank({2, 1}, {16, 16});
  apply(map().add_layer(MapLayer::Kind::tiles, "floor"));
  apply(map().add_tileset({"tiles.tsx", 1}));
  apply(map().grow({3, 2}));
  paint(0, {{{2, 1}, {5}}});
  apply(map().add_layer(MapLayer::Kind::objects, "things"));
  apply(map().add_objects(1, std::array{NewObject{"", "a & b", {8, 4.1F}}})->splices);
  apply(map().set_property(object(1), "notes", Value::of_text("one\n two <")));
  EXPECT_THAT(
      text,
      HasSubstr(R"(width="3" height="2" tilewidth="16" tileheight="16" infinite="0" nextlayerid="3" nextobjectid="2">
 <tileset firstgid="1" source="tiles.tsx"/>
 <layer id="1" name="floor" width="3" height="2">
  <data encoding="csv">
0,0,0,
0,0,5
</data>
 </layer>
 <objectgroup id="2" name="things">
  <object id="1" name="a &amp; b" x="8" y="4.1">
   <properties>
    <property name="notes">one
 two &lt;</property>
   </properties>
   <point/>
  </object>
 </objectgroup>
</map>
)"));
  EXPECT_EQ(loaded().object_properties.at(1).find("notes")->text, "one\n two <");
  EXPECT_EQ(map().object_on_line(13), 1U);
  EXPECT_EQ(map().object_on_line(4), std::nullopt);
}

TEST_F(MapEdit, OnlyTheChangedNumbersChange) {
  start("<layer><data encoding='csv'>1 ,<!-- 7, -->2,&#13;\r\n<![CDATA[3,4]]></data></layer>");
  std::string wanted = replaced(text, "3,4", "3,2147483656");
  paint(0, {{{1, 1}, {1}}, {{1, 1}, {8 | Tile::flip_x}}, {{0, 0}, {1}}});
  EXPECT_EQ(text, wanted);

  start_json(R"("layers":[{"data":[1.0,  2,3 ,4]}])");
  wanted = replaced(text, "3 ,4", "0 ,4");
  paint(0, {{{0, 1}, {}}, {{0, 0}, {1}}});
  EXPECT_EQ(text, wanted);
}

TEST_F(MapEdit, SaysWhyAnEditCannotBeMade) {
  start("<layer name='floor'><data encoding='csv'>1,2,3</data></layer><objectgroup name='things'/>");
  const auto why = [&](std::size_t layer, Int2 cell) {
    return to_string(map().set_tiles(layer, std::array{TileAt{cell, {1}}}).errors());
  };
  EXPECT_THAT(why(0, {2, 0}), HasSubstr("a.tmx: cell 2, 0 is outside the map"));
  EXPECT_THAT(why(0, {0, 0}), HasSubstr(R"(layer "floor": the data holds only 3 of the 4)"));
  EXPECT_THAT(why(1, {0, 0}), HasSubstr(R"("things" cannot hold tiles)"));
  EXPECT_THAT(to_string(map().remove_objects(ids({3})).errors()), HasSubstr("no object 3"));
  EXPECT_FALSE(map().grow({1, 5}));
  EXPECT_FALSE(map().grow({100'000, 100'000}));
  EXPECT_FALSE(map().add_tileset({"other.tsx", 1}));
  EXPECT_FALSE(map().set_property({}, "a", Value::of_text("\x01")));
  EXPECT_FALSE(map().set_property({}, "a", Value::of_text("\xFF")));
  text.insert(0, "<?xml version='1.0' encoding='ISO-8859-1'?>");
  EXPECT_THAT(to_string(map().set_property({}, "é", Value::of_integer(1)).errors()), HasSubstr("Latin-1"));
  EXPECT_THAT(to_string(MapFile::parse("<tileset/>", "a.tmx").errors()), HasSubstr("not a Tiled map"));
}

TEST_F(MapEdit, CopiesPointAtEachOtherAndRemovalClearsReferences) {
  start(R"(<properties><property name="boss" type="object" value="2"/></properties><objectgroup>
<object id="1"><properties><property name="Guard" type="class"><properties>
<property name="post" type="object" value="2"/></properties></property></properties></object>
<object id="2"/></objectgroup>)",
        R"( nextobjectid="9")");
  const MapFile::Added added = *map().copy_objects(ids({2, 1}), {4, 0});
  EXPECT_THAT(added.ids, ElementsAre(9, 10));
  apply(added.splices);
  apply(map().remove_objects(ids({2})));
  const TileMap& now = loaded();
  EXPECT_EQ(now.properties.find("boss")->integer, 0);
  EXPECT_EQ(of_object<Guard>(now, 0).post, Entity{});
  EXPECT_EQ(of_object<Guard>(now, 1).post, now.objects.entities[2].id);
}

TEST_F(MapEdit, TheProjectTellsWhichMembersOfAClassAreReferences) {
  write("a.tiled-project",
        R"({"propertyTypes":[{"name":"G", "type":"class", "members":[{"name":"post", "type":"object", "value":0}]}]})");
  start_json(R"("layers":[{"type":"objectgroup", "objects":[{"id":2}, {"id":1, "properties":[
    {"name":"Guard", "type":"class", "propertytype":"G", "value":{"most":2, "post":2}}]}]}])");
  apply(map().remove_objects(ids({2})));
  EXPECT_THAT(text, HasSubstr(R"({"most":2, "post":0})"));
}

TEST_F(MapEdit, AnInstanceTurnsFromItsTemplate) {
  write("t.tx", R"(<template><object rotation="30" width="4" height="4"/></template>)");
  start(R"(<objectgroup><object id="1" template="t.tx" x="0.1" y="2"/></objectgroup>)");
  apply(map().move_objects(std::array{ObjectMove{1, {0.2F, 0}, 15}}));
  EXPECT_THAT(text, HasSubstr(R"(<object id="1" template="t.tx" x="0.3" y="2" rotation="45"/>)"));
}

TEST_F(MapEdit, AFieldsOwnPropertyWinsOverItsClass) {
  start(R"(<objectgroup><object id="1"><properties><property name="Health.points" type="int" value="1"/>
<property name="Health" type="class"><properties><property name="points" type="int" value="2"/>
<property name="most" type="int" value="20"/></properties></property></properties></object></objectgroup>)");
  apply(map().set_property(object(1), "Health.points", Value::of_integer(7)));
  EXPECT_EQ(of_object<Health>(loaded()).points, 7);
  EXPECT_EQ(of_object<Health>(loaded()).most, 20);
}

TEST_F(MapEdit, PropertiesKeepTheirTypes) {
  start(R"(<properties><property name="c" type="color" value=""/><property name="f" type="file" value=""/>
<property name="n" type="float" value="1.5"/><property name="e" propertytype="Mood" value="calm"/></properties>)");
  for (const auto& [name, value] : {std::pair{"c", Value::of_text("#11223380")},
                                    {"f", Value::of_text("art/a.png")},
                                    {"n", Value::of_integer(2)},
                                    {"e", Value::of_text("asleep")}}) {
    apply(MapFile::parse(text, "maps/a.tmx")->set_property({}, name, value));
  }
  EXPECT_THAT(text, AllOf(HasSubstr(R"("color" value="#80112233")"), HasSubstr(R"("file" value="../art/a.png")"),
                          HasSubstr(R"("float" value="2")"), HasSubstr(R"("Mood" value="asleep")")));
  EXPECT_EQ(fuzz::canonical(*MapFile::parse(text, "maps/a.tmx")->properties({})),
            R"({c="#11223380" e="asleep" f="art/a.png" n=2 })");
}

TEST_F(MapEdit, APropertyThatIsSetAndErasedLeavesNoTrace) {
  start(" <objectgroup>\n  <object id=\"1\"/>\n </objectgroup>\n");
  const std::string before = text;
  apply(map().set_property(object(1), "a", Value::of_boolean(true)));
  apply(map().erase_property(object(1), "a"));
  EXPECT_EQ(text, before);
}

TEST_F(MapEdit, OldJsonKeepsItsTableOfProperties) {
  start_json(R"("properties":{"a":1, "b":"x"}, "layers":[])");
  apply(map().set_property({}, "c", Value::of_boolean(true)));
  apply(map().erase_property({}, "a"));
  EXPECT_THAT(text, HasSubstr(R"("properties":{"b":"x","c":true})"));
}

TEST_F(MapEdit, GroupsHandDownTheirLocks) {
  start("<group locked='1'><objectgroup name='in'/></group><imagelayer/>");
  EXPECT_TRUE(map().layers()[0].is_locked);
  EXPECT_FALSE(map().layers()[1].is_locked);
}

/// What a map should hold, kept apart from its text.
struct Model {
  struct Thing {
    Vec2 position;
    std::string name;
    Value properties = Value::of_table();
  };

  static Model of(const TileMap& map) {
    Model model;
    for (std::size_t layer = 0; layer < map.layers.size(); ++layer) {
      (map.layers[layer].kind == MapLayer::Kind::tiles ? model.tile_layers : model.object_layers).push_back(layer);
      for (const auto& [place, chunk] : map.layers[layer].chunks) {
        for (int i = 0; i < chunk_side * chunk_side; ++i) {
          const Int2 cell = cells_of({place.second, place.first}).min + Int2{i % chunk_side, i / chunk_side};
          if (const Tile tile = chunk[index_in_chunk(cell)]) model.tiles[{layer, cell.x, cell.y}] = tile.bits;
        }
      }
    }
    for (const BundledEntity& entity : map.objects.entities) {
      const std::uint32_t id = component<MapObject>(entity)->id;
      Thing& thing = model.things[id] = {component<Transform>(entity)->position};
      if (const auto* named = component<Named>(entity)) thing.name = named->name.view();
      if (map.object_properties.contains(id)) thing.properties = map.object_properties.at(id);
    }
    return model;
  }

  std::string summary() const {
    std::string all = concat(tile_layers.size(), " + ", object_layers.size(), " layers\n");
    for (const auto& [at, bits] : tiles) {
      if (bits != 0) all += concat(std::get<0>(at), ':', std::get<1>(at), ',', std::get<2>(at), '=', bits, '\n');
    }
    for (const auto& [id, thing] : things) {
      all += concat(id, ' ', thing.name, ' ', thing.position.x + 0.0F, ',', thing.position.y + 0.0F,
                    fuzz::canonical(thing.properties), '\n');
    }
    return all;
  }

  static void redirect(Thing& thing, std::uint32_t from, std::uint32_t to) {
    for (Value& value : thing.properties.items) {
      if (value.kind == Value::Kind::reference && value.integer == from) value.integer = to;
    }
  }

  std::vector<std::size_t> tile_layers, object_layers;
  std::map<std::tuple<std::size_t, int, int>, std::uint32_t> tiles;
  std::map<std::uint32_t, Thing> things;
};

class RandomMapEdit : public MapEdit {
 public:
  /// It has a tile layer with nothing in it and another in a group, and objects with repeated and missing ids.
  void start_any() {
    is_infinite = random.chance(0.5F);
    const char* orientation = random.chance(0.5F) ? "isometric" : "orthogonal";
    const std::string method = std::array{"csv", "", "", "zlib", "gzip", "zstd"}[form = random.below(6)];
    const std::string packed =
        form > 1 ? base64(compressed(std::string{"\1\0\0\0\0\0\0\0\0\0\0\0\2\0\0\0", 16}, method)) : "";
    if (random.chance(0.5F)) {
      const std::string coding = form > 1 ? concat(R"("encoding":"base64", "compression":")", method, "\", ") : "";
      const std::string data = form > 1 ? concat('"', replaced(packed, "/", "\\/"), '"') : "[1, 0, 0, 2]";
      start_json(concat(
          R"("orientation":")", orientation, R"(", "infinite":)", is_infinite, R"(,
 "layers":[{"type":"group", "offsetx":8, "layers":[
   {)",
          coding,
          is_infinite ? concat(R"("startx":0, "chunks":[{"x":0, "y":0, "width":2, "height":2, "data":)", data, "}]")
                      : "\"data\":" + data,
          R"(},
   {"type":"objectgroup", "offsety":-4, "objects":[
     {"id":3, "gid":1, "x":4},
     {},
     {"id":3, "point":true, "name":null, "properties":[]}]}]},
  {"type":"objectgroup"}])"));
    } else {
      const std::string coding = form == 0  ? " encoding='csv'"
                                 : form > 1 ? concat(" encoding='base64' compression='", method, "'")
                                            : "";
      const std::string data = form == 0   ? "1,0,\n0,2"
                               : form == 1 ? "<tile gid='1'/><tile/><tile/><tile gid='2'/>"
                                           : concat(packed.substr(0, 8), "\n ", packed.substr(8));
      start(concat(" <group offsetx='8'>\n  <layer><data", coding, '>',
                   is_infinite ? concat("<chunk x='0' y='0' width='2' height='2'>", data, "</chunk>") : data,
                   R"(</data></layer>
  <objectgroup offsety='-4'>
   <object id='3' gid='1' x='4'/> <!-- Kept. -->
   <object/>
   <object id='3'><point/><properties/></object>
  </objectgroup>
 </group>
 <objectgroup/>
)"),
            concat(" orientation='", orientation, "' infinite='", int{is_infinite}, "'"));
    }
    if (random.chance(0.3F)) text = "\xEF\xBB\xBF" + replaced(text, "\n", "\r\n");
    if (random.chance(0.2F)) text = replaced(replaced(text, "\n", ""), "\r", "");
    model = Model::of(loaded());
    size = {2, 2};
  }

  void edit_layers() {
    const std::size_t count = map().layers().size();
    if (random.chance(0.2F)) {
      const bool is_tiles = random.chance(0.5F);
      apply(map().add_layer(is_tiles ? MapLayer::Kind::tiles : MapLayer::Kind::objects, random.pick(words)));
      return (is_tiles ? model.tile_layers : model.object_layers).push_back(count);
    }
    if (!is_infinite && random.chance(0.3F)) {
      // An isometric map's origin moves with its height.
      size.x += random.between(0, 3);
      size.y += text.find("isometric") == std::string::npos ? random.between(0, 3) : 0;
      return apply(map().grow(size));
    }
    const std::size_t layer = random.pick(model.tile_layers);
    std::vector<TileAt> tiles(random.below(6));
    for (auto& [cell, tile] : tiles) {
      cell.x = is_infinite ? random.between(-18, 4) : random.between(0, size.x - 1);
      cell.y = is_infinite ? random.between(-3, 3) : random.between(0, size.y - 1);
      tile = {random.below(9)};
      if (tile && random.chance(0.3F)) tile.bits |= Tile::flip_x;
      model.tiles[{layer, cell.x, cell.y}] = tile.bits;
    }
    paint(layer, tiles);
  }

  void edit_objects() {
    std::vector<std::uint32_t> some;
    for (const auto& [id, thing] : model.things) {
      if (random.chance(0.4F)) some.push_back(id);
    }
    const Vec2 by = to_vec2({random.between(-9, 9), random.between(-9, 9)});
    const std::string word = random.pick(words);
    switch (some.empty() ? 0 : random.below(8)) {
      case 0: {
        NewObject fresh{"Thing", word, by, random.chance(0.5F) ? Vec2{} : Vec2{4, 2}};
        fresh.properties.set(word, Value::of_text(word));
        const MapFile::Added added = *map().add_objects(random.pick(model.object_layers), std::array{fresh, fresh});
        for (const std::uint32_t id : added.ids) model.things[id] = {by, word, fresh.properties};
        return apply(added.splices);
      }
      case 1: return copy(some, by);
      case 2:
        for (const std::uint32_t id : some) {
          model.things.erase(id);
          for (auto& [other, thing] : model.things) Model::redirect(thing, id, 0);
        }
        return apply(map().remove_objects(some));
      case 3:
        model.things[some[0]].position += by;
        return apply(map().move_objects(std::array{ObjectMove{some[0], by, 10}}));
      case 4:
        model.things[some[0]].name = word;
        apply(map().resize_object(some[0], {3, 5}));
        return apply(map().rename_object(some[0], word));
      case 5:
        std::erase_if(model.things[some[0]].properties.items, [&](const Value& value) { return value.key == word; });
        return apply(map().erase_property(object(some[0]), word));
      default: {
        const std::array values{Value::of_reference(some.back()), Value::of_text(random.pick(words)),
                                Value::of_real(by.x / 7), Value::of_integer(3), Value::of_boolean(true)};
        model.things[some[0]].properties.set(word, random.pick(values));
        apply(map().set_property(object(some[0]), word, *model.things[some[0]].properties.find(word)));
        EXPECT_EQ(fuzz::canonical(*map().properties(object(some[0]))),
                  fuzz::canonical(model.things[some[0]].properties));
      }
    }
  }

  void copy(const std::vector<std::uint32_t>& originals, Vec2 by) {
    const MapFile::Added added = *map().copy_objects(originals, by);
    for (std::size_t i = 0; i < originals.size(); ++i) {
      Model::Thing& thing = model.things[added.ids[i]] = model.things[originals[i]];
      thing.position += by;
      for (std::size_t k = 0; k < originals.size(); ++k) Model::redirect(thing, originals[k], added.ids[k]);
    }
    apply(added.splices);
  }

  static constexpr auto words = std::to_array<const char*>({"a", "b.c", "é \"<&'\\", " one\n\ttwo\r\n"});
  Random random;
  Model model;
  Int2 size;
  std::uint32_t form = 0;
  bool is_infinite = false;
};

TEST_F(RandomMapEdit, LoadsAsItWasEdited) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    random = Random::seeded(seed);
    start_any();
    const bool has_comment = text.find("Kept") != std::string::npos;
    for (int step = 0; step < 12; ++step) random.chance(0.4F) ? edit_layers() : edit_objects();
    SCOPED_TRACE(concat("seed ", seed, '\n', text));
    ASSERT_EQ(Model::of(loaded()).summary(), model.summary());
    ASSERT_EQ(text.find("Kept") != std::string::npos, has_comment);
    if (text.find("\r\n") < text.find('\n')) {
      ASSERT_THAT(replaced(text, "\r\n", ""), Not(HasSubstr("\n")));
    }
  }
}

TEST(MapFuzzing, ItsSeedsSurviveTheirEdits) {
  for (Bytes seed : fuzz::map_edit_seeds()) {
    ASSERT_TRUE(MapFile::parse({reinterpret_cast<const char*>(seed.data()), seed.size()}, "a.tmx"));
    for (int round = 0; round < 50; ++round, seed.push_back(std::byte{' '})) fuzz::try_map_edits(seed);
  }
}

}  // namespace
}  // namespace orrery::test
