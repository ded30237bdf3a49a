#include "orrery/rpg/stats.hpp"

#include <algorithm>

#include "orrery/logic/actor.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/logic/wiring.hpp"
#include "orrery/physics/physics.hpp"
#include "orrery/rpg/detail/each_running.hpp"

namespace orrery::rpg {
namespace {

constexpr float refresh_seconds = 0.5F;

struct StatChange {
  Ref<kind::stat> stat;
  float amount = 1;
};
ORRERY_DESCRIBE(StatChange, stat, (amount, range(-1e9, 1e9)));

struct GivenTrait {
  Ref<kind::trait> trait;
};
ORRERY_DESCRIBE(GivenTrait, trait);

/// A pool keeps its share as it grows and shrinks, so that putting a ring on and off gains nothing.
template <class Pool>
void resize_pool(World& world, Entity actor, float most, bool is_first) {
  const auto& old = world.get<Pool>(actor);
  if (old.most == most && old.points <= most && !is_first) return;
  const float points = is_first       ? (old.points > 0 ? old.points : most)
                       : old.most > 0 ? old.points / old.most * most
                                      : 0;
  world.edit<Pool>(actor) = {math::min(points, most), most};
}

template <class Pool>
void regenerate(const Sheet& sheet, World& world, Name stat) {
  const auto& pool = world.get<Pool>(sheet.entity());
  if (pool.points >= pool.most) return;
  const float gain = sheet.stat(stat) * refresh_seconds * world.time_scale(sheet.entity());
  if (gain > 0) world.edit<Pool>(sheet.entity()).points = math::min(pool.points + gain, pool.most);
}

void refresh_by(const Sheet& sheet, World& world) {
  static const Name max_health = "max_health", max_mana = "max_mana", pace_stat = "pace";
  const Entity actor = sheet.entity();
  const Bearing old = world.get<Bearing>(actor);
  resize_pool<Health>(world, actor, sheet.stat(max_health), !old.is_ready);
  resize_pool<Mana>(world, actor, sheet.stat(max_mana), !old.is_ready);

  const std::uint16_t acts = world.has<Dead>(actor) ? 0 : sheet.acts();
  const Ref<kind::faction> faction = sheet.faction();
  const float pace = sheet.stat(pace_stat);
  if (!old.is_ready || acts != old.acts || faction != old.faction || pace != old.pace) {
    auto& bearing = world.edit<Bearing>(actor);
    bearing.acts = acts;
    bearing.faction = faction;
    bearing.pace = pace;
    bearing.is_ready = true;
    if (bearing.can(Act::use_items)) {
      world.remove<parts::Helpless>(actor);
    } else if (world.has<Player>(actor)) {
      world.add<parts::Helpless>(actor);
    }
  }
  world.fire(Refreshed{sheet, !old.is_ready});
}

void ready_newcomers(World& world, Query<Entity, const Bearing, With<Actor>> actors) {
  actors.each([&](Entity actor, const Bearing& bearing) {
    if (!bearing.is_ready) refresh(world, actor);
  });
}

void end_delays(World& world) {
  each_running<Bearing>(
      world, [](const Bearing& bearing) { return bearing.busy.running(); },
      [&world](Entity actor, Bearing& bearing) { bearing.busy.advance(world.time_scale(actor)); });
}

void keep_actors(World& world, Query<Entity, const Bearing, With<Actor>> actors) {
  static const Name health_regen = "health_regen", mana_regen = "mana_regen";
  const std::uint32_t period = world.ticks(refresh_seconds), turn = static_cast<std::uint32_t>(world.tick() % period);
  actors.each([&](Entity actor, const Bearing& bearing) {
    // Neighbours take their turns together, so that a snapshot has few spans to copy.
    if (bearing.is_ready && actor.index / 16 % period != turn) return;
    const Sheet sheet{world, actor};
    refresh_by(sheet, world);
    if (world.has<Dead>(actor)) return;
    regenerate<Health>(sheet, world, health_regen);
    regenerate<Mana>(sheet, world, mana_regen);
  });
}

void set_paces(Query<const Bearing, Displacement> actors) {
  actors.each([](const Bearing& bearing, Displacement& displacement) {
    if (bearing.is_ready)
      displacement.damp(!bearing.can(Act::move)  ? 0
                        : bearing.busy.running() ? bearing.pace * bearing.busy_pace
                                                 : bearing.pace);
  });
}

void raise_stat(const ActionCall& call, const StatChange& change) {
  if (!rules_of(call.world).find<StatRule>(change.stat)) return;
  // Its base, without all that is added to it.
  const Sheet sheet{call.world, call.self};
  const auto has_base = [&](const Trait& trait) {
    return std::ranges::count(trait.stats, change.stat, &Modifier::stat) > 0;
  };
  Amount base = sheet.rules().find<StatRule>(change.stat)->base;
  sheet.each(has_base, [&](const Sheet::Source& source) {
    if (source.rank == Sheet::Rank::nature)
      base = std::ranges::find(source.trait->stats, change.stat, &Modifier::stat)->amount;
  });
  const float first = amount_of(call.world, base, Occasion::of(call.self));
  List<StatValue>& own = call.world.edit<Actor>(call.self).stats;
  auto* found = std::ranges::find(own, change.stat, &StatValue::stat);
  if (found == own.end()) found = &own.push_back({change.stat, first});
  found->value = math::clamp(found->value + change.amount, -1e9F, 1e9F);
  refresh(call.world, call.self);
}

template <bool has>
void set_trait(const ActionCall& call, const GivenTrait& given) {
  List<Ref<kind::trait>>& traits = call.world.edit<Actor>(call.self).traits;
  traits.erase_if([&](Ref<kind::trait> trait) { return trait == given.trait; });
  if (has) traits.push_back(given.trait);
  refresh(call.world, call.self);
}

void check_stat(const StatRule& rule, RuleCheck& check) {
  if (rule.least > rule.most) check.refuse("least", "least is more than most");
  const auto at_least = [&](const char* name, float least) {
    if (check.name == name && rule.least < least) check.refuse("least", concat(name, " cannot be less than ", least));
  };
  at_least("max_health", 0.001F);
  at_least("haste", 0.01F);
  for (const char* name : {"max_mana", "pace"}) at_least(name, 0);
  if (check.name == "pace" && rule.most > 100) check.refuse("most", "pace cannot be more than 100");
}

void check_trait(const TraitRule& /*rule*/, RuleCheck& check) {
  check.refuse_cycles("traits", [&check](Name name) {
    List<Name> next;
    const auto* trait = check.rules.find<TraitRule>(name);
    for (std::size_t i = 0; trait && i < trait->gives.traits.size(); ++i) next.push_back(trait->gives.traits[i].name);
    return next;
  });
}

void check_faction(const FactionRule& rule, RuleCheck& check) {
  for (const Ref<kind::faction> foe : rule.foes) {
    const auto* other = check.rules.find<FactionRule>(foe);
    if (rule.friends.contains(foe) || (other && other->friends.contains({check.name})))
      check.refuse("foes", concat(foe.name, " is both its friend and its foe"));
  }
}

template <class Pool>
void refuse_most(Game& game, const char* stat) {
  add_check<Pool>(game, [stat](const Pool& pool, const script::Compiling& compiling) {
    if (pool.most == 0) return Errors{};
    return Errors{
        compiling.error(concat("most follows a stat; write Actor = { stats = { ", stat, " = ", pool.most, " } }"))};
  });
}

void define_stock_rules(Game& game) {
  define(game, "max_health", StatRule{.title = "Health", .base = {"10"}, .least = 1});
  define(game, "max_mana", StatRule{.title = "Mana", .least = 0});
  for (const char* name : {"health_regen", "mana_regen"}) define(game, name, StatRule{.least = 0, .hidden = true});
  define(game, "pace", StatRule{.base = {"1"}, .least = 0, .most = 100, .hidden = true});
  define(game, "haste", StatRule{.base = {"1"}, .least = 0.01F, .most = 100, .hidden = true});
  define(game, "players", FactionRule{.foes = {{"monsters"}}});
  define(game, "monsters", FactionRule{});
}

void add_stat_words(Game& game) {
  part<Actor>(game, "Has [stats](actors.md), and can fight and die.")
      .input("raise", "Adds to the base of a stat, for good.", raise_stat)
      .input("gain_trait", "Gives it a trait, for good.", set_trait<true>)
      .input("lose_trait", "Takes one that it was given so.", set_trait<false>);
  require_argument(game, "Actor.raise", "stat");
  for (const char* input : {"Actor.gain_trait", "Actor.lose_trait"}) require_argument(game, input, "trait");

  add_function(game, "stat", "An actor's stat.", [](const World& world, Entity actor, Name name) {
    return rules_of(world).find<StatRule>(name) ? Datum::of(stat(world, actor, name)) : Datum{};
  });
  check_argument<kind::stat>(game, "stat", 1);
  add_function(game, "has_trait", "Whether an actor has that trait now.",
               [](const World& world, Entity actor, Name name) { return Sheet{world, actor}.has_trait(name); });
  check_argument<kind::trait>(game, "has_trait", 1);
  add_function(game, "in_faction", "Whether an actor is now of that faction.",
               [](const World& world, Entity actor, Name name) {
                 return world.has<Bearing>(actor) && world.get<Bearing>(actor).faction.name == name;
               });
  check_argument<kind::faction>(game, "in_faction", 1);
  add_function(game, "are_foes", "Whether two actors are foes.",
               [](const World& world, Entity a, Entity b) { return stance_between(world, a, b) == Stance::foe; });
  add_function(game, "is_alive", "Whether it is an actor, and not dead.", is_alive);
}

}  // namespace

void stats(Game& game) {
  game.add(physics);
  game.add(wiring);
  game.add(actors);
  add_rule_kind<StatRule>(game, "stat", check_stat);
  add_rule_kind<TraitRule>(game, "trait", check_trait);
  add_rule_kind<RaceRule>(game, "race");
  add_rule_kind<ClassRule>(game, "class");
  add_rule_kind<FactionRule>(game, "faction", check_faction);
  define_stock_rules(game);
  add_stat_words(game);
  part<Health>(game, "An actor's. It starts full, unless `points` is given.");
  part<Mana>(game, "The same for mana.");
  add_check<Resistance>(game, [](const Resistance& given, const script::Compiling& compiling) {
    if (parse_number(given.share.source.view()).value_or(0) <= 1) return Errors{};
    return Errors{compiling.error(
        concat("it resists \"", given.type.name, "\" by more than 1, which is all of it; write 0.25 for a quarter"))};
  });
  refuse_most<Health>(game, "max_health");
  refuse_most<Mana>(game, "max_mana");
  game.system(Phase::control, ready_newcomers).named("rpg.ready").early().before("actors.walk");
  game.system(Phase::forces, set_paces).named("rpg.pace").predicted();
  game.system(Phase::late, keep_actors).named("rpg.refresh").early().before("scene.animate");
  game.system(Phase::late, end_delays).named("rpg.delays").predicted().early().before("rpg.refresh");
}

float stat(const World& world, Entity actor, Name name) { return Sheet{world, actor}.stat(name); }

void refresh(World& world, Entity actor) {
  if (world.has<Actor>(actor)) refresh_by({world, actor}, world);
}

bool ready(World& world, Entity entity) {
  if (!world.has<Actor>(entity)) return false;
  if (!world.get<Bearing>(entity).is_ready) refresh(world, entity);
  return true;
}

bool is_alive(const World& world, Entity actor) { return world.has<Actor>(actor) && !world.has<Dead>(actor); }

bool can(const World& world, Entity actor, Act act) {
  const auto* bearing = world.find<Bearing>(actor);
  return bearing && (bearing->is_ready ? bearing->can(act) : Sheet{world, actor}.can(act));
}

bool is_busy(const World& world, Entity actor) {
  return world.has<Bearing>(actor) && world.get<Bearing>(actor).busy.running();
}

void occupy(World& world, Entity actor, float seconds, float pace) {
  auto& bearing = world.edit<Bearing>(actor);
  bearing.busy = world.timer(seconds);
  bearing.busy_pace = pace;
}

}  // namespace orrery::rpg
