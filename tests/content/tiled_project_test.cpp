#include "orrery/content/tiled_project.hpp"

#include "fixture.hpp"
#include "orrery/content/detail/json.hpp"
#include "orrery/physics/physics.hpp"

namespace orrery::test {
namespace {

class TiledProject : public InFolder {
 public:
  /// Brings the file up to date with the folder as it is now, and returns its types by name.
  Value updated() const {
    Game fresh{"test"};
    fresh.add(physics);
    fresh.component<Health>();
    fresh.component<Guard>();
    use_folder(fresh, folder);
    const std::string file = std::string{*update_tiled_project(fresh, folder)}.substr(folder.size() + 1);
    const Value project = content::parse_json(read(file), file);
    Value types;
    for (const Value& type : project.find("propertyTypes")->items) types.set(type.find("name")->text, type);
    return types;
  }

  static const Value* member_of(const Value& types, std::string_view type, std::string_view name) {
    for (const Value& member : types.find(type)->find("members")->items) {
      if (member.find("name")->text == name) return &member;
    }
    return nullptr;
  }
};

TEST_F(TiledProject, OffersPrefabsComponentsAndEnums) {
  write("prefabs/rat.toml", "Health.points = 3\nGuard.color = \"#11223344\"\n");
  const Value types = updated();
  EXPECT_EQ(member_of(types, "rat", "Health")->find("value")->find("points")->integer, 3);
  EXPECT_EQ(member_of(types, "rat", "Guard")->find("value")->find("color")->text, "#44112233");
  EXPECT_EQ(member_of(types, "orrery::Guard", "post")->find("type")->text, "object");
  EXPECT_EQ(member_of(types, "orrery::Guard", "mood")->find("propertyType")->text, "orrery::Mood");
  EXPECT_EQ(types.find("orrery::Mood")->find("values")->items.at(1).text, "very_angry");
}

TEST_F(TiledProject, OneThatIsOutOfDateOverrulesNoPrefab) {
  write("prefabs/rat.toml", "Health.points = 3\nGuard = {}\n");
  updated();
  write("prefabs/rat.toml", "Health = { points = 5, most = 50 }\n");
  const TileMap& map = load_map(R"(<objectgroup><object id="1" type="rat"/><object id="2" type="rat"><properties>
    <property name="Health" type="class" propertytype="orrery::Health"><properties>
    <property name="points" type="int" value="9"/></properties></property></properties></object></objectgroup>)");
  EXPECT_EQ(of_object<Health>(map, 0).points, 5);
  EXPECT_EQ(component<Guard>(map.objects.entities[0]), nullptr);
  EXPECT_EQ(of_object<Health>(map, 1).points, 9);
  EXPECT_EQ(of_object<Health>(map, 1).most, 50);
}

TEST_F(TiledProject, KeepsWhatIsTheUsers) {
  write("mine.tiled-project", R"({"extensionsPath": "plugins", "propertyTypes": [
    {"id": 4, "name": "rat", "type": "class", "color": "#ff00ff00", "members": [{"name": "gold", "type": "int", "value": 2}]},
    {"id": 5, "name": "Torch", "type": "class", "members": [{"name": "on_open", "type": "string", "value": ""},
      {"name": "Health", "type": "class", "propertyType": "orrery::Health", "value": {"points": 99}}]},
    {"id": 9, "name": "Weather", "type": "enum", "values": ["rain"]}]})");
  write("prefabs/rat.toml", "Health = {}\n");
  write("prefabs/bat.toml", "Health = {}\n");
  EXPECT_GT(updated().find("bat")->find("id")->integer, 9);
  const std::string once = read("mine.tiled-project");
  updated();
  EXPECT_EQ(read("mine.tiled-project"), once);
  EXPECT_THAT(once, HasSubstr("plugins"));

  write("prefabs/rat.toml", "Health.most = 20\n");
  const Value types = updated();
  EXPECT_NE(member_of(types, "Torch", "on_open"), nullptr);
  EXPECT_EQ(member_of(types, "Torch", "Health")->find("value")->find("points")->integer, 99);
  EXPECT_NE(types.find("Weather"), nullptr);
  EXPECT_EQ(types.find("rat")->find("color")->text, "#ff00ff00");
  EXPECT_NE(member_of(types, "rat", "gold"), nullptr);
  EXPECT_EQ(member_of(types, "rat", "Health")->find("value")->find("most")->integer, 20);
}

TEST_F(TiledProject, ABrokenFileIsLeftAsItIs) {
  write("game.tiled-project", "{\"propertyTypes\": [");
  EXPECT_THAT(to_string(update_tiled_project(game, folder).errors()), HasSubstr("game.tiled-project:1"));
  EXPECT_EQ(read("game.tiled-project"), "{\"propertyTypes\": [");
}

}  // namespace
}  // namespace orrery::test
