#include "arena.hpp"
#include "orrery/archive/save.hpp"
#include "orrery/rpg/combat.hpp"
#include "orrery/rpg/outfits.hpp"
#include "orrery/rpg/rpg.hpp"
#include "orrery/rpg/shops.hpp"
#include "orrery/rpg/statuses.hpp"
#include "orrery/rpg/weapons.hpp"
#include "orrery/world/server_only.hpp"

namespace orrery::test {
namespace {

using RuleFiles = Arena;

TEST_F(RuleFiles, WhatOnlyTheServerDefinesIsLeftOutOnAPlayersCopy) {
  game.content.add({}, PlayersCopy{});
  start(R"(
    [shop.stall]
    between_games = true
    [shop.stall.wares]
    secret = {}
    [weapon.claw]
    styles = ["secret"]
    [race.cat]
    weapon = "claw"
  )");
  const Entity cat = monster({}, "cat"), stall = world().spawn(Transform{}, rpg::Shop{{"stall"}});
  EXPECT_THAT(rpg::wares_of(world(), stall, cat), IsEmpty());
  EXPECT_THAT(rpg::admitted(rpg::rules_of(world()), {{rpg::goods("secret", 1)}}), IsEmpty());
  EXPECT_FALSE(rpg::attack(world(), cat, {.to = {1, 0}}));
}

TEST_F(RuleFiles, EachKindOfSlipIsNamedWithItsLine) {
  const std::pair<const char*, const char*> slips[] = {
      {"\n[rase.elf]", "rules/game.toml:2: there is no kind of rule called rase; did you mean race?"},
      {"[[race]]\ntitle = 'Elf'", ":1: write each as a table with a name, such as [race.NAME]"},
      {"[race.elf]\ntitle = 'Elf'\nmultiplie = {}",
       ":3: race.elf: there is no field \"multiplie\"; did you mean multiply?"},
      {"[stat.might]\n[race.elf]\nadd = { mihgt = 1 }",
       ":3: race.elf: there is no stat \"mihgt\"; did you mean might?"},
      {"[stat.might]\n[stat.wit]\nbase = '2 * mihgt'", ":3: stat.wit: there is no stat mihgt; did you mean might?"},
      {"[trait.a]\n[race.elf]\ntraits = [\n'a',\n'ghostly']", ":5: race.elf: there is no trait \"ghostly\""},
      {"[status.wet]\n[shot.a]\non_hit = ['hurt(1)',\n'afflict(wett)']",
       ":4: shot.a: there is no status \"wett\"; did you mean wet?"},
      {"[status.wet]\n[trait.a]\nwhen = \"status(self, 'wett') > 0\"",
       ":3: trait.a: status: there is no status \"wett\""},
      {"[shot.a]\non_hit = 'hurt(1) after 2'", ":2: shot.a: \"hurt(1) after 2\": a rule's line runs at once"},
      {"[shot.a]\nprefab = 'arrow'", ":2: shot.a: "},
      {"[status.a]\nicon = 'art/none.png'", ":2: status.a: \"art/none.png\""},
      {"[shot.a]\nspeed = -3", ":2: shot.a: speed: expected a number from 0 to"},
      {"[shot.a]\nspeed = nan", ":2: shot.a: speed: expected a finite number"},
      {"[ability.a]\nmana = -5", ":2: ability.a: mana cannot be less than 0"},
      {"[weapon.a]\npasses = { a = 1.5 }\n[status.a]", ":2: weapon.a: passes.a.chance: expected a number from 0 to 1"},
      {"[status.a]\nkind = 'buff'", ":2: status.a: a buff decays, so it needs seconds"},
      {"[stat.a]\nleast = 3\nmost = 2", ":2: stat.a: least is more than most"},
      {"[stat.a]\nbase = \"'many'\"", ":2: stat.a: \"'many'\" gives text, where a number is wanted"},
      {"[stat.health]", ":1: stat.health: health already means something in formulas; the stat is max_health"},
      {"[area.a]\nsolid = true", ":2: area.a: it would be over at once"},
      {"[faction.a]\nfoes = 'players'\nfriends = 'players'", ":2: faction.a: players is both its friend and its foe"},
      {"[trait.a]\ntraits = 'b'\n[trait.b]\ntraits = 'a'", ":2: trait.a: it goes round in a circle: a -> b -> a"},
      {"[race.a]\nextends = 'b'\n[race.b]\nextends = 'a'",
       ":2: race.a: extends: it goes round in a circle: a -> b -> a"},
      {"[race.a]\nextends = 'c'", ":2: race.a: extends: there is no race \"c\""},
      {"[stat.might]\n[stat.armour]\nbase = 'might'\n[trait.strong]\nadd = { might = 'armour' }",
       ":5: trait.strong: the stat might cannot be worked out, as it goes round in a circle: might -> armour -> might"},
      {"[stat.a]\nbase = \"stat(self, 'b')\"\n[stat.b]\nbase = 'a'", ":2: stat.a: the stat a cannot be worked out"},
      {"[race.a]\nresists = { physical = 25 }", ":2: race.a: it resists \"physical\" by more than 1"},
      {"[shot.a]\non_hit = 'wait(5); hurt(3)'", ":2: shot.a: \"wait(5)\": a rule's line runs at once"},
      {"[trait.a]\nwhen = 'pace > 1'\nadd = { pace = 1 }", ":2: trait.a: the stat pace cannot be worked out"},
  };
  for (const auto& [rules, message] : slips) EXPECT_THAT(refusal(rules), HasSubstr(message)) << rules;
}

TEST_F(RuleFiles, AllErrorsComeInOneGo) {
  write("rules/more/beasts.toml", "[race.rat]\nweapon = 'teeth'\n");
  EXPECT_THAT(refusal("[race.rat]\n[class.mage]\nspells = 'zap'"),
              AllOf(HasSubstr("rules/more/beasts.toml:1: race.rat is defined twice; the other is at rules/game.toml:1"),
                    HasSubstr("rules/game.toml:3: class.mage: there is no ability \"zap\"")));
}

TEST_F(RuleFiles, PrefabsTreesAndDialogueAreHeldToThem) {
  write("rules/game.toml", "[race.rat]\n[status.wet]");
  EXPECT_THAT(errors_in("prefabs/a.toml", "Transform = {}\nActor = { race = 'ratt' }"),
              HasSubstr("a.toml:2: Actor: there is no race \"ratt\"; did you mean rat?"));
  EXPECT_THAT(errors_in("prefabs/b.toml", "Actor = true\non_hurt = 'afflict(wett)'"), HasSubstr("did you mean wet?"));
  EXPECT_THAT(
      errors_in("t.xml",
                "<root BTCPP_format=\"4\"><BehaviorTree ID=\"T\">\n<cast ability=\"zap\"/></BehaviorTree></root>"),
      AllOf(HasSubstr("t.xml:2"), HasSubstr("there is no ability \"zap\"")));
  EXPECT_EQ(errors_in("prefabs/c.toml", "Actor = { race = 'rat', stats = { max_health = 4 }, level = 3 }"), "");
}

TEST_F(RuleFiles, ADefinitionStartsFromWhatItExtendsOrFromTheStockOne) {
  start(
      "[stat.pace]\nbase = 2\n[race.rat]\nstats = { max_health = 5 }\nadd = { pace = 500 }\n[race.king]\nextends = "
      "'rat'\nstats = { max_health = 50 }");
  const Entity king = monster({}, "king");
  EXPECT_EQ(health(king), 50);
  EXPECT_EQ(rpg::stat(world(), king, "pace"), 100);
  EXPECT_EQ(rpg::stat(world(), monster({}), "pace"), 2);
}

TEST_F(RuleFiles, ScriptsThatSetEachOtherOffAreStoppedAndNamed) {
  start("[race.thorny]\nstats = { max_health = 1e6 }\non_hurt = ['activator.hurt(1)', 'activator.hurt(1)']");
  const Entity a = monster({}, "thorny"), b = monster({40, 0}, "thorny");
  rpg::hurt(world(), a, 1, {}, b);
  EXPECT_THAT(take_errors(), HasSubstr("the rule \"activator.hurt(1)\" leads back to itself without end"));
  EXPECT_LT(lost(a) + lost(b), 200);
}

TEST_F(RuleFiles, ASaveOutlivesItsDefinitions) {
  start(
      "[race.rat]\nweapon = 'teeth'\n[weapon.teeth]\n[status.wet]\nseconds = 1\non_pulse = "
      "'hurt(1)'\n[shot.a]\n[area.a]\nseconds = 1");
  const Entity rat = monster({}, "rat");
  order(rat, "afflict(wet); shoot(a); area(a); strike");
  write("rules/game.toml", "");
  Game later{"test"};
  later.add(rpg::all);
  use_folder(later, folder);
  const Bytes bytes = *save_world(world());
  World loaded = Save::view(bytes)->load(later)->world;
  run_ticks(later, loaded, 70, [](std::uint64_t) { return TickInput{}; });
  EXPECT_TRUE(rpg::is_alive(loaded, rat));
  EXPECT_THAT(loaded.get<rpg::Statuses>(rat).active, IsEmpty());
}

TEST(Features, EachWorksAloneAndFromCode) {
  Game game{"clubs"};
  game.add(rpg::weapons);
  rpg::define(game, "club", rpg::WeaponRule{.deals = {.damage = {"3 + level"}}});
  rpg::define(game, "troll", rpg::RaceRule{.gives = {.weapon = {"club"}}});
  World world = game.start();
  world.keep_awake(main_level);
  const Entity troll = world.spawn(rpg::Actor{.race = {"troll"}}),
               crate = world.spawn(rpg::Actor{}, Collider{}, Transform{{16, 0}});
  run_ticks(game, world, 1);
  ASSERT_TRUE(rpg::attack(world, troll, {.to = {1, 0}}));
  run_ticks(game, world, 10);
  EXPECT_EQ(world.get<rpg::Health>(crate).points, 6);
  EXPECT_FALSE(game.actions.find("cast"));
}

}  // namespace
}  // namespace orrery::test
