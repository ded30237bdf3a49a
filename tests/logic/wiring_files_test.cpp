#include "content/fixture.hpp"
#include "orrery/content/detail/logic_parts.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/scene/motion.hpp"
#include "orrery/scene/placed_map.hpp"
#include "orrery/scene/prefab.hpp"
#include "wired.hpp"

namespace orrery::test {
namespace {

std::string property(std::string_view name, std::string_view value, std::string_view type = "string") {
  return concat("<property name=\"", name, "\" type=\"", type, "\" value=\"", value, "\"/>");
}

/// A square of 16, at 100 times its id.
std::string object(int id, std::string_view name, std::string_view kind, std::string_view properties = {}) {
  return concat("<object id=\"", id, "\" name=\"", name, "\" type=\"", kind, "\" x=\"", 100 * id,
                R"(" y="0" width="16" height="16"><properties>)", properties, "</properties></object>\n");
}

class WiringFiles : public InFolder {
 public:
  WiringFiles() { game.add(with_notes); }

  std::string refusal(std::string_view objects) {
    return errors_in(write_map(concat("<objectgroup>", objects, "</objectgroup>")));
  }
  void write_level(std::string_view name, std::string_view objects) {
    write(name, read(write_map(concat("<objectgroup>", objects, "</objectgroup>")).view()));
  }
};

TEST_F(WiringFiles, AMapAloneMakesACircuit) {
  write("variables.toml", "opened = 0\n");
  World world =
      place(object(1, "", "Relay",
                   property("at_start", "true", "bool") + property("gate", "3", "object") +
                       property("on_trigger", "sum.add&#10;sum.add&#13;&#10;&#10;  gate.unlock ")) +
            object(2, "sum", "", property("Counter.max", "2", "int") + property("on_max", "door*.open after 0.05")) +
            object(3, "door1", "Door", property("locked", "true", "bool") + property("on_opened", "$opened += 1")) +
            object(4, "sign", "", property("Interactable", "read") + property("on_read", "say('Hello; you')")));
  run_ticks(game, world, 2);
  EXPECT_TRUE(resumes_exactly(game, world, 4));
  EXPECT_EQ(variable(world, "opened").number, 1);
  const auto& collider = world.get<Collider>(find_named(world, "door1"));
  EXPECT_TRUE(collider.outline && collider.sensor);
}

TEST_F(WiringFiles, AMapAddsToThePrefabsWiresAndAPrefabKnowsItsChildren) {
  write("prefabs/alarm.toml", R"toml(
Relay = { at_start = true }
on_trigger = ["bell.trigger('ding')", "note('base')"]
[children.bell]
Relay = true
on_trigger = "note; parent.disable"
)toml");
  World world = place(object(1, "loud", "alarm", property("on_trigger", "note('map')")) +
                      object(2, "", "alarm", property("on_trigger", "false", "bool")));
  run_ticks(game, world, 1);
  EXPECT_THAT(take_notes(world), ElementsAre("base", "map", "ding"));
  EXPECT_FALSE(world.get<parts::Relay>(find_named(world, "loud")).enabled);
}

TEST_F(WiringFiles, SlipsInAMapAreNamedAllAtOnce) {
  const auto lever = [](std::string_view name, std::string_view line) {
    return object(41, "lever", "Switch", property(name, line)) + object(2, "door", "Door");
  };
  EXPECT_THAT(refusal(lever("on_changed", "door.opne")),
              HasSubstr(R"(.tmx:1: object 41 "lever": on_changed calls "door.opne": there is no input or action opne; )"
                        "did you mean door.open?"));
  EXPECT_THAT(refusal(lever("on_chagned", "door.open")), HasSubstr("did you mean on_changed?"));
  EXPECT_THAT(refusal(lever("on_changed", "dor.open; door.turn_on; gate*.open; face(dor); door.open if $lit")),
              AllOf(HasSubstr("no object called \"dor\"; did you mean door?"), HasSubstr("door has no input turn_on"),
                    HasSubstr("write gate*?"), HasSubstr("face(dor)"), HasSubstr("there is no variable $lit")));
  EXPECT_THAT(refusal(lever("on_changed", "play_sound('tiels.png'); spawn_prefab(rat)")),
              AllOf(HasSubstr("did you mean tiles.png?"), HasSubstr("no prefab \"rat\"")));
  EXPECT_EQ(refusal(lever("on_changed", "rat?.destroy; rats*?.destroy; player.hide; face(find('rat'))")), "");

  EXPECT_THAT(refusal(object(1, "", "Switch", property("on_changed", "1", "object"))),
              HasSubstr("a property of its own"));
  EXPECT_THAT(refusal(object(1, "", "", property("on_enter", "destroy"))), HasSubstr("give it a part"));
  EXPECT_THAT(refusal(object(1, "", "Trigger", property("filter", "activator.Plaeyr"))),
              HasSubstr("did you mean Player?"));
  EXPECT_THAT(refusal(object(1, "", "Interactable", property("verbs", "a, b, c, d"))), HasSubstr("at most 3 verbs"));
  EXPECT_THAT(refusal(object(1, "", "Teleporter")), HasSubstr("it leads nowhere"));
  EXPECT_THAT(refusal(object(1, "", "Counter", property("min", "1", "int"))), HasSubstr("must be from its min"));
}

TEST_F(WiringFiles, AnotherEnginesPropertiesAreLeftAlone) {
  EXPECT_EQ(refusal(object(1, "", "", property("on_enter", "scripts/boss.lua") + property("Light", "torch"))), "");
}

TEST_F(WiringFiles, AProgramForAnyMapTakesAClassForAPartOnlyInAProject) {
  game.content.add({}, content::OpensAnyMap{});
  EXPECT_EQ(refusal(object(1, "", "Teleporter") + object(2, "", "Trigger", property("on_enter", "boss.lua"))), "");
  const std::string wired = object(1, "", "Trigger", property("on_enter", "destroy"));
  EXPECT_THAT(refusal(wired), HasSubstr("put a file orrery.toml"));
  write("orrery.toml", "");
  EXPECT_EQ(refusal(wired), "");
}

TEST_F(WiringFiles, SlipsInPrefabsAndVariablesHaveTheirLines) {
  EXPECT_THAT(
      errors_in("prefabs/a.toml", "Switch = true\n\non_changed = 'togle'\n"),
      HasSubstr("prefabs/a.toml:3: on_changed calls \"togle\": there is no action togle; did you mean toggle?"));
  EXPECT_THAT(errors_in("variables.toml", "gold = 1\n'two words' = 2\nbag = [1, 2, 3]\n"),
              AllOf(HasSubstr("variables.toml:2: \"two words\" is no name"), HasSubstr("variables.toml:3:")));
}

TEST_F(WiringFiles, ALevelThatIsLeftIsFoundAgainAsItWas) {
  const auto exit_to = [](std::string_view map) {
    return object(1, "stairs", "LevelExit", property("map", map) + property("entrance", "stairs"));
  };
  write_level("hall.tmx", exit_to("cellar.tmx") + object(2, "door", "Door") +
                              object(3, "", "Relay",
                                     property("at_start", "true", "bool") +
                                         property("on_trigger", "door.open; note('fuse') after 1")));
  write_level("cellar.tmx", exit_to("hall.tmx"));
  EXPECT_EQ(errors_in("hall.tmx"), "");
  World world = game.start();
  place_map(world, "hall.tmx");
  const Entity hero = world.spawn(Player{0}, Displacement{}, Collider{.radius = 4});
  const auto step_on_stairs = [&] {
    for (const Vec2 position : {Vec2{}, Vec2{108, 8}}) {
      world.edit<Transform>(hero).position = position;
      run_ticks(game, world, 2);
    }
  };
  game.step(world, joining());
  step_on_stairs();
  EXPECT_EQ(world.name_of(world.level_of(hero)), Name{"cellar.tmx"});
  EXPECT_TRUE(resumes_exactly(game, world, 100));
  EXPECT_THAT(take_notes(world), IsEmpty());

  step_on_stairs();
  run_ticks(game, world, 60);
  EXPECT_EQ(world.level_of(hero), main_level);
  EXPECT_TRUE(world.get<parts::Door>(find_named(world, "door")).open);
  EXPECT_THAT(take_notes(world), ElementsAre("fuse"));
  step_on_stairs();
  EXPECT_EQ(world.levels().size(), 2U);
  EXPECT_NE(world.level_of(hero), main_level);
}

TEST_F(WiringFiles, CheckLooksThroughAnExit) {
  write_level("cellar.tmx", object(1, "stairs", ""));
  EXPECT_THAT(refusal(object(1, "", "LevelExit", property("map", "celar.tmx"))), HasSubstr("did you mean cellar.tmx?"));
  EXPECT_THAT(refusal(object(1, "", "LevelExit", property("map", "cellar.tmx") + property("entrance", "stars"))),
              HasSubstr("has no entrance called \"stars\"; did you mean stairs?"));
}

}  // namespace
}  // namespace orrery::test
