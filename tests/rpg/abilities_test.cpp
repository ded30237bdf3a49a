#include "orrery/rpg/abilities.hpp"

#include "arena.hpp"
#include "orrery/logic/actor.hpp"
#include "orrery/logic/staging.hpp"
#include "orrery/logic/trees.hpp"
#include "orrery/rpg/areas.hpp"
#include "orrery/rpg/death.hpp"
#include "orrery/rpg/ground.hpp"
#include "orrery/rpg/items.hpp"
#include "orrery/rpg/looks.hpp"
#include "orrery/rpg/moves.hpp"
#include "orrery/rpg/shots.hpp"
#include "orrery/rpg/statuses.hpp"

namespace orrery::test {
namespace {

using namespace rpg;

class Abilities : public Arena {
 public:
  /// `rules` goes on from the line `[ability.spell]`. The mage is at the origin, with 20 mana.
  void learn(std::string_view rules, std::uint32_t players = 1) {
    start(concat("[race.mage]\nspells = 'spell'\nstats = { max_mana = 20 }\n[ability.spell]\n", rules), players);
    mage = hero({}, "mage");
  }
  void cast_at(Vec2 to, Entity target = {}, Vec2 from = {}) { command(CastAbility{{"spell"}, {from, to, target}}); }
  /// Runs so many ticks, each of which is also checked after a restore, a load and a rollback.
  void go_on(int ticks, const test::Script& script = {}) { EXPECT_TRUE(resumes_exactly(game, world(), ticks, script)); }
  void dig_pit(Box area) { world().spawn(Zone{area}, GroundPatch{{"pit"}}); }
  float mana() { return world().get<Mana>(mage).points; }

  Entity mage;
};

TEST_F(Abilities, ACastTakesItsTimeAndThenItsCostAndCoolsDown) {
  learn("mana = 8\nhealth = 10\ncast_seconds = 0.5\ncooldown_seconds = 2\non_cast = 'gain_experience(1)'");
  run(1, holding("ability_1"));
  go_on(28);
  EXPECT_EQ(mana(), 20);
  go_on(1);
  EXPECT_THAT((std::array{mana(), health(mage)}), ElementsAre(12, 90));
  run(119);
  EXPECT_EQ(why_not_cast(world(), mage, "spell"), CastRefusal::cooling);
  run(1);
  cast_at({});
  run(200);
  EXPECT_EQ(world().get<Actor>(mage).experience, 2);
  EXPECT_EQ(why_not_cast(world(), mage, "spell"), CastRefusal::too_dear);
}

TEST_F(Abilities, ABrokenCastCostsNothing) {
  learn(
      "mana = 8\ncast_seconds = 0.5\ncooldown_seconds = 9\nends_when_hurt = true\n[status.mute]\nseconds = 0.1\ncannot "
      "= 'cast'");
  for (const char* interruption : {"hurt(1)", "afflict(mute)"}) {
    cast_at({});
    order(mage, interruption);
    run(60);
    EXPECT_EQ(mana(), 20);
    EXPECT_EQ(why_not_cast(world(), mage, "spell"), CastRefusal::none);
  }
}

TEST_F(Abilities, ACommandThatThePlayerIsNotEntitledToChangesNothing) {
  learn(
      "aim = 'point'\nrange = 50\nmana = 1\n[ability.secret]\n[ability.smite]\naim = 'foe'\n[ability.dear]\nmana = "
      "21\n[ability.fatal]\nhealth = 100",
      2);
  order(mage, "learn(smite); learn(dear); learn(fatal)");
  wall({20, 0});
  const Entity hidden = monster({40, 0}), ally = hero({0, 10}, {}, 1), far = monster({-300, 0});
  run(1);
  const float nan = math::sqrt(-1);
  for (const CastAbility& wrong : std::initializer_list<CastAbility>{{{"spell"}, {.to = {-51, 0}}},
                                                                     {{"spell"}, {.to = {40, 0}}},
                                                                     {{"spell"}, {.to = {nan, 0}}},
                                                                     {{"spell"}, {.to = {-3e38F, 3e38F}}},
                                                                     {{"secret"}},
                                                                     {{"nonsense"}},
                                                                     {{"dear"}},
                                                                     {{"fatal"}},
                                                                     {{"smite"}, {.target = hidden}},
                                                                     {{"smite"}, {.target = ally}},
                                                                     {{"smite"}, {.target = far}},
                                                                     {{"smite"}, {.target = {77, 3}}}}) {
    World idle = world();
    game.step(idle);
    command(wrong);
    EXPECT_TRUE(same_state(idle, world())) << wrong.ability.name.view();
    ASSERT_EQ(world().cues().size(), 1);
    EXPECT_TRUE(world().cues()[0].value.as<CastRefused>());
  }
  World idle = world();
  game.step(idle);
  command(AssignAbility{{"secret"}, 0});
  game.step(idle);
  command(AssignAbility{{"spell"}, 4});
  EXPECT_TRUE(same_state(idle, world()));
}

TEST_F(Abilities, AButtonAimsWhileItIsHeldAndCastsWhenLetGo) {
  learn("aim = 'point'\nrange = 100\non_cast = 'blink(aim)'\n[ability.other]");
  order(mage, "learn(other)");
  command(AssignAbility{{"spell"}, 1});
  EXPECT_EQ(world().get<Caster>(mage).bar[0].name, "other");
  wall({0, 44}, {64, 8});
  go_on(20, holding("ability_2", {}, {0, 1}));
  EXPECT_EQ(at(mage), Vec2{});
  EXPECT_NEAR(aim_for(world(), mage, *rules_of(world()).find<AbilityRule>("spell")).to.y, 40, 0.6);
  run(1, holding({}, {}, {0, 1}));
  EXPECT_NEAR(at(mage).y, 35, 1.1);
}

TEST_F(Abilities, WavesOfFireballs) {
  learn(
      "aim = 'direction'\non_cast = 'shoot(fireball, aim, count = 3, spread = 90, waves = 4)'\n[shot.fireball]\ndamage "
      "= '1 + level'");
  const Entity ahead = monster({0, 80}), aside = monster({60, 60}), between = monster({30, 80}),
               behind = monster({0, 100});
  cast_at({0, 5});
  EXPECT_EQ(count<Shot>(), 3);
  go_on(140);
  EXPECT_THAT((std::array{lost(ahead), lost(aside), lost(between), lost(behind)}), ElementsAre(8, 8, 0, 0));
  EXPECT_EQ(count<Shot>(), 0);
}

TEST_F(Abilities, AShotMissesNothingHoweverFastAndStopsAtWalls) {
  learn("aim = 'direction'\non_cast = 'shoot(bolt, aim)'\n[shot.bolt]\nspeed = 9000\nhits = 5\ndamage = 1");
  const Entity first = monster({20, 0}), second = monster({70, 0}), sheltered = monster({110, 0});
  wall({90, 0}, {1, 40});
  cast_at({1, 0});
  run(5);
  EXPECT_THAT((std::array{lost(first), lost(second), lost(sheltered)}), ElementsAre(1, 1, 0));
}

TEST_F(Abilities, HomingOrbitingAndJumpingShots) {
  learn(R"([shot.seeker]
flight = "homing"
reach = 200
damage = 1
[shot.moon]
flight = "orbiting"
reach = 30
speed = 188.5
seconds = 3
hits = 99
damage = 1
[shot.chain]
flight = "jumping"
hits = 3
damage = 1)");
  const Entity beside = monster({60, 70});
  order(mage, "shoot(seeker)");
  go_on(60);
  EXPECT_EQ(lost(beside), 1);

  const Entity orbited = monster({0, 30}), inside = monster({10, 0});
  order(mage, "shoot(moon)");
  go_on(190);
  EXPECT_EQ(lost(orbited), 3);
  EXPECT_EQ(lost(inside), 0);

  const std::array chain{monster({-100, 0}), monster({-100, -50}), monster({-160, -50}), monster({-230, -50})};
  order(mage, "shoot(chain, point(-100, 0))");
  go_on(150);
  EXPECT_THAT((std::array{lost(chain[0]), lost(chain[1]), lost(chain[2]), lost(chain[3])}), ElementsAre(1, 1, 1, 0));
}

TEST_F(Abilities, TeleportingToAProjectile) {
  learn("aim = 'direction'\non_cast = 'shoot(orb, aim)'\n[shot.orb]\non_end = 'activator.blink(self)'");
  dig_pit({{20, -20}, {60, 20}});
  wall({104, 0});
  cast_at({1, 0});
  go_on(45);
  EXPECT_NEAR(at(mage).x, 95, 1.1);
  order(mage, "shoot(orb, point(95, 500))");
  run(30);
  order(mage, "blink(shot_of(self, 'orb'))");
  EXPECT_NEAR(at(mage).y, 80, 0.1);
}

TEST_F(Abilities, AWallFromAToB) {
  learn(
      "aim = 'line'\non_cast = 'area(ice, aim_from, aim)'\n[area.ice]\nsolid = true\nradius = 6\nspacing = 8\nseconds "
      "= 2\ndamage = 1");
  const Entity touched = monster({39, 4});
  cast_at({30, 40}, {}, {30, -40});
  go_on(100, walking({1, 0}));
  EXPECT_LT(at(mage).x, 22);
  EXPECT_EQ(lost(touched), 1);
  run(60, walking({1, 0}));
  EXPECT_GT(at(mage).x, 50);
  EXPECT_EQ(count<Area>(), 0);
}

TEST_F(Abilities, ALineIsDrawnFromPressToRelease) {
  learn(
      "aim = 'line'\nrange = 50\non_cast = 'area(fire, aim_from, aim)'\n[area.fire]\nradius = 5\nspacing = 5\ndamage = "
      "1");
  const Entity on_it = monster({25, 25}), off_it = monster({45, 45});
  run(3, holding("ability_1", {}, {1, 0}));
  run(1, holding({}, {}, {0, 1}));
  run(2);
  EXPECT_EQ(lost(on_it), 1);
  EXPECT_EQ(lost(off_it), 0);
}

TEST_F(Abilities, APoisonCloudThatPulses) {
  learn(
      "aim = 'point'\non_cast = 'area(cloud, aim)'\n[area.cloud]\ndelay_seconds = 0.5\nseconds = 3\npulse_seconds = "
      "1\ndamage = 2\npasses = 'sick'\n[status.sick]");
  const Entity inside = monster({60, 0}), outside = monster({100, 0});
  cast_at({50, 0});
  go_on(25);
  EXPECT_EQ(lost(inside), 0);
  go_on(200);
  EXPECT_EQ(lost(inside), 6);
  EXPECT_EQ(strength_of(world(), inside, "sick"), 1);
  EXPECT_EQ(lost(outside), 0);
}

TEST_F(Abilities, APortalCarriesAlliesBothWaysAndOnceEach) {
  learn(
      "aim = 'point'\non_cast = 'area(portal, self, aim)'\n[area.portal]\nspacing = 0\nradius = 6\nseconds = "
      "9\naffects = 'allies'\non_hit = 'blink(aim)'");
  const Entity foe = monster({0, 2});
  cast_at({90, 0});
  go_on(30);
  EXPECT_EQ(at(mage), (Vec2{90, 0}));
  EXPECT_EQ(at(foe), (Vec2{0, 2}));
  run(20, walking({1, 0}));
  run(12, walking({-1, 0}));
  EXPECT_LT(at(mage).x, 1);
}

TEST_F(Abilities, ALeapOverPits) {
  learn("aim = 'point'\non_cast = 'dash(aim, status = airborne)'\n[status.airborne]\ncan = 'fly'");
  dig_pit({{20, -20}, {60, 20}});
  cast_at({80, 0});
  go_on(60);
  EXPECT_NEAR(at(mage).x, 80, 0.01);
  EXPECT_EQ(lost(mage), 0);
  cast_at({40, 0});
  go_on(60);
  EXPECT_EQ(lost(mage), 25);
  EXPECT_GT(at(mage).x, 60);
}

TEST_F(Abilities, AChargeThatKnocksOthersAside) {
  learn(
      "aim = 'direction'\non_cast = 'area(trample, aim); dash(aim)'\n[area.trample]\nfollows = true\nradius = "
      "8\nseconds = 0.4\nknock = 24\nknocks_aside = true\ndamage = 3");
  const Entity left = monster({40, -2}), right = monster({70, 2});
  cast_at({1, 0});
  go_on(60);
  EXPECT_NEAR(at(mage).x, 96, 0.01);
  EXPECT_LT(distance(at(left), {40, -26}), 0.01);
  EXPECT_LT(distance(at(right), {70, 26}), 0.01);
  EXPECT_EQ(lost(left) + lost(right), 6);
}

TEST_F(Abilities, AnAttackingRun) {
  learn(
      "aim = 'direction'\non_cast = 'area(flurry, aim); dash(aim, 120)'\n[area.flurry]\nfollows = true\nradius = "
      "16\nseconds = 0.8\npulse_seconds = 0.15\ndamage = 1");
  const Entity early = monster({30, 8}), late = monster({80, -8});
  cast_at({1, 0});
  go_on(60, walking({0, 1}));
  EXPECT_EQ(lost(early), 2);
  EXPECT_EQ(lost(late), 2);
}

TEST_F(Abilities, ChangingIntoAMonster) {
  write_image("wolf.png", {16, 16});
  learn(R"toml(on_cast = "afflict(wolf)"
[trait.hatted]
look = { wears = ["tiles.png"] }
[weapon.fangs]
damage = 9
[status.wolf]
seconds = 1
weapon = "fangs"
faction = "monsters"
stats = { pace = 2 }
look = { sheet = "wolf.png" })toml");
  world().add(mage, Sprite{"tiles.png"});
  order(mage, "gain_trait(hatted)");
  const Entity sheep = actor({14, 0}, "players");
  cast_at({});
  go_on(25, holding("attack"));
  EXPECT_EQ(world().get<Sprite>(mage).sheet, "wolf.png");
  EXPECT_THAT(world().children_of(mage), IsEmpty());
  EXPECT_EQ(lost(sheep), 9);
  go_on(60);
  EXPECT_EQ(world().get<Sprite>(mage).sheet, "tiles.png");
  EXPECT_EQ(world().children_of(mage).size(), 1);
  EXPECT_FALSE(attack(world(), mage, {}));
}

TEST_F(Abilities, TakingAnotherPlayersLikeness) {
  write_image("other.png", {16, 16});
  write_image("crown.png", {4, 4});
  learn(
      "aim = 'other'\non_cast = 'afflict(mimic, like = target)'\n[status.mimic]\nlikeness = true\n[race.queen]\nlook = "
      "{ tint = '#ff0000', wears = ['crown.png'] }",
      2);
  const Entity queen = hero({30, 0}, "queen", 1);
  world().add(mage, Sprite{"tiles.png"});
  world().add(queen, Sprite{"other.png"});
  cast_at({}, queen);
  go_on(40);
  EXPECT_EQ(world().get<Sprite>(mage).sheet, "other.png");
  EXPECT_EQ(world().get<Sprite>(mage).tint, Color::rgb(0xff0000));
  EXPECT_EQ(world().get<Sprite>(world().children_of(mage)[0]).sheet, "crown.png");
  order(queen, "afflict(mimic)", mage);
  order(mage, "dispel(mimic)");
  EXPECT_EQ(world().get<Sprite>(mage).sheet, "tiles.png");
}

TEST_F(Abilities, AGasFormThatFlies) {
  learn(
      "on_cast = 'afflict(gas)'\n[status.gas]\nseconds = 2\ncan = 'fly'\ncannot = ['attack', "
      "'be_hit']\n[shot.dart]\ndamage = 5");
  dig_pit({{20, -20}, {60, 20}});
  cast_at({});
  order(monster({-30, 0}), "shoot(dart, point(0, 0))");
  go_on(50, walking({1, 0}));
  EXPECT_EQ(world().get<Footing>(mage).gait, Gait::flying);
  go_on(100, walking({1, 0}));
  EXPECT_EQ(lost(mage), 0);
  EXPECT_GT(at(mage).x, 100);
}

TEST_F(Abilities, AScriptEndsWhereItCannotPayOrAim) {
  learn(
      "aim = 'foe'\n[item.gem]\n[item.scroll]\non_use = 'invoke(spell)'\n[item.bell]\nreusable = true\non_use = "
      "'take(coins, 10); give(gem)'");
  order(mage, "give(scroll); give(bell); use_item(bell); use_item(scroll)");
  EXPECT_EQ(count_of(goods_of(world(), mage), "gem"), 0);
  EXPECT_EQ(count_of(goods_of(world(), mage), "scroll"), 1);
  monster({30, 0});
  order(mage, "give(coins, 10); use_item(bell); use_item(scroll)");
  EXPECT_EQ(count_of(goods_of(world(), mage), "gem"), 1);
  EXPECT_EQ(count_of(goods_of(world(), mage), "scroll"), 0);
}

TEST_F(Abilities, ALeaversCompanionGoesWithAPlayerWhoStays) {
  learn("", 2);
  const Entity other = hero({9, 0}, {}, 1), dog = actor({}, {});
  order(dog, "accompany(activator)", mage);
  run(1);
  world().destroy(mage);
  run(1);
  EXPECT_EQ(world().get<Companion>(dog).leader, other);
}

TEST_F(Abilities, AFallenAllyIsResurrected) {
  learn("aim = 'fallen'\non_cast = 'target.resurrect(0.5)'", 2);
  const Entity ally = hero({30, 0}, {}, 1);
  kill(world(), ally);
  run(1, holding("ability_1"));
  run(2);
  EXPECT_EQ(health(ally), 50);
}

TEST_F(Abilities, ACompanionIsSteeredThroughWallsAndComesAlong) {
  write("prefabs/ghost.toml",
        "Actor = { race = 'ghost' }\nCollider = { radius = 4 }\nDisplacement = true\nBrain = true");
  learn("on_cast = 'steer(companion_of(self), 60, 70)'\n[race.ghost]\ncan = 'pass_walls'");
  wall({20, 0});
  order(mage, "summon(ghost); summon(ghost)");
  ASSERT_EQ(count<Companion>(), 1);
  run(1, holding("ability_1"));
  go_on(100, walking({1, 0}));
  const Entity ghost = world().get<Steering>(mage).puppet;
  EXPECT_EQ(at(mage), Vec2{});
  EXPECT_NEAR(at(ghost).x, 70, 0.01);
  EXPECT_EQ(world().get<parts::CameraShot>(mage).follows, ghost);
  run(1, holding("ability_1"));
  run(30);
  EXPECT_FALSE(world().has<Steering>(mage) || world().has<parts::CameraShot>(mage));
  EXPECT_TRUE(world().get<parts::Brain>(ghost).enabled);

  teleport(world(), mage, world().add_level("cave"), {5, 5});
  run(2);
  EXPECT_EQ(world().level_of(ghost), world().level_of(mage));
  world().destroy(mage);
  run(2);
  EXPECT_FALSE(world().alive(ghost));
}

}  // namespace
}  // namespace orrery::test
