#include "orrery/rpg/weapons.hpp"

#include <algorithm>

#include "orrery/logic/actor.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/rpg/aiming.hpp"
#include "orrery/rpg/detail/animation_sets.hpp"
#include "orrery/rpg/detail/each_running.hpp"
#include "orrery/rpg/shots.hpp"
#include "orrery/scene/sound.hpp"

namespace orrery::rpg {
namespace {

constexpr float melee_range = 18;

struct Begun {
  bool has_begun = false;
};
ORRERY_DESCRIBE(Begun, has_begun);

struct Striking {
  Place at = Place::nowhere();
  Begun progress;
};
ORRERY_DESCRIBE(Striking, at, progress);

float range_of(const Rules& rules, const StyleRule& style) {
  const auto* shot = rules.find<ShotRule>(style.shot);
  return style.range > 0 ? style.range
         : shot          ? math::clamp(0.8F * shot->speed * shot->seconds, 1.0F, 4096.0F)
                         : melee_range;
}

/// Visits `(const Swing&, const WeaponRule&)`.
template <class Visit>
void each_weapon(const Sheet& sheet, Visit visit) {
  static const Ref<kind::style> melee{"melee"};
  const auto is_armed = [](const Trait& trait) { return bool{trait.weapon}; };
  const Sheet::Source* best = sheet.foremost(is_armed);
  if (!best) return;
  const auto* fighter = sheet.world().find<Fighter>(sheet.entity());
  sheet.each(is_armed, [&](const Sheet::Source& source) {
    const auto* weapon = sheet.rules().find<WeaponRule>(source.trait->weapon);
    if (!weapon || (best->rank == Sheet::Rank::gear ? source.rank != best->rank : &source != best)) return;
    const bool has_chosen = fighter && weapon->styles.contains(fighter->style);
    const Ref<kind::style> first = weapon->styles.empty() ? melee : weapon->styles[0];
    const Swing swing{source.trait->weapon, has_chosen ? fighter->style : first, source.tag};
    // The players' copy of the rules may lack a style.
    if (sheet.rules().find<StyleRule>(swing.style)) visit(swing, *weapon);
  });
}

void arm(World& world, const Refreshed& event) {
  const Sheet& sheet = event.sheet;
  Ref<kind::style> style;
  Name animations;
  float range = 0;
  each_weapon(sheet, [&](const Swing& swing, const WeaponRule& weapon) {
    const float own = range_of(sheet.rules(), *sheet.rules().find<StyleRule>(swing.style));
    if (!style) animations = weapon.animations;
    range = style ? math::min(range, own) : own;
    if (!style || (world.has<Fighter>(sheet.entity()) && swing.style == world.get<Fighter>(sheet.entity()).style))
      style = swing.style;
  });
  const auto* old = world.find<Fighter>(sheet.entity());
  if (!old && !style) return;
  if (!old || old->style != style || old->range != range) {
    Fighter& fighter = old ? world.edit<Fighter>(sheet.entity()) : world.add<Fighter>(sheet.entity());
    fighter.style = style;
    fighter.range = range;
  }
  use_animations(world, sheet.entity(), AnimationSet::weapon, animations);
}

void gather_style(Sheet& sheet) {
  const auto* fighter = sheet.world().find<Fighter>(sheet.entity());
  if (const auto* style = fighter ? sheet.rules().find<StyleRule>(fighter->style) : nullptr)
    sheet.add({&style->gives, Sheet::Rank::style});
}

void strike_with(World& world, const Swing& swing, Contact contact) {
  const auto* weapon = rules_of(world).find<WeaponRule>(swing.weapon);
  const auto* style = rules_of(world).find<StyleRule>(swing.style);
  if (!weapon || !style || is_sheltered(world, contact.attacker, contact.target)) return;
  contact.scale = style->power;
  const float damage = land(world, weapon->deals, contact);
  const Sheet sheet{world, contact.attacker};
  sheet.each(
      [](const Trait& trait) { return !trait.passes.empty(); },
      [&](const Sheet::Source& source) { pass_on(world, source.trait->passes, contact.target, contact.attacker); });
  sheet.perform_each(world, &Trait::on_hit,
                     {contact.target, contact.attacker, contact.attacker, contact.by, damage, contact.aim});
  world.fire(Struck{contact.attacker, contact.target, swing, damage});
}

/// Whom it was aimed at comes first, and may be neutral.
List<Entity> melee_targets(const World& world, Entity actor, const Fighter& fighter, const StyleRule& style) {
  const Vec2 middle = middle_of(world, actor);
  const float range = range_of(rules_of(world), style);
  const Entity aimed = fighter.target;
  const bool is_fair = can(world, aimed, Act::be_hit) && world.level_of(aimed) == world.level_of(actor) &&
                       stance_between(world, actor, aimed) != Stance::ally;
  List<Entity> targets;
  if (is_fair && is_within(world, middle, aimed, range, fighter.direction, style.arc_degrees) &&
      is_exposed(world, middle, aimed, actor))
    targets.push_back(aimed);
  if (targets.size() == style.most_targets) return targets;
  for (const Entity other :
       actors_within(world, world.level_of(actor), middle, range, fighter.direction, style.arc_degrees)) {
    if (targets.size() < style.most_targets && other != aimed && is_among(world, actor, other, Sides::foes) &&
        is_exposed(world, middle, other, actor))
      targets.push_back(other);
  }
  return targets;
}

void release(World& world, Entity actor) {
  const Fighter fighter = world.get<Fighter>(actor);
  const auto* style = rules_of(world).find<StyleRule>(fighter.swing.style);
  if (!style || world.fire(Attacking{actor, fighter.swing}).is_refused || !is_alive(world, actor)) return;
  const Vec2 middle = middle_of(world, actor);
  const Aim aim{middle, middle + fighter.direction * fighter.aim_distance, fighter.target};
  if (!style->sound.name.empty()) play_sound(world, style->sound.name, actor);
  if (style->shot) {
    if (const Entity shot = shoot(world, actor, style->shot.name, aim)) world.edit<Shot>(shot).swing = fighter.swing;
  } else {
    for (const Entity target : melee_targets(world, actor, fighter, *style))
      strike_with(world, fighter.swing,
                  {.target = target, .attacker = actor, .direction = fighter.direction, .aim = aim});
  }
  perform(world, style->on_attack, {.self = actor, .activator = actor, .owner = actor, .aim = aim});
}

void run_windups(World& world) {
  thread_local List<Entity> spare;
  List<Entity> due = std::move(spare);
  each_running<Fighter>(
      world, [](const Fighter& fighter) { return fighter.windup.running(); },
      [&](Entity actor, Fighter& fighter) {
        if (!can(world, actor, Act::attack)) fighter.windup = {};
        if (fighter.windup.advance(world.time_scale(actor))) due.push_back(actor);
      });
  for (const Entity actor : due) {
    if (world.has<Fighter>(actor) && world.has<Actor>(actor)) release(world, actor);
  }
  due.clear();
  spare = std::move(due);
}

void obey_attack_button(World& world, const Inputs& inputs) {
  constexpr float buffer_seconds = 0.15F;
  for (const auto [actor, player, fighter] : world.query<Entity, const Player, const Fighter, Without<parts::Held>>()) {
    const PlayerControls pad = inputs.of(player);
    if (fighter.range > 0 && !is_busy(world, actor) &&
        (pad.held("attack") || pad.pressed_within("attack", buffer_seconds)))
      attack(world, actor, aim_of(world, actor, fighter.range + 8));
  }
}

Status strike(const ActionCall& call, Striking& own) {
  World& world = call.world;
  if (own.progress.has_begun) return is_busy(world, call.self) ? Status::running : Status::success;
  if (!ready(world, call.self) || !world.has<Fighter>(call.self)) return Status::failure;
  const float range = world.get<Fighter>(call.self).range;
  if (const Entity target = own.at == Place::nowhere() ? Entity{} : own.at.entity) {
    if (!world.has<Transform>(target) || world.has<Dead>(target) || world.level_of(target) != world.level_of(call.self))
      return Status::failure;
    const Vec2 middle = middle_of(world, call.self);
    if (gap_to(world, middle, target) > range || !is_exposed(world, middle, target, call.self)) return Status::failure;
  }
  if (is_busy(world, call.self)) return Status::running;
  own.progress.has_begun = attack(world, call.self, aim_at(world, call.self, own.at, range));
  return own.progress.has_begun ? Status::running : Status::failure;
}

/// It takes the click and the tap from "action", since a verb can be pointed at.
void add_attack_button(Controls& controls) {
  Binding action = controls.buttons()[controls.button_slot("action")].binding;
  controls.button("attack", {.keys = {"j", "keypad1"}, .pad = "b", .mouse = "left", .touch = "right"});
  if (action.mouse == "left") action.mouse.clear();
  if (action.touch == "right") action.touch.clear();
  controls.button("action", action);
}

void check_style(const StyleRule& style, RuleCheck& check) {
  if (style.windup_seconds + style.recover_seconds <= 0)
    check.refuse("recover_seconds", "an attack must take some time");
  if (style.gives.weapon) check.refuse("weapon", "a style cannot give a weapon; list it in the weapon's styles");
}

}  // namespace

List<Swing> weapons_of(const Sheet& sheet) {
  List<Swing> all;
  each_weapon(sheet, [&all](const Swing& swing, const WeaponRule&) { all.push_back(swing); });
  return all;
}

bool attack(World& world, Entity actor, const Aim& aim) {
  static const Name haste_stat = "haste";
  if (!ready(world, actor) || !world.has<Fighter>(actor) || !can(world, actor, Act::attack) || is_busy(world, actor))
    return false;
  const Sheet sheet{world, actor};
  const List<Swing> held = weapons_of(sheet);
  if (held.empty()) return false;

  const Swing swing = held[world.get<Fighter>(actor).swings % held.size()];
  const StyleRule& style = *sheet.rules().find<StyleRule>(swing.style);
  const float haste = sheet.stat(haste_stat), windup = style.windup_seconds / haste;
  // With two weapons, the one strikes while the other recovers.
  const float seconds = math::max(windup + style.recover_seconds / haste / static_cast<float>(held.size()), world.dt());
  const Vec2 direction = direction_of(world, actor, aim);
  auto& fighter = world.edit<Fighter>(actor);
  fighter.swing = swing;
  fighter.windup = world.timer(math::max(windup, world.dt()));
  fighter.direction = direction;
  fighter.aim_distance = math::max(distance(aim.from, aim.to), 1.0F);
  fighter.target = aim.target;
  ++fighter.swings;
  occupy(world, actor, seconds, style.pace);
  if (auto* facing = world.try_edit<parts::Facing>(actor); facing && !facing->fixed) facing->direction = direction;
  play_facing(world, actor, style.clip, seconds);
  return true;
}

bool choose_style(World& world, Entity actor, Name style) {
  bool is_known = false;
  if (!ready(world, actor) || !world.has<Fighter>(actor)) return false;
  each_weapon({world, actor},
              [&](const Swing&, const WeaponRule& weapon) { is_known = is_known || weapon.styles.contains({style}); });
  if (!is_known) return false;
  world.edit<Fighter>(actor).style = {style};
  refresh(world, actor);
  return true;
}

void weapons(Game& game) {
  game.add(shots);
  game.add(aiming);
  add_attack_button(game.controls);
  add_rule_kind<StyleRule>(game, "style", check_style);
  add_rule_kind<WeaponRule>(game, "weapon", [](const WeaponRule& rule, RuleCheck& check) {
    check.refuse_negative("damage", rule.deals.damage);
  });
  define(game, "melee", StyleRule{});
  add_trait_source(game, Sheet::Rank::style, gather_style);

  add_entity_action(
      game, "strike",
      "Attacks with its weapon, at a place or straight ahead, and lasts until it has recovered. It fails for an entity "
      "that is dead, hidden or out of range.",
      strike);
  add_entity_action(game, "use_style", "Chooses one of its weapon's styles.",
                    [](const ActionCall& call, const ChooseStyle& given) {
                      return choose_style(call.world, call.self, given.style.name);
                    });
  require_argument(game, "use_style", "style");
  game.on_command<ChooseStyle>([](World& world, Player player, const ChooseStyle& given) {
    if (const Entity actor = body_of(world, player); can(world, actor, Act::attack))
      choose_style(world, actor, given.style.name);
  });
  game.on<Refreshed>(arm);
  game.on<ShotLanded>([](World& world, const ShotLanded& landed) { strike_with(world, landed.swing, landed.contact); });
  game.system(Phase::control, obey_attack_button).named("rpg.attack");
  game.system(Phase::react, run_windups).named("rpg.blows").early();
}

}  // namespace orrery::rpg
