// The game itself, with no server and no window.

#include "orrery/logic/actor.hpp"
#include "orrery/logic/dialogue.hpp"
#include "orrery/logic/interaction.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/rpg/abilities.hpp"
#include "orrery/rpg/inventory.hpp"
#include "orrery/rpg/origins.hpp"
#include "orrery/rpg/quests.hpp"
#include "orrery/rpg/swarms.hpp"
#include "orrery/rpg/visits.hpp"
#include "orrery/scene/named.hpp"
#include "orrery/scene/placed_map.hpp"
#include "orrery/scene/prefab.hpp"
#include "orrery/world/persistence.hpp"
#include "realm.hpp"

namespace orrery::test {
namespace {

using namespace rpg;

struct RealmRules : testing::Test, ProjectGame {
  RealmRules() {
    TickInput input;
    input.of({}).join = true;
    game.step(world, input);
    hero = body_of(world, {});
  }

  void arrive(const Any& choices, bool is_new = true) { world.fire(CharacterArrived{hero, is_new, choices}); }
  void run(float seconds) {
    for (std::uint64_t tick = 0; tick < world.ticks(seconds); ++tick) game.step(world);
  }
  Vec2 at(Entity entity) const { return world.get<Transform>(entity).position; }

  /// Holds the stick towards the nearest monster and the button down, and casts whatever is ready.
  void fight(std::uint64_t tick) {
    Entity foe;
    for (const auto [other] : world.query<Entity, With<Actor>, Without<Dead>>().in(world.level_of(hero))) {
      if (stance_between(world, hero, other) != Stance::foe) continue;
      if (!foe || distance(at(other), at(hero)) < distance(at(foe), at(hero))) foe = other;
    }
    TickInput input;
    InputFrame& frame = input.of({}).frame;
    const Vec2 way = foe ? at(foe) - at(hero) : Vec2{1, 0};
    frame.set_axis(game.controls.axis_slot("move"), way / math::max(length(way), 1.0F));
    frame.set_button(game.controls.button_slot("attack"), length(way) < 40 && tick % 20 < 12);
    frame.set_button(game.controls.button_slot("ability_1"), length(way) < 40 && tick % 20 == 17);
    game.step(world, input);
  }

  World world = game.start();
  Entity hero;
};

TEST_F(RealmRules, ANewCharacterHasWhatWasChosen) {
  arrive(Any{Origin{{"shade"}, {"mage"}}});
  EXPECT_EQ(world.tick_rate(), 20U);
  EXPECT_EQ(world.get<Sprite>(hero).sheet, Name{"art/hero3.toml"});
  EXPECT_TRUE(can(world, hero, Act::fly));
  EXPECT_EQ(world.get<Caster>(hero).bar[0].name, Name{"ember"});
  EXPECT_FALSE(world.get<Caster>(hero).bar[1]);
  EXPECT_FLOAT_EQ(world.get<Health>(hero).points, 0.8F * 26);
  EXPECT_FLOAT_EQ(world.get<Mana>(hero).points, 1.4F * 21);
}

TEST_F(RealmRules, WhatIsNotPlayableOrNotNewIsPassedOver) {
  const auto is = [this](Name race, Name class_name) {
    return world.get<Actor>(hero).race.name == race && world.get<Actor>(hero).class_name.name == class_name;
  };
  arrive(Any{Origin{{"widow"}, {"no such"}}});
  arrive(Any{Transform{}});
  arrive({});
  arrive(Any{Origin{{"shade"}, {"mage"}}}, false);
  EXPECT_TRUE(is("villager", "knight"));
  arrive(Any{Origin{{"slime"}, {"warden"}}});
  EXPECT_TRUE(is("villager", "warden"));
}

struct RealmClass : RealmRules, testing::WithParamInterface<const char*> {};

TEST_P(RealmClass, ThinsOutTheSlimesAndIsPaid) {
  arrive(Any{Origin{{"woodling"}, {GetParam()}}});
  run(0.5F);
  ASSERT_TRUE(advance_quest(world, "welcome", {}));
  teleport(world, hero, main_level, at(find_named(world, "to_wilds")) - Vec2{20, 0});
  const auto is_at = [this](Name step) { return quest_state(world, "welcome", {})->step == step; };
  for (std::uint64_t tick = 0; tick < world.ticks(1); ++tick) fight(tick);
  ASSERT_TRUE(is_at("slimes"));
  for (std::uint64_t tick = 0; tick < world.ticks(180) && is_at("slimes"); ++tick) fight(tick);
  EXPECT_TRUE(is_at("report"));
  EXPECT_GT(count_of(goods_of(world, hero), coins), 25);
  EXPECT_THAT(game.content.take_reports(), testing::IsEmpty());
}

TEST_P(RealmClass, CastsEachOfItsSpells) {
  arrive(Any{Origin{{"emberkin"}, {GetParam()}}});
  world.edit<Actor>(hero).level = 5;
  const Level wilds = load_level(world, "maps/wilds.tmx");
  teleport(world, hero, wilds, {400, 510});
  const List<Ref<kind::ability>> spells = Sheet{world, hero}.spells();
  EXPECT_GE(spells.size(), 3U);
  for (const Ref<kind::ability> spell : spells) {
    take_origin(world, hero, {});
    spawn_prefab(world, "server/slime", {at(hero) + Vec2{24, 0}}, wilds);
    TickInput input;
    input.of({}).commands.push_back(Any{CastAbility{spell, {at(hero), at(hero) + Vec2{24, 0}, {}}}});
    game.step(world, input);
    run(0.2F);
    EXPECT_GT(cooldown_seconds(world, hero, spell.name), 0) << spell.name.view();
    run(1.5F);
  }
  EXPECT_THAT(game.content.take_reports(), testing::IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Each, RealmClass, testing::Values("knight", "mage", "warden"));

TEST_F(RealmRules, ThePlainsHaveNestsForTenThousandMonsters) {
  const Level plains = load_level(world, "maps/plains.tmx");
  run(0.1F);
  std::int32_t monsters = 0;
  for (const auto [nest] : world.query<const Nest>().in(plains))
    monsters += rules_of(world).find<SwarmRule>(nest.swarms[0])->count.least;
  EXPECT_GE(monsters, 10'000);
}

TEST_F(RealmRules, AskingAgainAndAgainStartsNothingMore) {
  for (const auto& [name, away] : {std::pair{"maud", 16.0F}, {"bram", 30.0F}}) {
    const Entity villager = first_named(world, world.level_of(hero), name);
    world.edit<Transform>(hero).position = at(villager) + Vec2{0, away};
    run(0.2F);
    const parts::VerbOffer offer = world.get<parts::VerbOffer>(hero);
    ASSERT_EQ(offer.target, villager);
    const auto pester = [&] {
      TickInput input;
      input.of({}).commands.resize(3, Any{UseVerb{villager, offer.verbs[0]}});
      for (int tick = 0; tick < 20; ++tick) game.step(world, input);
      run(0.5F);
      return world.entity_count();
    };
    const std::size_t at_first = pester();
    EXPECT_EQ(pester(), at_first) << name;
    EXPECT_EQ(world.query<const RunningDialogue>().size() + world.query<const Visit>().size(), 1U) << name;
    stop_dialogue(world, dialogue_for(world, {}));
  }
}

}  // namespace
}  // namespace orrery::test
