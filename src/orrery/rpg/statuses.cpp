#include "orrery/rpg/statuses.hpp"

#include <algorithm>

#include "orrery/logic/vocabulary.hpp"
#include "orrery/rpg/combat.hpp"
#include "orrery/rpg/death.hpp"
#include "orrery/rpg/detail/each_running.hpp"

namespace orrery::rpg {
namespace {

struct Dispelling {
  Ref<kind::status> status;
  Name group;
};
ORRERY_DESCRIBE(Dispelling, status, group);

const ActiveStatus* find_status(const World& world, Entity actor, Name status) {
  const auto* own = world.find<Statuses>(actor);
  for (std::size_t i = 0; own && i < own->active.size(); ++i) {
    if (own->active[i].status.name == status) return &own->active[i];
  }
  return nullptr;
}

Occasion occasion_of(Entity bearer, const ActiveStatus& active, const StatusRule& rule) {
  return {.self = bearer, .activator = active.source, .owner = active.source, .value = active.strength(rule)};
}

/// Those of its statuses for which `wanted(name, rule)` holds. Returns whether there were any.
template <class Wanted>
bool dispel_all(World& world, Entity actor, Wanted wanted) {
  const auto* own = world.find<Statuses>(actor);
  List<Name> ending;
  for (std::size_t i = 0; own && i < own->active.size(); ++i) {
    const Name name = own->active[i].status.name;
    if (const auto* rule = rules_of(world).find<StatusRule>(name); rule && wanted(name, *rule)) ending.push_back(name);
  }
  for (const Name name : ending) dispel(world, actor, name);
  return !ending.empty();
}

bool dispel_given(const ActionCall& call, const Dispelling& given) {
  return dispel_all(call.world, call.self, [&](Name name, const StatusRule& rule) {
    return given.status ? name == given.status.name : given.group.empty() ? rule.harmful : rule.group == given.group;
  });
}

bool has_just_had(const World& world, Entity actor, Ref<kind::status> status) {
  const auto* own = world.find<Statuses>(actor);
  return own && std::ranges::any_of(own->spent, [&](const SpentStatus& spent) {
           return spent.status == status && world.tick() < spent.until_tick;
         });
}

void keep_sources(World& world, Vanishing& event) {
  for (const auto [bearer, seen] : world.query<Entity, const Statuses>().everywhere()) {
    for (std::size_t i = 0; i < seen.active.size(); ++i) {
      if (seen.active[i].source == event.actor && bearer != event.actor)
        world.edit<Statuses>(bearer).active[i].source = event.stand_in(world);
    }
  }
}

void spread(World& world, Entity bearer, const ActiveStatus& active, const StatusRule& rule) {
  const Vec2 middle = middle_of(world, bearer);
  for (const Entity other : actors_within(world, world.level_of(bearer), middle, rule.spread_radius)) {
    if (!can(world, other, Act::be_hit) || find_status(world, other, active.status.name) ||
        has_just_had(world, other, active.status) || !passes(world, rule.spreads_to, {other, bearer, other}) ||
        !is_exposed(world, middle, other, bearer) || !world.random().chance(rule.spread_chance)) {
      continue;
    }
    afflict(world, other, {active.status, active.strength(rule)}, active.source);
  }
}

void run_statuses(World& world) {
  struct Due {
    Entity bearer;
    ActiveStatus active;
    bool pulses, ends;
  };
  thread_local List<Due> spare;
  List<Due> due = std::move(spare);
  const auto is_timed = [](const Statuses& own) {
    return std::ranges::any_of(
        own.active, [](const ActiveStatus& active) { return active.left.running() || active.pulse.running(); });
  };
  each_running<Statuses>(world, is_timed, [&](Entity bearer, Statuses& own) {
    const float scale = world.time_scale(bearer);
    for (ActiveStatus& active : own.active) {
      const ActiveStatus before = active;
      const bool pulses = active.pulse.advance(scale), ends = active.left.advance(scale);
      if (pulses || ends) due.push_back({bearer, before, pulses, ends});
      const auto* rule = pulses ? rules_of(world).find<StatusRule>(active.status) : nullptr;
      if (rule) active.pulse = world.timer(rule->pulse_seconds);
    }
  });
  for (const auto& [bearer, active, pulses, ends] : due) {
    const Name name = active.status.name;
    const auto* rule = rules_of(world).find<StatusRule>(name);
    if (pulses && rule && find_status(world, bearer, name)) {
      if (rule->spread_radius > 0) spread(world, bearer, active, *rule);
      perform(world, rule->on_pulse, occasion_of(bearer, active, *rule));
    }
    // A script may have given it afresh.
    if (const ActiveStatus* now = ends ? find_status(world, bearer, name) : nullptr; now && now->share_left() == 0)
      dispel(world, bearer, name);
  }
  due.clear();
  spare = std::move(due);
}

void gather_statuses(Sheet& sheet) {
  const auto* own = sheet.world().find<Statuses>(sheet.entity());
  if (!own) return;
  for (const ActiveStatus& active : own->active) {
    if (const auto* rule = sheet.rules().find<StatusRule>(active.status))
      sheet.add({&rule->gives, Sheet::Rank::status, active.status.name, {}, active.strength(*rule), active.like});
  }
}

void check_status(const StatusRule& rule, RuleCheck& check) {
  if (rule.form == StatusRule::Form::buff && rule.seconds <= 0)
    check.refuse("buff", "a buff decays, so it needs seconds of more than 0");
  if (!rule.spreads_to.source.empty() && rule.spread_radius <= 0)
    check.refuse("spreads_to", "to spread, it needs a spread_radius");
}

}  // namespace

bool afflict(World& world, Entity target, const Affliction& affliction, Entity source) {
  const Name name = affliction.status.name;
  const auto* rule = rules_of(world).find<StatusRule>(name);
  if (!rule || !ready(world, target) || !(affliction.strength > 0) ||
      (rule->harmful && is_sheltered(world, source, target)))
    return false;
  if (Sheet{world, target}.foremost([&](const Trait& trait) { return trait.immune.contains(affliction.status); }))
    return false;
  if (!rule->group.empty())
    dispel_all(world, target,
               [&](Name other, const StatusRule& own) { return other != name && own.group == rule->group; });
  if (!is_alive(world, target)) return false;

  const ActiveStatus* old = find_status(world, target, name);
  const bool is_new = !old, is_buff = rule->form == StatusRule::Form::buff;
  ActiveStatus active{affliction.status, source};
  if (rule->likeness) active.like = affliction.like ? affliction.like : source;
  active.full_strength =
      math::min(affliction.strength + (old && is_buff ? old->strength(*rule) : 0), is_buff ? rule->most : 1e6F);
  const float seconds = affliction.seconds > 0 ? affliction.seconds : rule->seconds;
  active.left = world.timer(math::min(is_buff ? seconds * active.full_strength : seconds, 1e6F));
  active.full_ticks = active.left.ticks_left;
  // Giving it again neither hastens its pulses nor puts them off.
  const bool pulses = !rule->on_pulse.lines.empty() || rule->spread_radius > 0;
  active.pulse = old ? old->pulse : world.timer(pulses ? rule->pulse_seconds : 0);

  List<ActiveStatus>& all =
      (world.has<Statuses>(target) ? world.edit<Statuses>(target) : world.add<Statuses>(target)).active;
  (is_new ? all.push_back({}) : *std::ranges::find(all, affliction.status, &ActiveStatus::status)) = active;
  refresh(world, target);
  if (is_new) {
    world.fire(StatusChanged{target, affliction.status, true});
    perform(world, rule->on_start, occasion_of(target, active, *rule));
  }
  return true;
}

bool dispel(World& world, Entity target, Name status) {
  const ActiveStatus* found = find_status(world, target, status);
  if (!found) return false;
  const ActiveStatus active = *found;
  world.edit<Statuses>(target).active.erase_if(
      [status](const ActiveStatus& each) { return each.status.name == status; });
  const auto* rule = rules_of(world).find<StatusRule>(status);
  if (rule && rule->spread_radius > 0) {
    List<SpentStatus>& spent = world.edit<Statuses>(target).spent;
    spent.erase_if(
        [&](const SpentStatus& each) { return each.status == active.status || each.until_tick <= world.tick(); });
    spent.push_back({active.status, world.tick() + world.ticks(2 * rule->seconds)});
  }
  refresh(world, target);
  world.fire(StatusChanged{target, active.status, false});
  if (rule) perform(world, rule->on_end, occasion_of(target, active, *rule));
  return true;
}

float strength_of(const World& world, Entity actor, Name status) {
  const ActiveStatus* active = find_status(world, actor, status);
  const auto* rule = active ? rules_of(world).find<StatusRule>(status) : nullptr;
  return rule ? active->strength(*rule) : 0;
}

void statuses(Game& game) {
  game.add(combat);
  add_rule_kind<StatusRule>(game, "status", check_status);
  add_trait_source(game, Sheet::Rank::status, gather_statuses);
  add_entity_action(game, "afflict", "Gives it a [status](actors.md#statuses), from the activator.",
                    [](const ActionCall& call, const Affliction& given) {
                      return afflict(call.world, call.self, given, call.activator);
                    });
  require_argument(game, "afflict", "status");
  add_entity_action(game, "dispel", "Ends a status, or those of a group, or else all that are harmful.", dispel_given);
  add_function(game, "status", "The strength of an actor's status, or 0.", strength_of);
  check_argument<kind::status>(game, "status", 1);

  game.on<Vanishing>(keep_sources);
  game.on<Passed>([](World& world, const Passed& event) {
    afflict(world, event.target, {event.passing.status, event.passing.strength, event.passing.seconds}, event.source);
  });
  game.on<Hurt>([](World& world, const Hurt& event) {
    dispel_all(world, event.target, [](Name, const StatusRule& rule) { return rule.ends_when_hurt; });
  });
  game.on<Died>(
      [](World& world, const Died& death) {
        dispel_all(world, death.actor, [](Name, const StatusRule& rule) { return !rule.survives_death; });
      },
      1000);
  game.system(Phase::react, run_statuses).named("rpg.statuses").early();
}

}  // namespace orrery::rpg
