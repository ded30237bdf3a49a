#include "orrery/rpg/combat.hpp"

#include "orrery/logic/actor.hpp"
#include "orrery/logic/trees.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/logic/wiring.hpp"
#include "orrery/rpg/death.hpp"
#include "orrery/rpg/detail/foe_chart.hpp"
#include "orrery/rpg/moves.hpp"
#include "orrery/scene/markers.hpp"
#include "orrery/scene/shading.hpp"
#include "orrery/scene/sound.hpp"

namespace orrery::rpg {
namespace {

struct Harm {
  float amount = 1;
  Ref<kind::damage> type;
};
ORRERY_DESCRIBE(Harm, (amount, range(0, 1e9)), type);

struct Relief {
  float amount = 1e9;
};
ORRERY_DESCRIBE(Relief, (amount, range(0, 1e9)));

struct FindingFoe {
  float range = 96;
  float cone_degrees = 360;
  Out<Entity> found;
};
ORRERY_DESCRIBE(FindingFoe, (range, range(1, 4096)), (cone_degrees, range(0, 360)), found);

void show_number(World& world, Entity actor, std::string_view sign, float amount, Color color) {
  if (color.a == 0 || amount < 0.5F) return;
  world.cue(FloatingText{concat(sign, math::to_int(amount + 0.5F)), world.get<Transform>(actor).position - Vec2{0, 16},
                         color, 8, 0.7F, world.level_of(actor)},
            actor.index);
}

float damage_to(World& world, const Sheet& victim, float amount, Ref<kind::damage> type, Entity attacker) {
  static const Name dealt = "damage_dealt", taken = "damage_taken";
  const Entity target = victim.entity();
  if (attacker != target && world.has<Actor>(attacker)) amount = math::min(amount * stat(world, attacker, dealt), 1e9F);
  if (const auto* rule = victim.rules().find<DamageRule>(type))
    amount =
        roll(world, rule->formula, {.self = target, .activator = attacker, .owner = target, .value = amount}, amount);
  return math::min(math::max(amount, 0.0F) * (1 - victim.resistance(type)) * victim.stat(taken), 1e9F);
}

void show_hurt(World& world, const Hurt& event) {
  static const Name clip = "hurt";
  if (const auto* rule = rules_of(world).find<DamageRule>(event.type)) {
    show_number(world, event.target, "", event.amount, rule->color);
    if (!rule->sound.name.empty()) play_sound(world, rule->sound.name, event.target);
  }
  world.cue(HitFlash{event.target}, event.target.index);
  if (!is_busy(world, event.target)) play_facing(world, event.target, clip);
}

bool find_foe(const ActionCall& call, FindingFoe& own) {
  constexpr std::uint32_t ticks_between_looks = 8;
  constexpr float grudge_seconds = 3, keenness_in_pursuit = 1.5F;
  const World& world = call.world;
  if (!is_alive(world, call.self)) return false;
  const auto is_worth = [&](Entity other, float range) {
    return can(world, other, Act::be_hit) && world.level_of(other) == world.level_of(call.self) &&
           stance_between(world, call.self, other) != Stance::ally && !is_sheltered(world, call.self, other) &&
           gap_to(world, middle_of(world, call.self), other) <= range;
  };
  const auto& bearing = world.get<Bearing>(call.self);
  const bool is_angry = bearing.hurt_tick + world.ticks(grudge_seconds) > world.tick();
  const Entity known = own.found.value;
  if (is_worth(known, own.range * keenness_in_pursuit)) return true;
  own.found = {};
  if (is_angry && is_worth(bearing.attacker, math::infinity)) {
    own.found = {bearing.attacker};
  } else if ((known || (world.tick() + call.self.index) % ticks_between_looks == 0) &&
             may_have_foe_near(world, call.self, own.range)) {
    const auto* facing = world.find<parts::Facing>(call.self);
    own.found = {
        nearest_foe(world, call.self, own.range, facing ? facing->direction : Vec2{}, facing ? own.cone_degrees : 360)};
  }
  return bool{own.found.value};
}

}  // namespace

float hurt(World& world, Entity target, float amount, Name type, Entity attacker) {
  static const Name physical = "physical", on_hurt = "on_hurt";
  if (!ready(world, target) || world.has<Dead>(target) || !(amount > 0) || is_sheltered(world, attacker, target))
    return 0;
  const Ref<kind::damage> kind{type.empty() ? physical : type};
  const Sheet victim{world, target};
  amount =
      world.fire(Hurting{target, attacker, damage_to(world, victim, math::min(amount, 1e9F), kind, attacker), kind})
          .amount;
  if (!is_alive(world, target) || !(amount > 0)) return 0;

  auto& health = world.edit<Health>(target);
  const float lost = math::min(amount, health.points);
  health.points -= lost;
  auto& bearing = world.edit<Bearing>(target);
  bearing.hurt_tick = world.tick() + 1;
  bearing.attacker = attacker;
  if (auto* own = attacker != target ? world.try_edit<Bearing>(attacker) : nullptr)
    own->hitting_tick = world.tick() + 1;

  show_hurt(world, {target, attacker, math::min(amount, 1e9F), kind});
  world.fire(Hurt{target, attacker, lost, kind});
  victim.perform_each(world, &Trait::on_hurt, {.self = target, .activator = attacker, .owner = target, .value = lost});
  if (world.has<Wiring>(target)) fire_output(world, target, on_hurt, attacker, Datum::of(lost));
  if (is_alive(world, target) && world.get<Health>(target).points <= 0) kill(world, target, attacker);
  return lost;
}

float heal(World& world, Entity target, float amount) {
  if (!ready(world, target) || world.has<Dead>(target) || !(amount > 0)) return 0;
  auto& health = world.edit<Health>(target);
  const float before = std::exchange(health.points, math::min(health.points + amount, health.most)),
              gained = health.points - before;
  show_number(world, target, "+", gained, Color::rgb(0x7fe0a0));
  return gained;
}

void pass_on(World& world, const List<Passing>& passes, Entity target, Entity source) {
  for (const Passing& passing : passes) {
    if (passing.chance >= 1 || world.random().chance(passing.chance)) world.fire(Passed{target, source, passing});
  }
}

float land(World& world, const Impact& impact, const Contact& contact) {
  const Entity target = contact.target, attacker = contact.attacker;
  if (is_sheltered(world, attacker, target) && stance_between(world, attacker, target) != Stance::ally) return 0;
  Occasion occasion{target, attacker, attacker, contact.by, 0, contact.aim};
  occasion.aim.target = target;
  occasion.value =
      hurt(world, target, roll(world, impact.damage, occasion) * contact.scale, impact.type.name, attacker);
  if (impact.knock != 0) knock(world, target, contact.direction * impact.knock);
  pass_on(world, impact.passes, target, attacker);
  perform(world, impact.on_hit, occasion);
  return occasion.value;
}

void combat(Game& game) {
  game.add(death);
  game.add(moves);
  add_rule_kind<DamageRule>(game, "damage");
  define(game, "physical", DamageRule{});
  for (const char* name : {"damage_dealt", "damage_taken"})
    define(game, name, StatRule{.base = {"1"}, .least = 0, .hidden = true});

  add_entity_action(game, "hurt", "Deals it damage, from the activator.", [](const ActionCall& call, const Harm& harm) {
    return hurt(call.world, call.self, harm.amount, harm.type.name, call.activator) > 0;
  });
  add_entity_action(
      game, "heal", "Gives it health; by default, all that it lacks.",
      [](const ActionCall& call, const Relief& relief) { return heal(call.world, call.self, relief.amount) > 0; });
  add_entity_action(game, "restore_mana", "The same for mana.", [](const ActionCall& call, const Relief& relief) {
    if (!ready(call.world, call.self)) return false;
    auto& mana = call.world.edit<Mana>(call.self);
    const float before = std::exchange(mana.points, math::min(mana.points + relief.amount, mana.most));
    return mana.points > before;
  });
  add_entity_action(
      game, "find_foe",
      "Succeeds while it has a foe: the one that it had, whoever has just hurt it, or the nearest in sight. It "
      "looks for a new one on every eighth tick.",
      find_foe);
  part<Actor>(game).output("on_hurt", "It has lost so much health, to the activator.");
  game.on<AttackLanded>(
      [](World& world, const AttackLanded& blow) { hurt(world, blow.target, blow.damage, {}, blow.attacker); });
}

}  // namespace orrery::rpg
