#include "orrery/rpg/ground.hpp"

#include <algorithm>

#include "orrery/logic/detail/parts/common.hpp"
#include "orrery/logic/navigation.hpp"
#include "orrery/physics/queries.hpp"
#include "orrery/rpg/combat.hpp"
#include "orrery/rpg/detail/animation_sets.hpp"
#include "orrery/rpg/detail/ground_chart.hpp"
#include "orrery/scene/sprite.hpp"

namespace orrery::rpg {
namespace {

using Form = GroundRule::Form;

/// Further than this from firm ground, it has not walked into the deep, but has landed there.
constexpr float longest_step = 12;

/// On an actor whose paths this feature keeps off ground that would not bear it.
struct Shunned {
  std::uint8_t added = 0;  ///< How many of its GroundCosts, at their end, are this feature's.
  bool could_fly = false;  ///< Its Navigator's own `flies`.
};
ORRERY_DESCRIBE(Shunned, added, could_fly);

bool bears(const GroundRule* rule, const Footing& footing) {
  return !rule || rule->form == Form::firm || footing.flies || (rule->form == Form::deep && footing.swims);
}

bool has_room(const World& world, Entity actor, Vec2 at) {
  return fits(world, probe_of(world, actor), {at}, world.level_of(actor));
}

void shun_grounds(World& world, Entity actor, const Footing& footing) {
  if (!world.has<Shunned>(actor)) world.add(actor, Shunned{.could_fly = world.get<Navigator>(actor).flies});
  if (!world.has<GroundCosts>(actor)) world.add<GroundCosts>(actor);
  auto& shunned = world.edit<Shunned>(actor);
  List<GroundCost>& costs = world.edit<GroundCosts>(actor).costs;
  costs.resize(costs.size() - std::min<std::size_t>(costs.size(), std::exchange(shunned.added, 0)));
  const auto add = [&](Name ground, float cost) {
    if (std::ranges::count(costs, ground, &GroundCost::ground) > 0 || shunned.added == UINT8_MAX) return;
    costs.push_back({ground, cost});
    ++shunned.added;
  };
  for (const Name ground : rules_of(world).names<GroundRule>()) {
    if (!bears(rules_of(world).find<GroundRule>(ground), footing)) add(ground, -1);
  }
  // A bridge lies over what is forbidden.
  if (!costs.empty()) add("floor", 1);
  world.edit<Navigator>(actor).flies = shunned.could_fly || footing.flies;
}

void set_ghostly(World& world, Entity actor, bool is_ghostly) {
  const Footing footing = world.get<Footing>(actor);
  const auto* collider = world.find<Collider>(actor);
  if (!collider || is_ghostly == footing.is_ghostly || (is_ghostly && collider->sensor)) return;
  world.edit<Collider>(actor).sensor = is_ghostly;
  world.edit<Footing>(actor).is_ghostly = is_ghostly;
  if (!is_ghostly && footing.safe_level == world.level_of(actor) &&
      !has_room(world, actor, world.get<Transform>(actor).position))
    teleport(world, actor, footing.safe_level, footing.safe);
}

void take_footing(World& world, const Refreshed& event) {
  const Entity actor = event.sheet.entity();
  if (!world.has<Displacement>(actor) || world.has<Dead>(actor)) return;
  const bool is_new = !world.has<Footing>(actor);
  if (is_new)
    world.add(actor, Footing{.safe = world.get<Transform>(actor).position, .safe_level = world.level_of(actor)});
  const Bearing bearing = world.get<Bearing>(actor);
  const bool flies = bearing.can(Act::fly) || bearing.can(Act::pass_walls), swims = bearing.can(Act::swim);
  const bool changes = flies != world.get<Footing>(actor).flies || swims != world.get<Footing>(actor).swims;
  if (changes) {
    world.edit<Footing>(actor).flies = flies;
    world.edit<Footing>(actor).swims = swims;
  }
  if (world.has<Navigator>(actor) && (changes || !world.has<Shunned>(actor)))
    shun_grounds(world, actor, Footing{world.get<Footing>(actor)});
  set_ghostly(world, actor, bearing.can(Act::pass_walls));
}

/// What has happened to an actor that may spawn or destroy, and so waits until the charts are done with.
struct Tread {
  enum class Kind : std::uint8_t { enters, pulses, falls, has_fallen };
  Entity actor;
  Kind kind;
  Vec2 refuge;
};

class Treader {
 public:
  Treader(World& world, Level level, List<Tread>& treads)
      : world_(world), rules_(rules_of(world)), level_(level), chart_(world, level), treads_(treads) {}

  void tread(Entity actor, const Footing& seen, Vec2 at) {
    if (seen.gait == Gait::falling) return fall_on(actor);
    if (seen.is_ghostly && !chart_.bounds().empty() && !world_.find<Wrap>(level_))
      at = put(actor, at, chart_.bounds().grown(-1).nearest_to(at));
    Ref<kind::ground> ground = chart_.under(actor, at);
    const GroundRule* rule = rules_.find<GroundRule>(ground);
    if (!bears(rule, seen) && rule->form == Form::deep && seen.safe_level == level_ &&
        distance(seen.safe, at) <= longest_step) {
      at = put(actor, at, along_the_edge(seen, at));
      ground = chart_.at(at);
      rule = rules_.find<GroundRule>(ground);
    }

    Footing next = seen;
    next.ground = seen.flies ? Ref<kind::ground>{} : ground;
    next.gait = seen.flies                         ? Gait::flying
                : !bears(rule, seen)               ? Gait::falling
                : rule && rule->form == Form::deep ? Gait::swimming
                                                   : Gait::walking;
    if (bears(rule, {.swims = seen.swims && !seen.flies}) &&
        (!seen.is_ghostly || at == seen.safe || has_room(world_, actor, at))) {
      next.safe = at;
      next.safe_level = level_;
    }
    if (next.gait == Gait::falling) {
      next.timer = world_.timer(rule->fall_seconds);
      treads_.push_back({actor, Tread::Kind::falls});
    } else if (next.ground != seen.ground || next.gait != seen.gait) {
      next.timer = world_.timer(next.ground && rule && !rule->on_pulse.lines.empty() ? rule->pulse_seconds : 0);
      treads_.push_back({actor, Tread::Kind::enters});
    } else if (next.timer.advance(world_.time_scale(actor)) && rule) {
      next.timer = world_.timer(rule->pulse_seconds);
      treads_.push_back({actor, Tread::Kind::pulses});
    }
    if (next != seen) world_.edit<Footing>(actor) = next;
  }

 private:
  bool is_good(const Footing& footing, Vec2 at) const { return bears(rules_.find<GroundRule>(chart_.at(at)), footing); }

  Vec2 put(Entity actor, Vec2 from, Vec2 to) {
    if (from != to) world_.edit<Transform>(actor).position = to;
    return to;
  }

  Vec2 along_the_edge(const Footing& footing, Vec2 at) const {
    for (const Vec2 part : {Vec2{at.x, footing.safe.y}, Vec2{footing.safe.x, at.y}}) {
      if (is_good(footing, part)) return part;
    }
    return footing.safe;
  }

  /// A little back from the edge, or else the nearest firm ground, since what it stood on may be gone.
  Vec2 refuge_of(Entity actor, const Footing& footing) const {
    const Vec2 at = world_.get<Transform>(actor).position, last = footing.safe_level == level_ ? footing.safe : at;
    const Collider feet = probe_of(world_, actor);
    if (const Vec2 back = last + normalized(last - at) * 6; chart_.is_footing(back, feet)) return back;
    return is_good(footing, last) ? last : chart_.footing_near(last, feet);
  }

  void fall_on(Entity actor) {
    auto& footing = world_.edit<Footing>(actor);
    const float before = footing.timer.ticks_left;
    footing.timer.advance(world_.time_scale(actor));
    if (!footing.timer.running()) {
      treads_.push_back({actor, Tread::Kind::has_fallen, refuge_of(actor, footing)});
    } else if (auto* sprite = footing.scale != Vec2{} ? world_.try_edit<Sprite>(actor) : nullptr) {
      sprite->scale *= footing.timer.ticks_left / before;
    }
  }

  World& world_;
  const Rules& rules_;
  Level level_;
  GroundChart chart_;
  List<Tread>& treads_;
};

void follow_up(World& world, const Tread& tread) {
  const Entity actor = tread.actor;
  if (!world.has<Footing>(actor)) return;
  static const GroundRule plain;
  const auto* found = rules_of(world).find<GroundRule>(world.get<Footing>(actor).ground);
  const GroundRule& rule = found ? *found : plain;
  const Occasion occasion{.self = actor, .owner = actor};
  switch (tread.kind) {
    case Tread::Kind::pulses: return void(perform(world, rule.on_pulse, occasion));
    case Tread::Kind::enters:
      use_animations(world, actor, AnimationSet::ground,
                     world.get<Footing>(actor).flies ? Name{"fly"} : rule.animations);
      refresh(world, actor);
      return void(perform(world, rule.on_enter, occasion));
    case Tread::Kind::falls:
      if (world.has<Sprite>(actor) && !play_facing(world, actor, "fall", rule.fall_seconds))
        world.edit<Footing>(actor).scale = world.get<Sprite>(actor).scale;
      refresh(world, actor);
      return void(perform(world, rule.on_enter, occasion));
    case Tread::Kind::has_fallen: break;
  }
  auto& footing = world.edit<Footing>(actor);
  if (const Vec2 scale = std::exchange(footing.scale, {}); scale != Vec2{} && world.has<Sprite>(actor))
    world.edit<Sprite>(actor).scale = scale;
  footing.gait = Gait::walking;
  footing.ground = {};
  teleport(world, actor, world.level_of(actor), tread.refuge);
  refresh(world, actor);
  perform(world, rule.on_fall, occasion);
}

/// What `tread_all` leaves for the very next system. They are two, since a server's client runs only the first.
struct Treads {
  List<Tread> due;
};

void tread_all(World& world) {
  List<Tread>& treads = world.cache<Treads>().due;
  treads.clear();
  for (const Level level : world.levels()) {
    const auto all = world.query<Entity, const Footing, const Transform, const Dead*>().in(level);
    if (world.frozen(level) || all.empty()) continue;
    Treader treader{world, level, treads};
    all.each([&](Entity actor, const Footing& footing, const Transform& at, const Dead* dead) {
      if (!dead || footing.gait == Gait::falling) treader.tread(actor, Footing{footing}, at.position);
    });
  }
}

void follow_treads_up(World& world) {
  for (const Tread& tread : world.cache<Treads>().due) follow_up(world, tread);
}

void slow_on_ground(World& world, Query<const Footing, Displacement> all) {
  const Rules& rules = rules_of(world);
  all.each([&rules](const Footing& footing, Displacement& displacement) {
    if (const auto* rule = rules.find<GroundRule>(footing.ground)) displacement.damp(rule->pace);
  });
}

void gather_fall(Sheet& sheet) {
  static const Trait falling{.cannot = {Act::move, Act::attack, Act::cast, Act::use_items, Act::be_hit}};
  const auto* footing = sheet.world().find<Footing>(sheet.entity());
  if (footing && footing->gait == Gait::falling) sheet.add({&falling, Sheet::Rank::status});
}

}  // namespace

void ground(Game& game) {
  game.add(combat);
  add_rule_kind<GroundRule>(game, "ground");
  define(game, "fall", DamageRule{});
  const Script bruise{{"hurt(max_health / 4, fall)"}};
  define(game, "floor", GroundRule{});
  define(game, "water", GroundRule{.form = Form::deep, .pace = 0.6F, .animations = "swim", .on_fall = bruise});
  define(game, "pit", GroundRule{.form = Form::pit, .on_fall = bruise});
  add_trait_source(game, Sheet::Rank::status, gather_fall);
  auto patch = part<GroundPatch>(game, "A zone with a [ground](ground.md) of its own, such as a bridge or a trapdoor.");
  parts::add_enabling(patch);
  add_function(game, "is_on", "Whether an actor is on that ground, and not over it.",
               [](const World& world, Entity actor, Name name) {
                 return world.has<Footing>(actor) && world.get<Footing>(actor).ground.name == name;
               });
  check_argument<kind::ground>(game, "is_on", 1);
  game.on<Refreshed>(take_footing);
  game.system(Phase::forces, slow_on_ground).named("rpg.wade").predicted();
  game.system(Phase::move, tread_all).named("rpg.ground").predicted().early().before("scene.attach");
  game.system(Phase::move, follow_treads_up).named("rpg.treads").early().before("scene.attach");
}

}  // namespace orrery::rpg
