// What a client sees, and what it does not.

#include <gmock/gmock.h>

#include "orrery/core/reflect.hpp"
#include "orrery/logic/dialogue.hpp"
#include "orrery/physics/collider.hpp"
#include "orrery/scene/edit_map.hpp"
#include "orrery/scene/light.hpp"
#include "orrery/scene/markers.hpp"
#include "orrery/scene/motion.hpp"
#include "orrery/scene/sound.hpp"
#include "orrery/scene/sprite.hpp"
#include "orrery/world/persistence.hpp"
#include "replication_rig.hpp"

namespace orrery::test {
namespace {

using testing::ElementsAre;

struct Stitch {
  std::int32_t plain = 0, hidden = 0;
};
ORRERY_DESCRIBE(Stitch, plain, (hidden, seen_by(Audience::owner)));

struct Pouch {
  std::int32_t size = 0, gold = 0, curse = 0;
  float weight = 0;
  Stitch lining;
  Name art;
  Entity strap;
};
ORRERY_DESCRIBE(Pouch, (size, seen_by(Audience::everyone)), (gold, seen_by(Audience::owner)), curse,
                (weight, seen_by(Audience::everyone), precision(0.5)), (lining, seen_by(Audience::everyone)),
                (art, seen_by(Audience::everyone)), (strap, seen_by(Audience::everyone)));

struct Diary {
  Text words;
  List<std::int32_t> numbers;
};
ORRERY_DESCRIBE((Diary, seen_by(Audience::owner)), words, numbers);

struct Plot {
  std::int32_t twist = 0;
};
ORRERY_DESCRIBE(Plot, twist);

struct Haunted {};
ORRERY_DESCRIBE(Haunted);

struct Shiny {};
ORRERY_DESCRIBE((Shiny, seen_by(Audience::everyone)));

struct Crate {
  List<Any> things;
  List<Stitch> seams;
  List<Entity> marks;
  Level origin;
};
ORRERY_DESCRIBE((Crate, seen_by(Audience::everyone)), things, seams, marks, origin);

struct PointAt {
  Entity target;
};
ORRERY_DESCRIBE(PointAt, target);

struct Nudge {
  Player player;
  std::int32_t number = 0;
};
ORRERY_DESCRIBE((Nudge, seen_by(Audience::owner)), player, number);

struct Tickle {
  Entity whom;
};
ORRERY_DESCRIBE((Tickle, seen_by(Audience::owner)), whom);

struct Glint {
  Entity entity;
};
ORRERY_DESCRIBE((Glint, seen_by(Audience::everyone)), entity);

enum class Season : std::uint8_t { spring, autumn };
ORRERY_DESCRIBE((Season, seen_by(Audience::everyone)), spring, autumn);

enum class Scheme : std::uint8_t { waiting, sprung };
ORRERY_DESCRIBE(Scheme, waiting, sprung);

class Replication : public testing::Test, public Replicated {
 public:
  Replication() { line.lag = 0.03; }

  void settle(const std::function<void()>& each_tick = {}) { run_seconds(1, each_tick); }
  template <class T>
  std::size_t count_cues(std::uint32_t player) const {
    return std::ranges::count(guests[player].cues, &type_of<T>(), [](const Cue& cue) { return cue.value.type(); });
  }
};

TEST_F(Replication, AFieldGoesToItsAudienceAndNoFurther) {
  const Entity body = join();
  join({50, 0});
  world().add(body, Pouch{1, 2, 3, 4.4F, {5, 6}, "bag.png"});
  world().add(body, Diary{"dear"});
  world().add(body, Plot{7});
  world().add<Haunted>(body);
  world().add<Shiny>(body);
  settle();

  EXPECT_EQ(to_string(seen_by(0).get<Pouch>(seen(1000))), to_string(Pouch{1, 2, 0, 4.4F, {5, 6}, "bag.png"}));
  EXPECT_EQ(to_string(seen_by(1).get<Pouch>(seen(1000, 1))), to_string(Pouch{1, 0, 0, 4.5F, {5, 0}, "bag.png"}));
  EXPECT_EQ(seen_by(0).get<Diary>(seen(1000)).words.view(), "dear");
  EXPECT_FALSE(seen_by(1).has<Diary>(seen(1000, 1)));
  for (const std::uint32_t player : {0, 1}) {
    EXPECT_TRUE(seen_by(player).has<Shiny>(seen(1000, player)));
    EXPECT_FALSE(seen_by(player).has<Plot>(seen(1000, player)));
    EXPECT_FALSE(seen_by(player).has<Haunted>(seen(1000, player)));
    EXPECT_TRUE(Inputs{seen_by(player)}.of({player}).present());
    EXPECT_TRUE(is_served(seen_by(player)));
  }
}

TEST_F(Replication, AnEntityWithNothingToShowIsNotSent) {
  join();
  world().spawn(Transform{}, Plot{1});
  world().spawn(Transform{}, MapObject{.id = 3});
  world().spawn(Transform{}, Diary{"no one's"});
  world().spawn_in(Level{}, Badge{1});
  settle();
  EXPECT_EQ(seen_by().entity_count(), 1U);
}

TEST_F(Replication, AnAnyFollowsItsValuesTypeAndServersPathsAreBlank) {
  join();
  const Entity crate = place(1, {});
  const Pouch pouch{.size = 1, .gold = 2, .art = "prefabs/server/boss.toml"};
  world().add(crate, Crate{{Any{Plot{1}}, Any{pouch}, Any{Diary{"x"}}, Any{Season::autumn}}, {{3, 4}}, {}, main_level});
  world().add(crate, Pouch{.art = "observer/server.png"});
  settle();
  EXPECT_EQ(to_string(seen_by().get<Crate>(seen(1))),
            to_string(Crate{{Any{}, Any{Pouch{.size = 1}}, Any{}, Any{Season::autumn}}, {{3, 0}}, {}, main_level}));
  EXPECT_EQ(seen_by().get<Pouch>(seen(1)).art.view(), "observer/server.png");
}

TEST_F(Replication, APlayersDescendantsAreTheirsAndKeepTheirParents) {
  const Entity body = join();
  join();
  const Entity pocket = world().spawn(Diary{"pocket"}, Badge{1}), note = world().spawn(Diary{"note"});
  world().set_parent(pocket, body);
  world().set_parent(note, pocket);
  world().spawn(Player{0}, Transform{{9000, 0}}, Badge{2});
  settle();
  EXPECT_EQ(seen_by().parent_of(seen(1)), seen(1000));
  EXPECT_EQ(seen_by().get<Diary>(seen_by().children_of(seen(1))[0]).words.view(), "note");
  EXPECT_TRUE(seen(2));
  EXPECT_EQ(seen_by(1).parent_of(seen(1, 1)), seen(1000, 1));
  EXPECT_TRUE(seen_by(1).query<const Diary>().empty());
  EXPECT_FALSE(seen(2, 1));

  world().set_parent(pocket, {});
  settle();
  EXPECT_FALSE(seen_by().parent_of(seen(1)));
  EXPECT_TRUE(seen_by().query<const Diary>().empty());
}

TEST_F(Replication, WhatIsAttachedCostsNothingToMove) {
  join();
  const Entity bearer = place(1, {}), hat = place(2, {});
  world().add(bearer, Velocity{{20, 0}});
  world().add(hat, Attached{{0, -8}});
  world().set_parent(hat, bearer);
  settle();
  EXPECT_EQ(seen_by().get<Transform>(seen(2)).position, (seen_by().get<Transform>(seen(1)).position + Vec2{0, -8}));
  const std::size_t with_hat = guests[0].traffic.back().size();
  world().destroy(hat);
  settle();
  EXPECT_LE(with_hat, guests[0].traffic.back().size() + 1);
}

TEST_F(Replication, SightHasHysteresisAndWhatLeavesIsForgotten) {
  join();
  const Entity walker = place(1, {});
  for (const auto& [x, is_seen] : {std::pair{420.0F, false}, {399, true}, {440, true}, {460, false}, {420, false}}) {
    world().edit<Transform>(walker).position.x = x;
    settle();
    EXPECT_EQ(bool{seen(1)}, is_seen) << x;
    EXPECT_EQ(seen_by().entity_count(), is_seen ? 2U : 1U);
  }
}

TEST_F(Replication, LargeAndLevelWideThingsAreSeenFromAfar) {
  join();
  world().add(place(1, {3000, 0}), Collider{.size = {5400, 16}});
  world().add(place(2, {3000, 900}), Collider{.size = {5400, 16}});
  world().add(place(3, {0, 700}), Light{.radius = 500});
  world().add(place(4, {9000, 0}), Music{"tune.ogg"});
  const Entity turned = place(5, {0, 3000});
  world().add(turned, Collider{.size = {5600, 16}});
  world().edit<Transform>(turned).rotation = Rotation::from_degrees(90);
  world().add(place(6, {}, world().add_level("attic")), Music{"other.ogg"});
  settle();
  for (const std::int32_t badge : {1, 3, 4, 5}) EXPECT_TRUE(seen(badge)) << badge;
  for (const std::int32_t badge : {2, 6}) EXPECT_FALSE(seen(badge)) << badge;
}

TEST_F(Replication, SightAndGlidesCrossTheEdgesOfALevelThatWraps) {
  join({10, 10});
  world().edit<Wrap>(main_level).area = {{}, {3000, 3000}};
  world().add(place(1, {2900, 2950}), Velocity{{100, 0}});
  run_seconds(0.5F);
  run_seconds(1, [&] {
    const Vec2 at = seen_by().get<Transform>(seen(1)).position;
    EXPECT_TRUE(at.x > 2850 || at.x < 100) << at.x;
  });
}

TEST_F(Replication, AnIdIsNoneUntilItsEntityIsSeen) {
  join();
  const Entity holder = place(1, {}), far = place(2, {5000, 0});
  world().add(holder, Pouch{.strap = far});
  world().add(holder, Crate{.marks = {holder, far}});
  for (const float x : {5000.0F, 10.0F, 5000.0F, 10.0F}) {
    world().edit<Transform>(far).position.x = x;
    settle();
    EXPECT_EQ(bool{seen(2)}, x < 100);
    EXPECT_EQ(seen_by().get<Pouch>(seen(1)).strap, seen(2));
    EXPECT_THAT(seen_by().get<Crate>(seen(1)).marks, ElementsAre(seen(1), seen(2)));
  }
}

TEST_F(Replication, CommandsNameOnlyWhatThePlayerSees) {
  std::vector<Entity> targets;
  game.on_command<PointAt>([&](World&, Player, const PointAt& command) { targets.push_back(command.target); });
  const Entity far = place(1, {5000, 0}), near = place(2, {});
  join();
  settle();
  guests[0].play = [&](PlayerInput& input) { input.commands.push_back(Any{PointAt{seen(2)}}); };
  run(1);
  EXPECT_THAT(targets, ElementsAre(near));
  for (std::uint32_t index = 0; index < 20; ++index) {
    Any forged{PointAt{{index / 2, index % 2}}};
    replicator->translate({0}, forged);
    EXPECT_NE(forged.as<PointAt>()->target, far);
  }
}

TEST_F(Replication, ARevealedComponentIsSeenWhereverItIsAndOnlyMeanwhile) {
  join();
  const Entity near = place(1, {}), far = place(2, {5000, 0}), nowhere = world().spawn_in(Level{}, Diary{"lot"});
  for (const Entity each : {near, far}) {
    world().add(each, Pouch{.gold = 9});
    world().add(each, Diary{"shut"});
  }
  settle([&] {
    for (const Entity each : {near, far}) reveal<Pouch>(world(), {0}, each);
    reveal<Diary>(world(), {0}, nowhere);
  });
  EXPECT_EQ(seen_by().get<Pouch>(seen(1)).gold, 9);
  EXPECT_FALSE(seen(2)) << "only the one component";
  EXPECT_EQ(seen_by().query<const Pouch>().size(), 2U);
  EXPECT_EQ(seen_by().query<const Diary>().size(), 1U);
  EXPECT_EQ(seen_by().query<const Diary>().in(Level{}).size(), 1U);

  settle();
  EXPECT_EQ(seen_by().get<Pouch>(seen(1)).gold, 0);
  EXPECT_EQ(seen_by().entity_count(), 2U);
}

TEST_F(Replication, TheClientsMainLevelIsThePlayersWithItsSingletons) {
  const Entity body = join();
  const Level cellar = world().add_level("maps/cellar.tmx");
  world().edit<Pouch>() = {.size = 1, .gold = 2};
  world().edit<Badge>(main_level).number = 10;
  world().edit<Pouch>(cellar).size = 20;
  world().edit<Plot>().twist = 1;
  world().enter(Season::autumn);
  world().enter(Scheme::sprung);
  world().add(body, Crate{.origin = cellar});
  place(1, {});
  place(2, {}, cellar);
  settle();
  EXPECT_EQ(to_string(seen_by().get<Pouch>()), to_string(Pouch{.size = 1}));
  EXPECT_FALSE(seen_by().find<Plot>());
  EXPECT_FALSE(seen_by().find<Pouch>(main_level));
  EXPECT_EQ(seen_by().get<Badge>(main_level).number, 10);
  EXPECT_EQ(seen_by().state<Season>(), Season::autumn);
  EXPECT_EQ(seen_by().state<Scheme>(), Scheme::waiting);
  EXPECT_EQ(seen_by().get<Crate>(seen(1000)).origin, Level{});

  world().move_to(body, cellar);
  world().edit<detail::WorldClock>().tick += 1'000'000'000'000;
  settle();
  EXPECT_TRUE(guests[0].replica->has_scene());
  EXPECT_EQ(seen_by().name_of(main_level).view(), "maps/cellar.tmx");
  EXPECT_EQ(seen_by().get<Pouch>(main_level).size, 20);
  EXPECT_FALSE(seen_by().find<Badge>(main_level));
  EXPECT_EQ(seen_by().get<Crate>(seen(1000)).origin, main_level);
  EXPECT_FALSE(seen(1));
  EXPECT_EQ(seen_by().level_of(seen(2)), main_level);
  EXPECT_LT(world().tick() - seen_by().tick(), 6U);
}

TEST_F(Replication, AMapComesWithItsChangedTiles) {
  game.content.add("tiles", Tileset{.tiles = std::vector<TileInfo>(40)});
  join();
  const Entity map = make_map(world(), {.cells = {{0, 0}, {200, 200}}, .layers = {{.name = "floor"}}});
  const auto tile_at = [&](Int2 cell) { return tile_of(world(), map, "tiles", (cell.x * 7 + cell.y * 3) % 40); };
  const IntBox painted{{150, 150}, {200, 200}};
  each_cell(painted, [&](Int2 cell) { set_tile(world(), map, 0, cell, tile_at(cell)); });
  line.loss = 0.1F;
  run_seconds(4);
  set_tile(world(), map, 0, {3, 3}, tile_at({3, 3}));
  run_seconds(2);
  const MapReader reader{seen_by(), maps_in(seen_by())[0]};
  EXPECT_EQ(reader.tile(0, {3, 3}), tile_at({3, 3}));
  each_cell(painted, [&](Int2 cell) { ASSERT_EQ(reader.tile(0, cell), tile_at(cell)); });
}

TEST_F(Replication, AnOwnersCuesComeExactlyOnceAndToNoOneElse) {
  const Entity body = join(), hand = world().spawn();
  join();
  world().set_parent(hand, body);
  line = {.lag = 0.05, .jitter = 0.2, .loss = 0.3F, .duplication = 0.3F};
  std::int32_t count = 0;
  run(100, [&] {
    line.loss = count >= 30 && count < 70 ? 1 : 0.3F;
    world().cue(Nudge{{0}, count++});
    world().cue(Tickle{hand});
    world().cue(Plot{1});
  });
  run_seconds(6);
  EXPECT_EQ(count_cues<Tickle>(0), 100U);
  EXPECT_EQ(guests[0].cues.size(), 200U);
  std::int32_t next = 0;
  for (const Cue& cue : guests[0].cues) {
    if (const auto* nudge = cue.value.as<Nudge>()) {
      EXPECT_EQ(nudge->number, next++);
    }
  }
  EXPECT_TRUE(guests[1].cues.empty());
}

TEST_F(Replication, OtherCuesGoToThoseWhoAreThere) {
  join();
  join({5000, 0});
  world().move_to(join(), world().add_level("attic"));
  const Entity gem = place(1, {}), unseen = world().spawn(Transform{});
  settle();
  run(1, [&] {
    world().cue(Glint{gem});
    world().cue(Glint{unseen});
    world().cue(FloatingText{"7", {5010, 0}});
    play_sound(world(), "bell.ogg");
  });
  settle();
  for (const std::uint32_t player : {0, 1, 2}) {
    EXPECT_EQ(count_cues<Glint>(player), player == 0 ? 1U : 0U);
    EXPECT_EQ(count_cues<FloatingText>(player), player == 1 ? 1U : 0U);
    EXPECT_EQ(count_cues<Sound>(player), 1U);
  }
  EXPECT_EQ(guests[0].cues[0].value.as<Glint>()->entity, seen(1));
}

TEST(TakingTurns, EachPlayerGetsEachCueOnce) {
  Replicated rig;
  rig.most_at_full_rate = 1;
  for (int player = 0; player < 3; ++player) rig.join();
  const Entity gem = rig.place(1, {});
  rig.run_seconds(1);
  rig.run(25, [&] { rig.world().cue(Glint{gem}); });
  rig.run_seconds(1);
  for (const Replicated::Guest& guest : rig.guests) EXPECT_EQ(guest.cues.size(), 25U);
}

TEST_F(Replication, ACueIsPlayedInStepWithWhatItIsAbout) {
  join();
  const Entity gem = place(1, {});
  settle();
  run(1, [&] {
    world().cue(Glint{gem});
    world().add<Shiny>(gem);
  });
  settle([&] { EXPECT_EQ(seen_by().has<Shiny>(seen(1)), !guests[0].cues.empty()); });
  EXPECT_EQ(guests[0].cues.size(), 1U);
}

TEST_F(Replication, ADialogueShowsOnlyToItsPlayer) {
  add_dialogue(game, "talk.yarn", "title: Start\n---\nHello.\nBye.\n===\n");
  const Entity body = join();
  join();
  run(1);
  start_dialogue(world(), {.node = "Start", .activator = body});
  settle();
  const Entity shown = dialogue_for(seen_by(), {0});
  ASSERT_TRUE(shown);
  EXPECT_TRUE(seen_by(1).query<const RunningDialogue>().empty());

  const std::uint32_t prompt = seen_by().get<RunningDialogue>(shown).prompt;
  guests[0].play = [&](PlayerInput& input) { input.commands.push_back(Any{ContinueDialogue{prompt}}); };
  settle();
  EXPECT_NE(seen_by().get<RunningDialogue>(dialogue_for(seen_by(), {0})).prompt, prompt);
}

/// All that player 0 is sent in a busy scene. `secret` decides everything that they must not learn; `hint` is added to
/// one number that they may.
std::vector<Bytes> traffic_with(std::uint64_t secret, std::int32_t hint = 0) {
  Replicated rig;
  Random hidden = Random::seeded(secret), open = Random::seeded(5);
  World& world = rig.world();
  const auto number = [&] { return static_cast<std::int32_t>(hidden.below(1000)); };
  const auto far_place = [&] { return Vec2{hidden.range(460.0F, 3000.0F), hidden.range(-500.0F, 500.0F)}; };
  const auto add_far = [&] {
    const Entity entity = rig.place(number(), far_place());
    world.add(entity, Sprite{concat("far", number(), ".png")});
    return entity;
  };
  List<Entity> far;
  for (std::uint32_t count = 5 + hidden.below(20); count > 0; --count) far.push_back(add_far());
  rig.join({}, {.visit = 1});
  const Entity neighbour = rig.join({30, 0}), stranger = rig.join(far_place()), monster = rig.place(1, {-50, 0});
  const Entity above = rig.place(number(), {}, world.add_level(concat("level", number())));

  rig.run(200, [&] {
    for (const Entity near : {neighbour, monster}) {
      world.edit<Transform>(near).position.y += open.range(-2.0F, 2.0F);
      Pouch pouch = world.has<Pouch>(near) ? world.get<Pouch>(near) : Pouch{};
      if (hidden.chance(0.5F))
        pouch = {0, number(), number(), 0, {0, number()}, concat("server/", number()), hidden.pick(far)};
      pouch.size = static_cast<std::int32_t>(open.below(3)) + hint;
      world.add(near, pouch);
      world.add(near, Crate{{Any{Plot{number()}}}, {{1, number()}}, {hidden.pick(far)}, world.level_of(above)});
      hidden.chance(0.5F) ? void(world.add(near, Diary{concat(number())})) : void(world.remove<Diary>(near));
      hidden.chance(0.5F) ? void(world.add<Haunted>(near)) : void(world.remove<Haunted>(near));
    }
    if (hidden.chance(0.2F)) world.set_parent(world.spawn(Diary{concat(number())}), neighbour);
    if (hidden.chance(0.2F)) world.spawn(Transform{}, Plot{number()});
    if (hidden.chance(0.3F)) world.destroy(std::exchange(far[hidden.below(5)], add_far()));
    for (const Entity each : {hidden.pick(far), stranger}) world.edit<Transform>(each).position = far_place();
    world.edit<Badge>(above).number = number();
    world.edit<Plot>().twist = number();
    if (hidden.chance(0.5F)) {
      reveal<Pouch>(world, {1}, monster);
      world.cue(Nudge{{1}, number()});
      world.cue(Glint{hidden.pick(far)});
      world.cue(FloatingText{concat(number()), far_place()});
    }
  });
  EXPECT_TRUE(rig.seen(1001));
  return rig.guests[0].traffic;
}

TEST(ClientTraffic, HoldsNoFarEntityAndNoOtherPlayersPrivateField) {
  const std::vector<Bytes> traffic = traffic_with(1);
  ASSERT_GT(traffic.size(), 190U);
  for (const std::uint64_t secret : {2, 3, 4}) EXPECT_TRUE(traffic_with(secret) == traffic) << secret;
  EXPECT_FALSE(traffic_with(1, 1) == traffic) << "a field that is seen does show";
}

}  // namespace
}  // namespace orrery::test
