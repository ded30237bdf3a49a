#include "arena.hpp"
#include "orrery/logic/actor.hpp"
#include "orrery/logic/navigation.hpp"
#include "orrery/logic/trees.hpp"
#include "orrery/rpg/death.hpp"
#include "orrery/rpg/looks.hpp"
#include "orrery/rpg/reach.hpp"
#include "orrery/rpg/statuses.hpp"
#include "orrery/rpg/weapons.hpp"
#include "orrery/scene/animation.hpp"

namespace orrery::test {
namespace {

using namespace rpg;
using Actors = Arena;
using Weapons = Arena;
using Afflictions = Arena;

TEST_F(Actors, AStatIsItsBasePlusWhatIsAddedTimesWhatMultiplies) {
  start(R"([stat.might]
base = "2 + level"
most = 100
[stat.carry]
base = "might / 4"
whole = true
[trait.strong]
add = { might = 3 }
[race.orc]
traits = ["strong"]
multiply = { might = 2 }
[class.brute]
traits = ["strong"]
add = { might = "level" }
multiply = { might = 1.5 })");
  const Entity orc = world().spawn(Actor{.race = {"orc"}, .class_name = {"brute"}, .level = 2});
  EXPECT_EQ(stat(world(), orc, "might"), (4 + 3 + 2) * 3);
  EXPECT_EQ(stat(world(), orc, "carry"), 6);
  order(orc, "raise(might, 6)");
  EXPECT_EQ(stat(world(), orc, "might"), (10 + 3 + 2) * 3);
  order(orc, "raise(might, 600)");
  EXPECT_EQ(stat(world(), orc, "might"), 100);
  EXPECT_THAT(fault_of([&] { stat(world(), orc, "mihgt"); }), HasSubstr("did you mean might?"));
}

TEST_F(Actors, ABerserkerDealsMoreWhenHurtAndTakesLessWhileDealingIt) {
  start(R"([race.berserk]
multiply = { damage_dealt = "2 - health_share" }
traits = ["frenzy"]
[trait.frenzy]
when = "since_hitting < 2"
multiply = { damage_taken = 0.5 })");
  const Entity wild = hero({}, "berserk"), foe = monster({40, 0});
  EXPECT_EQ(hurt(world(), wild, 50, {}, foe), 50);
  EXPECT_EQ(hurt(world(), foe, 10, {}, wild), 15);
  EXPECT_EQ(hurt(world(), wild, 10, {}, foe), 5);
  run(121);
  EXPECT_EQ(hurt(world(), wild, 10, {}, foe), 10);
}

TEST_F(Actors, DamageGoesThroughItsFormulaAndResistances) {
  start(R"toml([stat.armour]
[damage.physical]
formula = "max(1, value - armour)"
[damage.fire]
[damage.ice]
[race.golem]
stats = { armour = 4 }
resists = { fire = 1, ice = -1 })toml");
  const Entity golem = monster({}, "golem");
  EXPECT_EQ(hurt(world(), golem, 10), 6);
  EXPECT_EQ(hurt(world(), golem, 2), 1);
  EXPECT_EQ(hurt(world(), golem, 10, "fire"), 0);
  EXPECT_EQ(hurt(world(), golem, 10, "ice"), 20);
  EXPECT_EQ(hurt(world(), golem, -5), 0);
  EXPECT_EQ(heal(world(), golem, 1000), 27);
}

TEST_F(Actors, PoolsRegenerateAndKeepTheirShare) {
  start("[race.troll]\nstats = { health_regen = 4, max_mana = 10 }\n[trait.big]\nmultiply = { max_health = 2 }");
  const Entity troll = monster({}, "troll");
  hurt(world(), troll, 50);
  order(troll, "gain_trait(big)");
  EXPECT_EQ(health(troll), 100);
  order(troll, "lose_trait(big)");
  run(120);
  EXPECT_EQ(health(troll), 58);
  EXPECT_EQ(world().get<Mana>(troll).points, 10);
}

TEST_F(Actors, PuttingARingBackOnFillsNoMana) {
  start("[trait.ringed]\nadd = { max_mana = 50 }");
  const Entity one = hero();
  order(one, "gain_trait(ringed); restore_mana(10); lose_trait(ringed); gain_trait(ringed)");
  EXPECT_LE(world().get<Mana>(one).points, 10);
}

TEST_F(Actors, OneThatDestroysItselfAsItDiesStillPaysItsBounty) {
  start("[race.keg]\nstats = { bounty = 7 }\non_death = 'destroy'");
  const Entity one = hero();
  kill(world(), monster({}, "keg"), one);
  EXPECT_EQ(world().get<Actor>(one).experience, 7);
}

TEST_F(Actors, OneWhomACutsceneHoldsIsLeftAlone) {
  start("");
  const Entity one = hero(), rat = monster({9, 0});
  order(one, "hold", one);
  EXPECT_FALSE(nearest_foe(world(), rat, 50));
  EXPECT_EQ(hurt(world(), one, 5, {}, rat), 0);
  order(one, "release", one);
  EXPECT_EQ(hurt(world(), one, 5, {}, rat), 5);
}

TEST_F(Actors, FactionsSayWhoIsStruck) {
  start("[faction.village]\nfriends = 'players'\n[faction.deer]\n[faction.mad]\nfoes = 'mad'", 2);
  const Entity one = hero(), two = hero({}, {}, 1), crate = actor({}, {}), deer = actor({}, "deer");
  EXPECT_EQ(stance_between(world(), one, two), Stance::ally);
  EXPECT_EQ(stance_between(world(), one, actor({}, "village")), Stance::ally);
  EXPECT_EQ(stance_between(world(), monster({}), one), Stance::foe);
  EXPECT_EQ(stance_between(world(), actor({}, "mad"), actor({}, "mad")), Stance::foe);
  EXPECT_FALSE(is_among(world(), one, deer, Sides::foes));
  EXPECT_TRUE(is_among(world(), one, crate, Sides::foes));
  EXPECT_TRUE(is_among(world(), crate, deer, Sides::foes));
}

TEST_F(Actors, AKillEarnsLevelsAndTheirSpellsForThePartyNearby) {
  start(
      "[ability.zap]\n[ability.storm]\n[race.mage]\nspells = { zap = 1, storm = 3 }\nadd = { max_health = '10 * level' "
      "}\n[race.rat]\nstats = { bounty = 350 }",
      3);
  const Entity killer = hero({}, "mage"), near = hero({100, 0}, {}, 1), far = hero({900, 0}, {}, 2);
  EXPECT_EQ(Sheet(world(), killer).spells().size(), 1);
  hurt(world(), killer, 50);
  kill(world(), monster({20, 0}, "rat"), killer);
  EXPECT_EQ(world().get<Actor>(killer).level, 3);
  EXPECT_EQ(world().get<Actor>(killer).experience, 50);
  EXPECT_EQ(health(killer), 130);
  EXPECT_EQ(Sheet(world(), killer).spells().size(), 2);
  EXPECT_EQ(world().get<Actor>(near).level, 3);
  EXPECT_EQ(world().get<Actor>(far).level, 1);
  gain_experience(world(), killer, 1e300);
  EXPECT_EQ(world().get<Actor>(killer).level, 99);
}

TEST_F(Actors, TheDeadRunTheirScriptsOnceAndVanish) {
  start(
      "[area.blast]\ndamage = 30\n[race.bomb]\non_death = 'area(blast)'\n[race.vampire]\non_kill = "
      "'activator.heal(5)'");
  const Entity vampire = hero({}, "vampire"), bomb = monster({12, 0}, "bomb");
  hurt(world(), vampire, 10);
  hurt(world(), bomb, 500, {}, vampire);
  EXPECT_FALSE(kill(world(), bomb));
  EXPECT_TRUE(resumes_exactly(game, world(), 30));
  EXPECT_EQ(lost(vampire), 35);
  EXPECT_FALSE(world().alive(bomb));
}

TEST_F(Actors, APlayerRespawnsAtTheirMarkInAnotherLevel) {
  start("");
  const Entity player = hero({5, 5});
  order(player, "set_mark(point(70, 80))");
  teleport(world(), player, world().add_level("cave"), {});
  world().edit<rpg::Health>(player).points = 0;
  run(100, walking({1, 0}));
  EXPECT_TRUE(world().has<Dead>(player));
  EXPECT_LE(at(player).x, 1);
  EXPECT_TRUE(resumes_exactly(game, world(), 90));
  EXPECT_EQ(health(player), 100);
  EXPECT_EQ(at(player), (Vec2{70, 80}));
  EXPECT_EQ(world().level_of(player), main_level);
  run(30, walking({1, 0}));
  order(player, "recall");
  EXPECT_EQ(at(player), (Vec2{70, 80}));
}

TEST_F(Actors, ResurrectionRaisesOneWhereItLies) {
  start("");
  const Entity zombie = monster({9, 9});
  world().add(zombie, Afterlife{Afterlife::Fate::stays});
  world().add<parts::Brain>(zombie);
  kill(world(), zombie);
  run(300);
  EXPECT_FALSE(world().get<parts::Brain>(zombie).enabled);
  EXPECT_EQ(heal(world(), zombie, 10), 0);
  order(zombie, "resurrect(0.25)");
  EXPECT_EQ(health(zombie), 25);
  EXPECT_TRUE(world().get<parts::Brain>(zombie).enabled);
}

constexpr const char* armoury = R"([weapon.sword]
damage = 10
styles = ["slash", "thrust"]
[style.slash]
windup_seconds = 0.2
recover_seconds = 0.3
[style.thrust]
range = 30
arc_degrees = 20
most_targets = 1
power = 2
multiply = { damage_taken = 2 }
[weapon.bow]
damage = 7
styles = "loose"
animations = "bow"
passes = "stunned"
[style.loose]
shot = "arrow"
[shot.arrow]
[status.stunned]
seconds = 1
cannot = ["move", "attack", "cast"]
[race.knight]
weapon = "sword"
[race.archer]
weapon = "bow"
)";

TEST_F(Weapons, ABlowFallsAfterItsWindupOnFoesInItsArc) {
  start(armoury);
  hero({}, "knight");
  const Entity ahead = monster({16, 0}), aside = monster({12, 10}), behind = monster({-16, 0}), far = monster({24, 0});
  const Entity ally = actor({10, 0}, "players");
  run(11, holding("attack"));
  EXPECT_EQ(lost(ahead), 0);
  EXPECT_TRUE(resumes_exactly(game, world(), 1, holding("attack")));
  EXPECT_THAT((std::array{lost(ahead), lost(aside), lost(behind), lost(far), lost(ally)}),
              ElementsAre(10, 10, 0, 0, 0));
  run(29, holding("attack"));
  EXPECT_EQ(lost(ahead), 10);
  run(1, holding("attack"));
  EXPECT_EQ(lost(ahead), 20);
}

TEST_F(Weapons, AWallSheltersAndAStunTakesTheBlowBack) {
  start(armoury);
  const Entity knight = hero({}, "knight"), foe = monster({18, 0}), screen = wall({9, 0}, {2, 40});
  run(30, holding("attack"));
  world().destroy(screen);
  run(3, holding("attack"));
  order(knight, "afflict(stunned)");
  run(50, holding("attack"));
  EXPECT_EQ(lost(foe), 0);
}

TEST_F(Weapons, OneThatIsAWallItselfStrikesAndShoots) {
  start(armoury);
  const Entity foe = hero({14, 0});
  for (const char* race : {"knight", "archer"}) {
    const Entity statue = world().spawn(Actor{.race = {race}}, Collider{});
    order(statue, "strike(activator)", foe);
    run(30);
    world().destroy(statue);
  }
  EXPECT_EQ(lost(foe), 17);
}

TEST_F(Weapons, AStyleIsChosenFromTheWeaponsOwn) {
  start(armoury);
  const Entity knight = hero({}, "knight"), first = monster({20, 0}), second = monster({30, 0});
  command(ChooseStyle{{"loose"}});
  EXPECT_EQ(world().get<Fighter>(knight).style.name, "slash");
  command(ChooseStyle{{"thrust"}});
  run(10, holding("attack"));
  EXPECT_EQ(lost(first), 20);
  EXPECT_EQ(lost(second), 0);
  EXPECT_EQ(hurt(world(), knight, 1), 2);
}

TEST_F(Weapons, AnArrowCarriesTheWeaponsDamageAndStatusAndItsClipsPlay) {
  write(
      "hero.toml",
      "image = 'tiles.png'\ngrid = { size = [16, 16] }\n[clips]\nidle = { frames = [0] }\nbow_idle = { frames = [1] }\n"
      "attack = { frames = [2], loop = false }\nbow_attack_side = { frames = [3], loop = false }");
  start(armoury);
  const Entity archer = hero({}, "archer"), foe = monster({-100, 0});
  world().add(archer, Sprite{"hero.toml"});
  run(1);
  EXPECT_EQ(world().get<Animation>(archer).clip, "bow_idle");
  run(1, holding("attack", {}, {-1, 0}));
  EXPECT_EQ(world().get<Animation>(archer).clip, "bow_attack_side");
  EXPECT_LT(world().get<Sprite>(archer).scale.x, 0);
  EXPECT_TRUE(resumes_exactly(game, world(), 50));
  EXPECT_EQ(lost(foe), 7);
  EXPECT_EQ(strength_of(world(), foe, "stunned"), 1);
}

TEST_F(Actors, AmongManyWhoLookAllWithAFoeInRangeFindIt) {
  write("lookout.xml", R"(<root BTCPP_format="4"><BehaviorTree ID="Lookout"><Sequence>
  <find_foe range="90" found="{foe}"/><hurt amount="1"/>
</Sequence></BehaviorTree></root>)");
  start("");
  hero({345, 405});
  List<Entity> all;
  for (int i = 0; i < 625; ++i) {
    all.push_back(monster(20 * Vec2{static_cast<float>(i % 25), static_cast<float>(i - i % 25) / 25}));
    world().add(all.back(), parts::Brain{"lookout.xml"});
  }
  EXPECT_TRUE(resumes_exactly(game, world(), 12));
  std::size_t finders = 0;
  for (const Entity each : all) {
    EXPECT_EQ(lost(each) > 0, static_cast<bool>(nearest_foe(world(), each, 90)));
    finders += lost(each) > 0 ? 1 : 0;
  }
  EXPECT_GT(finders, 50U);
}

TEST_F(Weapons, TheTreeInTheManualHuntsAndKills) {
  write("brute.xml", R"(<root BTCPP_format="4"><BehaviorTree ID="Brute"><ReactiveFallback>
  <ReactiveSequence>
    <find_foe range="90" found="{foe}"/>
    <ReactiveFallback><strike at="{foe}"/><follow target="{foe}" within="8"/></ReactiveFallback>
  </ReactiveSequence>
  <wander/>
</ReactiveFallback></BehaviorTree></root>)");
  start(armoury);
  const Entity prey = hero({70, 0}), brute = monster({}, "knight");
  world().add<Navigator>(brute);
  world().add(brute, parts::Brain{"brute.xml"});
  EXPECT_TRUE(resumes_exactly(game, world(), 100));
  EXPECT_GT(lost(prey), 0);
  run(320);
  EXPECT_TRUE(world().has<Dead>(prey));
}

constexpr const char* ailments = R"toml([stat.might]
[damage.fire]
[trait.flammable]
[race.straw]
traits = "flammable"
[race.imp]
traits = "flammable"
immune = "burning"
[status.burning]
harmful = true
group = "temperature"
seconds = 2
pulse_seconds = 0.5
on_pulse = "hurt(value, fire)"
spread_radius = 14
spreads_to = "has_trait(self, 'flammable')"
look = { burning = 1, tint = "#ff8080" }
[status.frozen]
harmful = true
group = "temperature"
seconds = 1
cannot = ["move"]
[status.asleep]
ends_when_hurt = true
on_end = "heal(1)"
[status.flame_blade]
passes = { burning = { strength = 3 } }
[status.rage]
kind = "buff"
seconds = 1
most = 3
add = { might = 2 }
[weapon.stick]
[race.kid]
weapon = "stick"
)toml";

TEST_F(Afflictions, AnEnchantmentIsConstantUntilItTimesOutOrIsReplacedOrDispelled) {
  start(ailments);
  const Entity one = hero();
  order(one, "afflict(burning, 2)");
  run(119);
  EXPECT_EQ(strength_of(world(), one, "burning"), 2);
  run(1);
  EXPECT_EQ(strength_of(world(), one, "burning"), 0);
  EXPECT_EQ(lost(one), 8);

  order(one, "afflict(burning, 5); afflict(burning, 1)");
  EXPECT_EQ(strength_of(world(), one, "burning"), 1);
  order(one, "afflict(frozen); afflict(asleep)");
  EXPECT_EQ(strength_of(world(), one, "burning"), 0);
  run(10, walking({1, 0}));
  EXPECT_EQ(at(one), Vec2{});
  order(one, "dispel");
  run(10, walking({1, 0}));
  EXPECT_GT(at(one).x, 9);
  EXPECT_EQ(strength_of(world(), one, "asleep"), 1);
  hurt(world(), one, 2);
  EXPECT_EQ(lost(one), 9);
  EXPECT_THAT(world().get<Statuses>(one).active, IsEmpty());
}

TEST_F(Afflictions, ABuffStacksToItsLimitAndDecaysToNothing) {
  start(ailments);
  const Entity one = hero();
  order(one, "afflict(rage); afflict(rage)");
  EXPECT_EQ(stat(world(), one, "might"), 4);
  EXPECT_TRUE(resumes_exactly(game, world(), 30));
  EXPECT_EQ(stat(world(), one, "might"), 3);
  order(one, "afflict(rage, 50)");
  EXPECT_EQ(stat(world(), one, "might"), 6);
  run(180);
  EXPECT_THAT(world().get<Statuses>(one).active, IsEmpty());
}

TEST_F(Afflictions, AnEnchantedWeaponStartsAFireThatSpreadsToWhatBurns) {
  start(ailments);
  const Entity kid = hero({}, "kid"), first = actor({16, 0}, {}, "straw"), second = actor({30, 0}, {}, "straw");
  const Entity third = actor({44, 0}, {}, "straw"), stone = actor({30, 12}, {}), imp = actor({30, -12}, {}, "imp");
  order(kid, "afflict(flame_blade)");
  run(1, holding("attack"));
  EXPECT_TRUE(resumes_exactly(game, world(), 70));
  for (const Entity straw : {first, second, third}) EXPECT_EQ(strength_of(world(), straw, "burning"), 3);
  EXPECT_EQ(lost(stone) + lost(imp) + lost(kid), 0);
  EXPECT_EQ(world().get<Bearing>(second).attacker, kid);
}

TEST_F(Afflictions, AFireBurnsOut) {
  start(ailments);
  const Entity first = actor({}, {}, "straw"), second = actor({10, 0}, {}, "straw");
  order(first, "afflict(burning)");
  run(400);
  EXPECT_THAT((std::array{lost(first), lost(second)}), ElementsAre(4, 4));
}

TEST_F(Afflictions, ShotsAndStatusesKeepTheStatsOfAMakerWhoHasVanished) {
  start(
      "[shot.slow]\nspeed = 10\nseconds = 20\ndamage = 'level'\n[status.curse]\nseconds = 8\non_pulse = 'hurt(level / "
      "10)'");
  const Entity victim = hero({80, 0}), mage = monster({});
  world().edit<Actor>(mage).level = 20;
  order(mage, "shoot(slow)");
  order(victim, "afflict(curse)", mage);
  kill(world(), mage);
  EXPECT_TRUE(resumes_exactly(game, world(), 20));
  EXPECT_FALSE(world().alive(mage));
  run(900);
  EXPECT_EQ(lost(victim), 20 + 8 * 2);
  EXPECT_EQ(count<Actor>(), 1);
}

TEST_F(Afflictions, ALookLastsAsLongAsItsStatus) {
  start(ailments);
  const Entity one = hero();
  world().add(one, Sprite{.sheet = "tiles.png", .tint = Color::rgb(0x00ff00)});
  order(one, "afflict(burning)");
  EXPECT_EQ(world().get<SpriteEffect>(one).burning, 1);
  EXPECT_EQ(world().get<Sprite>(one).tint, Color::rgb(0x008000));
  kill(world(), one);
  EXPECT_EQ(world().get<SpriteEffect>(one).burning, 0);
  EXPECT_EQ(world().get<Sprite>(one).tint, Color::rgb(0x00ff00));
}

TEST_F(Afflictions, TheyKeepTheirBearersTime) {
  start(ailments);
  const Entity one = hero();
  world().add(one, TimeScale{0.5F});
  order(one, "afflict(frozen)");
  run(119);
  EXPECT_FALSE(can(world(), one, Act::move));
  run(1);
  EXPECT_TRUE(can(world(), one, Act::move));
}

}  // namespace
}  // namespace orrery::test
