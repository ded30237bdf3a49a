// Players and monsters fight with weapons, spells and statuses, among a wall, a pit and a pond.

#include "../scene.hpp"
#include "orrery/logic/actor.hpp"
#include "orrery/physics/collider.hpp"
#include "orrery/rpg/abilities.hpp"
#include "orrery/rpg/aiming.hpp"
#include "orrery/rpg/areas.hpp"
#include "orrery/rpg/death.hpp"
#include "orrery/rpg/ground.hpp"
#include "orrery/rpg/shots.hpp"
#include "orrery/rpg/statuses.hpp"
#include "orrery/scene/motion.hpp"

namespace orrery::scenes::skirmish {

using namespace rpg;
using Flight = ShotRule::Flight;

void define_spells(Game& game) {
  const Impact scorch{.damage = {"dice(3) + level"}, .knock = 6, .passes = {{{"burning"}, 0.5F}}};
  define(game, "seeker", ShotRule{.flight = Flight::homing, .on_end = {{"area(cloud)"}}, .deals = scorch});
  define(game, "moon", ShotRule{.flight = Flight::orbiting, .hits = 9, .reach = 24, .deals = scorch});
  define(game, "chain", ShotRule{.flight = Flight::jumping, .hits = 4, .deals = scorch});
  define(game, "cloud", AreaRule{.seconds = 1, .pulse_seconds = 0.3F, .deals = {.damage = {"0.7"}}});
  define(game, "trample",
         AreaRule{.radius = 9, .seconds = 0.4F, .follows = true, .knocks_aside = true, .deals = scorch});
  define(
      game, "waves",
      AbilityRule{.cooldown_seconds = 2, .aim = Targeting::direction, .on_cast = {{"shoot(seeker, aim, 3, 70, 2)"}}});
  define(game, "moons", AbilityRule{.cooldown_seconds = 3, .on_cast = {{"shoot(moon, count = 3, spread = 360)"}}});
  define(game, "bolt",
         AbilityRule{.cooldown_seconds = 1, .aim = Targeting::foe, .on_cast = {{"shoot(chain, target)"}}});
  define(game, "charge",
         AbilityRule{.cooldown_seconds = 1, .aim = Targeting::point, .on_cast = {{"area(trample, aim); dash(aim)"}}});
}

void define_fighters(Game& game) {
  define(game, "burning",
         StatusRule{.seconds = 1.5F,
                    .pulse_seconds = 0.4F,
                    .spread_radius = 12,
                    .spread_chance = 0.3F,
                    .on_pulse = {{"hurt(1.1)"}}});
  define(game, "rage",
         StatusRule{.form = StatusRule::Form::buff, .seconds = 2, .gives = {.multiply = {{{"pace"}, {"1.15"}}}}});
  define(game, "club", WeaponRule{.deals = {.damage = {"dice(4)"}, .knock = 10}});
  define(game, "fighter",
         RaceRule{.gives = {.stats = {{{"max_health"}, {"20 + 3 * level"}}, {{"bounty"}, {"60"}}},
                            .multiply = {{{"damage_dealt"}, {"2 - health_share"}}},
                            .spells = {{{"waves"}}, {{"moons"}}, {{"bolt"}}, {{"charge"}}},
                            .weapon = {"club"},
                            .on_hit = {{"activator.afflict(rage)"}}}});
}

void build(World& world) {
  world.edit<Wrap>(main_level).area = {{-120, -120}, {120, 120}};
  world.spawn(Collider{.size = {8, 60}}, Transform{{30, -40}});
  world.spawn(Zone{{{-70, 20}, {-40, 60}}}, GroundPatch{{"pit"}});
  world.spawn(Zone{{{40, 30}, {90, 60}}}, GroundPatch{{"water"}});
  for (int i = 0; i < 8; ++i) {
    world.spawn(Actor{.race = {"fighter"}, .faction = {"monsters"}}, Collider{.radius = 4}, Displacement{},
                Afterlife{Afterlife::Fate::respawns}, Transform{{static_cast<float>(20 * i - 70), -85}});
  }
}

void hunt(World& world, Query<Entity, With<Fighter>, Without<Player>, Without<Dead>> monsters) {
  for (const auto [monster] : monsters) {
    const Entity foe = nearest_foe(world, monster, 100);
    if (!foe) continue;
    const Aim aim = aim_at(world, monster, {foe}, 0);
    world.edit<Displacement>(monster).push(normalized(aim.to - aim.from) * 0.7F);
    if (distance(aim.from, aim.to) < 20) attack(world, monster, aim);
    if (world.random().chance(0.004F)) cast(world, monster, "waves", aim);
  }
}

void rules(Game& game) {
  for (const Game::Feature feature : {weapons, abilities, ground, experience, define_spells, define_fighters})
    game.add(feature);
  game.on_start(build);
  game.on_join([](World& world, Player player) {
    world.spawn(player, Actor{.race = {"fighter"}}, parts::Walker{}, Collider{.radius = 4});
  });
  game.system(Phase::control, hunt);
  game.on<LogicError>([](World&, const LogicError& event) { fail(to_string(event.error)); });
}

const Added added{{.name = "skirmish", .rules = rules}};

}  // namespace orrery::scenes::skirmish
