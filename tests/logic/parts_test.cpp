#include <set>

#include "orrery/logic/actor.hpp"
#include "orrery/logic/interaction.hpp"
#include "orrery/logic/staging.hpp"
#include "orrery/physics/physics.hpp"
#include "orrery/scene/animation.hpp"
#include "orrery/scene/daylight.hpp"
#include "orrery/scene/prefab.hpp"
#include "wired.hpp"

namespace orrery::test {
namespace {

using namespace parts;

class Parts : public Wired {
 public:
  Parts() {
    declare_variable(game, "power", Datum::of(false));
    game.step(world, joining());
  }

  Vec2 at(Entity entity) const { return world.get<Transform>(entity).position; }
  void put(Entity entity, Vec2 position) {
    world.edit<Transform>(entity).position = position;
    run(1);
  }
  void walk(Vec2 direction, int ticks) {
    TickInput input;
    input.of(Player{0}).frame.set_axis(game.controls.axis_slot("move"), direction);
    run_ticks(game, world, ticks, [&](std::uint64_t) { return input; });
  }
  void press(const char* button) {
    TickInput input;
    input.of(Player{0}).frame.set_button(game.controls.button_slot(button), true);
    game.step(world, input);
    run(1);
  }

  static constexpr Vec2 far{500, 500};
  Entity hero = named("hero", Player{0}, Walker{60}, Collider{.radius = 4}, Transform{far});
};

TEST_F(Parts, ATriggerTellsOfEachComingAndGoing) {
  const Entity trigger = named("pad", Trigger{.filter = {"activator.Displacement"}});
  for (const char* output : {"on_enter", "on_leave", "on_first_in", "on_last_out"}) {
    connect(world, trigger, output, concat("note('", output, "', name(activator))"));
  }
  const Entity rat = named("rat", Displacement{}, Collider{}, Transform{far});
  named("ghost", Collider{.sensor = true});
  put(hero, {});
  put(rat, {});
  put(hero, far);
  world.destroy(rat);
  run(1);
  EXPECT_THAT(notes(), ElementsAre("on_first_in hero", "on_enter hero", "on_enter rat", "on_leave hero", "on_leave ",
                                   "on_last_out "));
}

TEST_F(Parts, ATriggerNoticesWhoIsAlreadyInside) {
  watch(named("late", Trigger{.enabled = false}), {"on_enter"});
  watch(named("picky", Trigger{.filter = {"$power && activator.Player"}}), {"on_first_in", "on_last_out"});
  put(hero, {});
  EXPECT_THAT(notes(), IsEmpty());
  send("late.enable; $power = true");
  send("$power = false");
  EXPECT_THAT(notes(), testing::UnorderedElementsAre("on_enter", "on_first_in", "on_last_out"));
}

TEST_F(Parts, ATriggerFiresOnceOrRepeats) {
  watch(named("once", Trigger{.once = true}), {"on_enter"});
  watch(named("lava", Trigger{.repeat_seconds = 0.1F}), {"on_stay"});
  put(hero, {});
  EXPECT_TRUE(resumes_exactly(game, world, 12));
  put(hero, far);
  put(hero, {});
  EXPECT_THAT(notes(), ElementsAre("on_enter", "on_stay", "on_stay"));
}

TEST_F(Parts, ATeleportLandsOnATriggerWhichFiresButIsNotSentBack) {
  const Entity here = named("here", Teleporter{.to_name = "there"});
  watch(named("there", Teleporter{here}, Transform{{200, 0}}), {"on_enter"});
  const Entity hat = world.spawn(Transform{far + Vec2{0, -8}});
  world.set_parent(hat, hero);
  send("hero.teleport(here)");
  run(5);
  EXPECT_EQ(at(hero), Vec2{});
  EXPECT_EQ(at(hat), (Vec2{0, -8}));

  walk({1, 0}, 30);
  walk({-1, 0}, 19);
  run(5);
  EXPECT_NEAR(at(hero).x, 200, 2);
  EXPECT_THAT(notes(), ElementsAre("on_enter"));
}

TEST_F(Parts, ACounterKeepsToItsLimits) {
  watch(named("sum", Counter{.max = 2}), {"on_changed", "on_max", "on_min", "on_left_max", "on_left_min"});
  send("sum.add; sum.add(5); sum.add; sum.set(0); sum.subtract");
  EXPECT_THAT(notes(), ElementsAre("on_changed 1", "on_left_min 1", "on_changed 2", "on_max 2", "on_changed 0",
                                   "on_left_max 0", "on_min 0"));
}

TEST_F(Parts, RelayBranchAndCase) {
  watch(named("relay", Relay{.once = true, .at_start = true}), {"on_trigger"});
  watch(named("flag", Branch{}), {"on_true", "on_false"});
  watch(named("power", Branch{.condition = {"!$power"}}), {"on_true"});
  watch(named("case", Case{"red, Dark Blue, 3"}), {"on_dark_blue", "on_3", "on_default"});
  run(1);
  send(
      "relay.trigger; flag.test; flag.toggle; flag.test; power.test; case.test('Dark Blue'); case.test(1 + 2); "
      "case.test(4)");
  EXPECT_THAT(notes(), ElementsAre("on_trigger", "on_false", "on_true", "on_true", "on_dark_blue Dark Blue", "on_3 3",
                                   "on_default 4"));
}

TEST_F(Parts, AShuffledPickGivesEveryCaseInTurn) {
  watch(named("case", Case{"a, b, c"}), {"on_a", "on_b", "on_c"});
  std::set<std::vector<std::string>> orders;
  for (int round = 0; round < 12; ++round) {
    send("case.pick_shuffled; case.pick_shuffled; case.pick_shuffled");
    EXPECT_THAT(*orders.insert(notes()).first, testing::UnorderedElementsAre("on_a a", "on_b b", "on_c c"));
  }
  EXPECT_GT(orders.size(), 2U);
}

TEST_F(Parts, ATickerKeepsTime) {
  watch(named("clock", Ticker{.seconds = 0.1F, .enabled = false}), {"on_tick"});
  send("clock.enable");
  run(17);
  EXPECT_EQ(notes().size(), 2U);
  send("clock.restart");
  run(5);
  EXPECT_THAT(notes(), IsEmpty());
  run(1);
  EXPECT_EQ(notes().size(), 1U);
}

TEST_F(Parts, AVariableNoticesChangesFromAnywhere) {
  watch(named("power", Variable{"$power"}), {"on_changed", "on_true", "on_false"});
  const Level cave = world.add_level("cave");
  connect(world, world.spawn_in(cave, Variable{"power"}), "on_true", "note('cave')");
  run(1);
  send("power.toggle; $power = false");
  set_variable(world, "power", Datum::of(true));
  run(1);
  EXPECT_THAT(notes(), ElementsAre("on_changed true", "on_true true", "on_changed false", "on_false false",
                                   "on_changed true", "on_true true"));
  world.move_to(hero, cave);
  run(2);
  EXPECT_THAT(notes(), ElementsAre("cave"));
}

TEST_F(Parts, ADoorBlocksUntilItOpensAndNeverShutsOnAnyone) {
  const Entity door =
      named("door", Door{.locked = true, .close_after_seconds = 0.5F}, Sprite{}, ShadowCaster{.radius = 3});
  watch(door, {"on_opened", "on_closed", "on_refused", "on_blocked"});
  put(hero, {-20, 0});
  send("door.open");
  walk({1, 0}, 30);
  EXPECT_NEAR(at(hero).x, -12, 0.1);

  send("door.unlock; door.open");
  EXPECT_EQ(world.get<Sprite>(door).tint.a, 0);
  EXPECT_FALSE(world.has<ShadowCaster>(door));
  walk({1, 0}, 12);
  EXPECT_TRUE(resumes_exactly(game, world, 40));
  EXPECT_THAT(notes(), ElementsAre("on_refused", "on_opened", "on_blocked"));
  walk({1, 0}, 20);
  EXPECT_THAT(notes(), ElementsAre("on_closed"));
  EXPECT_EQ(world.get<Sprite>(door).tint.a, 255);
  EXPECT_EQ(world.get<ShadowCaster>(door).radius, 3);
  EXPECT_FALSE(world.get<Collider>(door).sensor);
}

TEST_F(Parts, ADoorThatIsATeleporterIsABarrierUntilItOpens) {
  named("door", Door{}, Teleporter{world.spawn(Transform{far})});
  put(hero, {-20, 0});
  walk({1, 0}, 30);
  EXPECT_NEAR(at(hero).x, -12, 0.1);
  send("door.open");
  walk({1, 0}, 3);
  EXPECT_GT(at(hero).x, 400);
}

TEST_F(Parts, DoorsAndSwitchesUseTheirArt) {
  const Picture picture{"art.png", {{}, {8, 8}}};
  game.content.add("two", SpriteSheet{{picture, picture}});
  game.content.add("door", SpriteSheet{{picture, picture}, {{"closed", {{0, 1}}}, {"open", {{1, 1}}}}});
  const Entity door = named("door", Door{.open = true}, Sprite{"door"});
  const Entity lever = named("lever", Switch{.off_after_seconds = 0.1F}, Sprite{"two"});
  connect(world, lever, "on_changed", "door.Door.open = !value");
  run(1);
  EXPECT_EQ(world.get<Sprite>(door).frame, 1);
  send("lever.turn_on");
  run(1);
  EXPECT_EQ(world.get<Sprite>(lever).frame, 1);
  EXPECT_EQ(world.get<Sprite>(door).frame, 0);
  run(7);
  EXPECT_EQ(world.get<Sprite>(lever).frame, 0);
  EXPECT_EQ(world.get<Animation>(door).clip, Name{"open"});

  send("lever.turn_on; lever.lock");
  run(30);
  EXPECT_TRUE(world.get<Switch>(lever).on) << "one that is locked does not spring back";
}

TEST_F(Parts, AMoverGoesThereAndBack) {
  const Entity wall = named("wall", Mover{.offset = {30, 40}, .speed = 100}, Transform{{10, 10}});
  watch(wall, {"on_reached_end", "on_reached_start"});
  send("wall.toggle");
  EXPECT_TRUE(resumes_exactly(game, world, 40));
  EXPECT_EQ(at(wall), (Vec2{40, 50}));
  send("wall.start");
  send("wall.toggle");
  run(40);
  EXPECT_EQ(at(wall), (Vec2{10, 10}));
  EXPECT_THAT(notes(), ElementsAre("on_reached_end", "on_reached_start"));
}

TEST_F(Parts, AKinematicMoverCarriesACrateRoundItsPath) {
  const Entity path = world.spawn(Transform{{900, 0}}, Outline{Outline::Form::polyline, {{0, 0}, {40, 0}, {40, -40}}});
  const Entity lift = named(
      "lift", Mover{.path = path, .speed = 20, .repeat = MoverRepeat::ping_pong, .pause_seconds = 1, .moving = true},
      Body{.kinematic = true}, Collider{.size = {64, 8}});
  const Entity crate = world.spawn(Body{}, Transform{{0, -12}});
  run(4 * 60 + 30);
  EXPECT_LT(distance(at(lift), {40, -40}), 0.01F);
  EXPECT_LT(distance(at(crate), {40, -52}), 3);
  run(60 + 4 * 60);
  EXPECT_LT(distance(at(lift), {}), 0.01F);
}

TEST_F(Parts, ASpawnerKeepsToItsLimits) {
  game.content.add("rat", Prefab{export_entity(world, world.spawn(Transform{}, Named{"pest"}))});
  send("pest.destroy");
  const Entity nest = named("nest", Spawner{"rat", 0.1F, 2, 3, 10}, Transform{{50, 0}});
  watch(nest, {"on_lost", "on_all_gone"});
  EXPECT_TRUE(resumes_exactly(game, world, 30));
  ASSERT_EQ(world.get<Spawner>(nest).progress.alive.size(), 2U);
  EXPECT_LE(distance(at(find_named(world, "pest")), {50, 0}), 10);
  send("pest.destroy");
  run(30);
  send("nest.clear; spawn_prefab('missing', nest)");
  EXPECT_THAT(notes(), ElementsAre("on_lost 1", "on_lost 0", HasSubstr("error: "), "on_lost 0", "on_all_gone"));
}

TEST_F(Parts, LightsSoundsAndMusic) {
  const Entity lamp = named("lamp", Light{.intensity = 3}, Unlit{}, SoundLoop{"hum.wav"});
  named("bell", Speaker{"bell.wav"});
  named("band", Jukebox{"tune.ogg"});
  run(1);
  EXPECT_EQ(world.get<Light>(lamp).intensity, 0);
  send("lamp.toggle; lamp.set_color('#f00'); bell.play; band.play");
  EXPECT_EQ(world.get<Light>(lamp).intensity, 3);
  EXPECT_EQ(world.get<Light>(lamp).color, Color::rgb(0xff0000));
  EXPECT_FALSE(world.get<SoundLoop>(lamp).on);
  ASSERT_EQ(world.cues().size(), 1U);
  EXPECT_EQ(world.cues()[0].value.as<Sound>()->file, Name{"bell.wav"});
  EXPECT_EQ(world.get<Music>(main_level).file, Name{"tune.ogg"});
  send("lamp.turn_off; lamp.set_intensity(2); band.stop");
  EXPECT_EQ(world.get<Light>(lamp).intensity, 0);
  EXPECT_FALSE(world.find<Music>(main_level));
  send("lamp.turn_on");
  EXPECT_EQ(world.get<Light>(lamp).intensity, 2);
}

TEST_F(Parts, TheTimeOfDayCanBeReadAndSet) {
  send("set_hour(hour() + 12.5)", hero);
  EXPECT_NEAR(world.get<DayClock>().hour, 20.5, 0.01);
  send("set_hour(24)", hero);
  EXPECT_NEAR(world.get<DayClock>().hour, 0, 0.01);
}

TEST_F(Parts, TheCameraAndTheScreenAreEachPlayersOwn) {
  const Entity other = world.spawn(Player{1}, Transform{});
  named("eye", Viewpoint{.zoom = 2, .seconds = 0.5F}, Transform{{100, 500}});
  send("eye.look; fade_out(0.5, everyone = true); hold; hero.say('Oh!')", hero);
  EXPECT_TRUE(resumes_exactly(game, world, 14));
  EXPECT_EQ(world.get<CameraShot>(hero).center(), (Vec2{300, 500}));
  EXPECT_EQ(world.get<ScreenFade>(other).opacity(), 0.5F);
  EXPECT_FALSE(world.has<CameraShot>(other));
  EXPECT_EQ(world.get<SpeechBubble>(hero).text.view(), "Oh!");
  walk({1, 0}, 30);
  EXPECT_EQ(at(hero), far);
  EXPECT_EQ(world.get<CameraShot>(hero).zoom(), 2);

  send("eye.look_back; fade_in; release", hero);
  walk({1, 0}, 40);
  EXPECT_FALSE(world.has<CameraShot>(hero) || world.has<ScreenFade>(hero) || world.has<SpeechBubble>(hero));
  EXPECT_GT(at(hero).x, far.x);
}

TEST_F(Parts, WalkersFaceAndAnimate) {
  const Picture picture{"art.png", {{}, {8, 8}}};
  game.content.add(
      "hero",
      SpriteSheet{{picture},
                  {{"idle", {{0, 1}}}, {"walk_side", {{0, 1}}}, {"walk_up", {{0, 1}}}, {"bow", {{0, 0.1F}}, false}}});
  world.add(hero, Sprite{"hero"});
  walk({-1, 0}, 2);
  EXPECT_EQ(world.get<Animation>(hero).clip, Name{"walk_side"});
  EXPECT_EQ(world.get<Sprite>(hero).scale.x, -1);
  walk({0, -1}, 2);
  EXPECT_EQ(world.get<Animation>(hero).clip, Name{"walk_up"});
  send("hero.turn(right); hero.animate(bow)");
  run(3);
  EXPECT_EQ(world.get<Animation>(hero).clip, Name{"bow"});
  run(6);
  EXPECT_EQ(world.get<Animation>(hero).clip, Name{"idle"});
  EXPECT_EQ(world.get<Sprite>(hero).scale.x, 1);
}

TEST_F(Parts, VerbsAreOfferedByTheirConditions) {
  const Entity door = named("door", Door{}, Interactable{"open if $power && !Door.open, kick, Pick lock"});
  watch(door, {"on_open", "on_kick", "on_pick_lock"});
  press("action");
  put(hero, {-20, 0});
  EXPECT_EQ(world.get<VerbOffer>(hero).verbs, (List<Name>{"kick", "Pick lock"}));
  press("action");
  press("action_3");
  send("$power = true");
  EXPECT_TRUE(resumes_exactly(game, world, 2));
  press("action");
  press("action_3");
  EXPECT_THAT(notes(), ElementsAre("on_kick", "on_open", "on_pick_lock"));
}

TEST_F(Parts, AVerbThatIsNotOnOfferCannotBeUsed) {
  const Entity chest = named("chest", Interactable{"open, loot if $power", 40});
  watch(chest, {"on_open", "on_loot"});
  const auto use = [&](Name verb) {
    TickInput input;
    input.of(Player{0}).commands.push_back(Any{UseVerb{chest, verb}});
    game.step(world, input);
  };
  use("open");
  const Entity wall = world.spawn(Collider{}, Transform{{-18, 0}});
  put(hero, {-32, 0});
  use("open");
  world.destroy(wall);
  run(1);
  use("loot");
  EXPECT_THAT(notes(), IsEmpty());
  use("open");
  EXPECT_THAT(notes(), ElementsAre("on_open"));
}

}  // namespace
}  // namespace orrery::test
