#include "orrery/rpg/abilities.hpp"

#include <algorithm>

#include "orrery/logic/actor.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/logic/paths.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/rpg/aiming.hpp"
#include "orrery/rpg/areas.hpp"
#include "orrery/rpg/detail/each_running.hpp"
#include "orrery/rpg/detail/targeting.hpp"
#include "orrery/rpg/moves.hpp"
#include "orrery/rpg/shots.hpp"
#include "orrery/rpg/statuses.hpp"
#include "orrery/scene/sound.hpp"

namespace orrery::rpg {
namespace {

struct Started {
  bool has_started = false;
};
ORRERY_DESCRIBE(Started, has_started);

struct Casting {
  Ref<kind::ability> ability;
  Place at = Place::nowhere(), from = Place::nowhere();
  Started progress;
};
ORRERY_DESCRIBE(Casting, ability, at, from, progress);

struct GivenAbility {
  Ref<kind::ability> ability;
};
ORRERY_DESCRIBE(GivenAbility, ability);

struct Price {
  float mana = 0, health = 0;
};

Price price_of(const World& world, Entity actor, const AbilityRule& rule) {
  return {math::max(amount_of(world, rule.mana, Occasion::of(actor)), 0.0F),
          math::max(amount_of(world, rule.health, Occasion::of(actor)), 0.0F)};
}

CastRefusal why_not_now(const World& world, Entity actor, const AbilityRule& rule) {
  if (!can(world, actor, Act::cast)) return CastRefusal::unable;
  const Price price = price_of(world, actor, rule);
  if (price.mana > world.get<Mana>(actor).points ||
      (price.health > 0 && price.health >= world.get<Health>(actor).points))
    return CastRefusal::too_dear;
  return passes(world, rule.needs, Occasion::of(actor)) ? CastRefusal::none : CastRefusal::unmet;
}

void turn_to(World& world, Entity actor, const Aim& aim) {
  const Vec2 direction = direction_of(world, actor, {middle_of(world, actor), aim.to});
  if (auto* facing = world.try_edit<parts::Facing>(actor); facing && !facing->fixed) facing->direction = direction;
}

void take_effect(World& world, Entity actor, Name ability, const AbilityRule& rule, const Aim& aim) {
  turn_to(world, actor, aim);
  if (!rule.sound.name.empty()) play_sound(world, rule.sound.name, actor);
  perform(world, rule.on_cast, {.self = actor, .activator = actor, .owner = actor, .aim = aim});
  world.fire(AbilityCast{actor, {ability}, aim});
}

void interrupt(World& world, Entity actor) {
  world.edit<Caster>(actor).casting = {};
  occupy(world, actor, 0, 1);
}

void finish_cast(World& world, Entity actor) {
  const Ref<kind::ability> ability = std::exchange(world.edit<Caster>(actor).casting, {});
  const auto* rule = rules_of(world).find<AbilityRule>(ability);
  const std::optional<Aim> aim =
      rule ? aim_at_release(world, actor, *rule, world.get<Caster>(actor).aim) : std::nullopt;
  if (!aim || why_not_now(world, actor, *rule) != CastRefusal::none) return interrupt(world, actor);
  const Price price = price_of(world, actor, *rule);
  world.edit<Mana>(actor).points -= price.mana;
  world.edit<Health>(actor).points -= price.health;
  if (rule->cooldown_seconds > 0)
    world.edit<Caster>(actor).cooldowns.push_back({ability, world.timer(rule->cooldown_seconds)});
  take_effect(world, actor, ability.name, *rule, *aim);
}

void run_casters(World& world) {
  List<Entity> due;
  each_running<Caster>(
      world, [](const Caster& caster) { return !caster.cooldowns.empty() || caster.casting; },
      [&](Entity actor, Caster& caster) {
        const float scale = world.time_scale(actor);
        for (Cooldown& cooldown : caster.cooldowns) cooldown.left.advance(scale);
        caster.cooldowns.erase_if([](const Cooldown& cooldown) { return !cooldown.left.running(); });
        if (caster.casting && (caster.left.advance(scale) || !can(world, actor, Act::cast))) due.push_back(actor);
      });
  for (const Entity actor : due) {
    if (world.has<Caster>(actor) && world.get<Caster>(actor).casting) finish_cast(world, actor);
  }
}

void refuse(World& world, Player player, Ref<kind::ability> ability, CastRefusal why) {
  if (why != CastRefusal::none) world.cue(CastRefused{player, ability, why}, player.index);
}

/// One that is let go during another action waits for that to end.
void obey_ability_buttons(World& world, Entity actor, const PlayerControls& pad) {
  const Player player = world.get<Player>(actor);
  const auto bar = world.get<Caster>(actor).bar;
  for (std::size_t place = 0; place < bar.size(); ++place) {
    if (!bar[place] || !pad.pressed(ability_buttons[place]) || world.has<Steering>(actor)) continue;
    if (const CastRefusal why = why_not_cast(world, actor, bar[place].name);
        why != CastRefusal::none && why != CastRefusal::busy) {
      refuse(world, player, bar[place], why);
    } else {
      const Vec2 start = start_of_line(world, actor, *rules_of(world).find<AbilityRule>(bar[place]));
      auto& caster = world.edit<Caster>(actor);
      caster.aiming = bar[place];
      caster.line_start = start;
    }
  }
  const Ref<kind::ability> aiming = world.get<Caster>(actor).aiming;
  if (!aiming) return;
  const auto* rule = rules_of(world).find<AbilityRule>(aiming);
  const auto place = static_cast<std::size_t>(std::ranges::find(bar, aiming) - bar.begin());
  const bool is_wanted = rule && place < bar.size() && can(world, actor, Act::cast) && !world.has<parts::Held>(actor);
  if (is_wanted && (is_busy(world, actor) || (rule->aim != Targeting::self && pad.held(ability_buttons[place]))))
    return;
  if (is_wanted) refuse(world, player, aiming, cast(world, actor, aiming.name, aim_for(world, actor, *rule)));
  world.edit<Caster>(actor).aiming = {};
}

void fill_bar(World& world, const Refreshed& event) {
  const Entity actor = event.sheet.entity();
  if (!world.has<Player>(actor)) return;
  const List<Ref<kind::ability>> known = event.sheet.spells();
  if (known.empty() && !world.has<Caster>(actor)) return;
  auto bar = world.has<Caster>(actor) ? world.get<Caster>(actor).bar : Caster{}.bar;
  for (Ref<kind::ability>& place : bar) place = known.contains(place) ? place : Ref<kind::ability>{};
  for (const Ref<kind::ability> ability : known) {
    auto* const free = std::ranges::find(bar, Ref<kind::ability>{});
    if (free != bar.end() && std::ranges::count(bar, ability) == 0) *free = ability;
  }
  if (!world.has<Caster>(actor)) world.add<Caster>(actor);
  if (bar != world.get<Caster>(actor).bar) world.edit<Caster>(actor).bar = bar;
}

void assign(World& world, Player player, const AssignAbility& given) {
  const Entity actor = body_of(world, player);
  if (!world.has<Caster>(actor) || given.place >= ability_buttons.size() ||
      !Sheet{world, actor}.spells().contains(given.ability))
    return;
  auto& bar = world.edit<Caster>(actor).bar;
  std::ranges::replace(bar, given.ability, Ref<kind::ability>{bar[given.place]});
  bar[given.place] = given.ability;
}

Status cast_given(const ActionCall& call, Casting& own) {
  World& world = call.world;
  if (own.progress.has_started) return is_busy(world, call.self) ? Status::running : Status::success;
  const auto* rule = rules_of(world).find<AbilityRule>(own.ability);
  if (!rule || !ready(world, call.self) || cooldown_seconds(world, call.self, own.ability.name) > 0)
    return Status::failure;
  Aim aim = aim_at(world, call.self, own.at, rule->range);
  if (rule->aim == Targeting::direction && distance(aim.from, aim.to) > rule->range + 1) return Status::failure;
  if (rule->aim == Targeting::line) aim.from = aim_at(world, call.self, own.from, 0).to;
  const CastRefusal why = cast(world, call.self, own.ability.name, aim);
  if (why == CastRefusal::unknown)
    report(world,
           {.message = concat("an actor was told to cast ", own.ability.name, ", which is not among its spells")});
  own.progress.has_started = why == CastRefusal::none;
  return own.progress.has_started || why == CastRefusal::busy ? Status::running : Status::failure;
}

bool invoke(const ActionCall& call, const GivenAbility& given) {
  const auto* rule = rules_of(call.world).find<AbilityRule>(given.ability);
  if (!rule || !call.world.has<Transform>(call.self)) return false;
  Aim aim = aim_for(call.world, call.self, *rule);
  if (settle_aim(call.world, call.self, *rule, aim) != CastRefusal::none) return false;
  take_effect(call.world, call.self, given.ability.name, *rule, aim);
  return true;
}

template <bool knows>
void set_known(const ActionCall& call, const GivenAbility& given) {
  List<Ref<kind::ability>>& spells = call.world.edit<Actor>(call.self).spells;
  if (!knows) spells.erase_if([&](Ref<kind::ability> spell) { return spell == given.ability; });
  if (knows && !spells.contains(given.ability)) spells.push_back(given.ability);
  refresh(call.world, call.self);
}

void add_ability_words(Game& game) {
  add_entity_action(game, "cast",
                    "Casts an [ability](abilities.md) that it knows, and lasts until it has recovered. It fails if it "
                    "cannot, or is out of "
                    "range.",
                    cast_given);
  add_entity_action(game, "invoke",
                    "Has any ability take effect at once and for nothing, where its player aims, as a scroll would.",
                    invoke);
  part<Actor>(game)
      .input("learn", "Adds to its spells.", set_known<true>)
      .input("forget", "Takes one that it has learnt so.", set_known<false>);
  for (const char* action : {"cast", "invoke", "Actor.learn", "Actor.forget"})
    require_argument(game, action, "ability");
  add_function(game, "can_cast", "Whether an actor knows an ability, and could pay for it and cast it now.",
               [](const World& world, Entity actor, Name ability) {
                 const CastRefusal why = why_not_cast(world, actor, ability);
                 return why == CastRefusal::none || why == CastRefusal::busy;
               });
  check_argument<kind::ability>(game, "can_cast", 1);
}

}  // namespace

float cooldown_seconds(const World& world, Entity actor, Name ability) {
  const auto* caster = world.find<Caster>(actor);
  for (std::size_t i = 0; caster && i < caster->cooldowns.size(); ++i) {
    if (caster->cooldowns[i].ability.name == ability) return caster->cooldowns[i].left.ticks_left * world.dt();
  }
  return 0;
}

CastRefusal why_not_cast(const World& world, Entity actor, Name ability) {
  const auto* rule = rules_of(world).find<AbilityRule>(ability);
  if (!rule || !Sheet{world, actor}.spells().contains({ability})) return CastRefusal::unknown;
  if (cooldown_seconds(world, actor, ability) > 0) return CastRefusal::cooling;
  if (const CastRefusal why = why_not_now(world, actor, *rule); why != CastRefusal::none) return why;
  return is_busy(world, actor) ? CastRefusal::busy : CastRefusal::none;
}

CastRefusal cast(World& world, Entity actor, Name ability, const Aim& aim) {
  static const Name haste_stat = "haste";
  ready(world, actor);
  if (const CastRefusal why = why_not_cast(world, actor, ability); why != CastRefusal::none) return why;
  const AbilityRule& rule = *rules_of(world).find<AbilityRule>(ability);
  Aim settled = aim;
  if (const CastRefusal why = settle_aim(world, actor, rule, settled); why != CastRefusal::none) return why;

  const float haste = stat(world, actor, haste_stat), casting = math::max(rule.cast_seconds / haste, world.dt());
  const float seconds = casting + rule.recover_seconds / haste;
  Caster& caster = world.has<Caster>(actor) ? world.edit<Caster>(actor) : world.add<Caster>(actor);
  caster.casting = {ability};
  caster.left = world.timer(casting);
  caster.aim = settled;
  occupy(world, actor, seconds, rule.pace);
  turn_to(world, actor, settled);
  play_facing(world, actor, rule.clip, seconds);
  return CastRefusal::none;
}

void abilities(Game& game) {
  for (const Game::Feature feature : {aiming, statuses, shots, areas, companions}) game.add(feature);
  game.controls.button(ability_buttons[0], {.keys = {"1 k", "keypad2"}, .pad = "righttrigger", .mouse = "right"});
  game.controls.button(ability_buttons[1], {.keys = {"2 l", "keypad3"}, .pad = "rightshoulder"});
  game.controls.button(ability_buttons[2], {.keys = {"3 u", "keypad5"}, .pad = "lefttrigger"});
  game.controls.button(ability_buttons[3], {.keys = {"4 o", "keypad6"}, .pad = "leftshoulder"});
  add_rule_kind<AbilityRule>(game, "ability", [](const AbilityRule& rule, RuleCheck& check) {
    check.refuse_negative("mana", rule.mana);
    check.refuse_negative("health", rule.health);
  });
  add_ability_words(game);

  game.on_command<AssignAbility>(assign);
  game.on_command<CastAbility>([](World& world, Player player, const CastAbility& given) {
    const Entity actor = body_of(world, player);
    refuse(world, player, given.ability,
           world.has<parts::Held>(actor) ? CastRefusal::unable : cast(world, actor, given.ability.name, given.aim));
  });
  game.on<Refreshed>(fill_bar);
  game.on<Hurt>([](World& world, const Hurt& event) {
    const auto* caster = world.find<Caster>(event.target);
    const auto* rule = caster ? rules_of(world).find<AbilityRule>(caster->casting) : nullptr;
    if (rule && rule->ends_when_hurt) interrupt(world, event.target);
  });
  // It is early, so that a spell goes before an attack whose button is held.
  game.system(Phase::control,
              [](World& world, Query<Entity, const Player, With<Caster>, With<Actor>> casters, const Inputs& inputs) {
                for (const auto [actor, player] : casters) obey_ability_buttons(world, actor, inputs.of(player));
              })
      .named("rpg.aim")
      .early();
  game.system(Phase::react, run_casters).named("rpg.cast").early().before("rpg.shots");
}

}  // namespace orrery::rpg
