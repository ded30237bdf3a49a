#include "orrery/rpg/shots.hpp"

#include "orrery/logic/paths.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/physics/queries.hpp"
#include "orrery/rpg/aiming.hpp"
#include "orrery/rpg/detail/conjuring.hpp"
#include "orrery/scene/motion.hpp"
#include "orrery/scene/sound.hpp"

namespace orrery::rpg {
namespace {

using Flight = ShotRule::Flight;

struct Volley {
  Vec2 way;
  std::uint32_t waves = 0;
  Timer wait;
};
ORRERY_DESCRIBE(Volley, way, waves, wait);

struct Shooting {
  Ref<kind::shot> shot;
  Place at = Place::nowhere();
  std::uint32_t count = 1;
  float spread = 0;
  std::uint32_t waves = 1;
  float wave_seconds = 0.2F, turn = 0;
  Volley progress;
};
ORRERY_DESCRIBE(Shooting, shot, at, (count, range(1, 360)), (spread, range(0, 360)), (waves, range(1, 1e4)),
                (wave_seconds, range(0.001, 600)), (turn, range(-360, 360)), progress);

Status shoot_waves(const ActionCall& call, Shooting& own) {
  World& world = call.world;
  Volley& volley = own.progress;
  if (!world.has<Transform>(call.self) || (!call.first && world.has<Dead>(call.self))) return Status::failure;
  if (call.first) {
    const Aim aim = aim_at(world, call.self, own.at, 1e4);
    volley.way = direction_of(world, call.self, aim) * math::max(distance(aim.from, aim.to), 1.0F);
  } else if (!volley.wait.advance(world.time_scale(call.self))) {
    return Status::running;
  }
  // Round a whole circle, the first and the last must not be the same.
  const auto count = static_cast<float>(own.count);
  const float between = own.spread / (own.spread == 360 ? count : math::max(count - 1, 1.0F));
  const float first = own.turn * static_cast<float>(volley.waves) - (own.spread == 360 ? 0 : between * (count - 1) / 2);
  const Vec2 from = middle_of(world, call.self);
  for (std::uint32_t i = 0; i < own.count; ++i) {
    const Rotation turn = Rotation::from_degrees(math::wrap(first + between * static_cast<float>(i), -180, 180));
    shoot(world, call.self, own.shot.name,
          {from, from + turn * volley.way, own.at == Place::nowhere() ? Entity{} : own.at.entity});
  }
  volley.wait = world.timer(own.wave_seconds);
  return ++volley.waves < own.waves ? Status::running : Status::success;
}

/// One shot's part of a tick. It keeps no reference into the world while it lands.
class Flier {
 public:
  Flier(World& world, Entity entity, const ShotRule& rule)
      : world_(world),
        entity_(entity),
        rule_(rule),
        by_(world.get<Conjured>(entity)),
        level_(world.level_of(entity)),
        at_(world.get<Transform>(entity).position) {}

  /// Returns whether it goes on.
  bool fly(float scale) {
    if (rule_.flight == Flight::orbiting && !is_beside_owner()) return false;
    Vec2 step = next_step(world_.dt() * scale, scale);
    const float clear =
        rule_.passes_walls || rule_.flight == Flight::orbiting ? 1 : clear_share(world_, level_, at_, step, by_.owner);
    step *= clear;

    bool goes_on = clear == 1;
    for (const CastHit& hit :
         cast_shape_all(world_, {.radius = rule_.radius, .layers = all_layers, .sensor = true}, {at_}, step, level_)) {
      if (!is_prey(hit.entity)) continue;
      const Vec2 part = clamp_length(step, hit.distance);
      const bool is_last = meet(hit.entity, at_ + part);
      if (!world_.has<Shot>(entity_)) return false;
      if (!is_last && rule_.flight != Flight::jumping) continue;
      step = part;
      goes_on = !is_last && jump_from(at_ + step);
      break;
    }
    const auto* wrap = world_.find<Wrap>(level_);
    const Transform to{wrap ? wrap->inside(at_ + step) : at_ + step,
                       rule_.turns ? Rotation::facing(heading()) : Rotation{}};
    world_.edit<Transform>(entity_) = to;
    return !shot().left.advance(scale) && goes_on;
  }

  Vec2 heading() const { return rule_.flight == Flight::orbiting ? perpendicular(seen().direction) : seen().direction; }

 private:
  const Shot& seen() const { return world_.get<Shot>(entity_); }
  Shot& shot() { return world_.edit<Shot>(entity_); }
  bool is_beside_owner() const {
    return world_.has<Transform>(by_.owner) && !world_.has<Dead>(by_.owner) && world_.level_of(by_.owner) == level_;
  }
  bool is_prey(Entity other) const {
    return affects(world_, by_, other, rule_.affects) && !seen().met.contains(other) &&
           (other != by_.owner || (rule_.flight == Flight::jumping && seen().hits > 0));
  }
  Vec2 way_to(Vec2 from, Entity other) const { return way_between(world_, level_, from, middle_of(world_, other)); }

  Entity next_prey(Vec2 from) const {
    for (const Entity other : actors_within(world_, level_, from, rule_.reach)) {
      if (is_prey(other) && (rule_.passes_walls || is_exposed(world_, from, other, by_.owner))) return other;
    }
    return {};
  }

  void home(float seconds) {
    constexpr std::uint32_t ticks_between_looks = 6;
    if (!is_prey(seen().target) || world_.level_of(seen().target) != level_)
      shot().target = (world_.tick() - by_.tick) % ticks_between_looks == 0 ? next_prey(at_) : Entity{};
    if (!seen().target) return;
    const Vec2 wanted = way_to(at_, seen().target), now = seen().direction;
    const float most = rule_.flight == Flight::homing ? math::radians(rule_.turn_degrees) * seconds : math::pi;
    shot().direction = normalized(
        Rotation::from_radians(math::clamp(math::atan2(cross(now, wanted), dot(now, wanted)), -most, most)) * now);
  }

  Vec2 next_step(float seconds, float scale) {
    if (rule_.flight == Flight::homing || (rule_.flight == Flight::jumping && seen().hits > 0)) home(seconds);
    if (rule_.flight != Flight::orbiting)
      return seen().direction * (rule_.speed * seconds * math::min(seen().left.ticks_left / scale, 1.0F));

    // `direction` is from the owner. Those that it has left behind may be met again.
    Shot& own = shot();
    own.direction =
        normalized(Rotation::from_radians(math::min(rule_.speed * seconds / rule_.reach, 1.0F)) * own.direction);
    own.met.erase_if(
        [&](Entity other) { return !world_.has<Transform>(other) || gap_to(world_, at_, other) > rule_.radius + 2; });
    return way_to(at_, by_.owner) + own.direction * rule_.reach;
  }

  /// Returns whether that was its last hit.
  bool meet(Entity target, Vec2 where) {
    shot().met.push_back(target);
    const bool is_last = ++shot().hits >= rule_.hits;
    const ShotLanded landed{{target, by_.owner, entity_, heading(), 1, {at_, where}}, seen().swing};
    land(world_, rule_.deals, landed.contact);
    world_.fire(landed);
    return is_last;
  }

  bool jump_from(Vec2 from) {
    const Entity next = shot().target = next_prey(from);
    if (next) shot().left = world_.timer(rule_.seconds);
    return bool{next};
  }

  World& world_;
  Entity entity_;
  const ShotRule& rule_;
  Conjured by_;
  Level level_;
  Vec2 at_;
};

void fly_shots(World& world) {
  thread_local List<Entity> spare;
  List<Entity> all = std::move(spare);
  world.query<Entity, With<Shot>, With<Conjured>, With<Transform>>().each(
      [&all](Entity entity) { all.push_back(entity); });
  for (const Entity entity : all) {
    if (!world.has<Shot>(entity) || world.time_scale(entity) <= 0) continue;
    const auto* rule = rules_of(world).find<ShotRule>(world.get<Shot>(entity).kind);
    if (!rule) {
      world.destroy(entity);
    } else if (Flier flier{world, entity, *rule}; !flier.fly(world.time_scale(entity)) && world.has<Shot>(entity)) {
      unconjure(world, entity, rule->on_end, flier.heading());
    }
  }
  all.clear();
  spare = std::move(all);
}

Entity newest_shot(const World& world, Entity owner, Name kind) {
  Entity newest;
  if (!world.alive(owner)) return {};
  for (const auto [entity, shot, by] : world.query<Entity, const Shot, const Conjured>().in(world.level_of(owner))) {
    if (by.owner == owner && shot.kind.name == kind && (!newest || by.tick >= world.get<Conjured>(newest).tick))
      newest = entity;
  }
  return newest;
}

}  // namespace

Entity shoot(World& world, Entity from, Name shot, const Aim& aim) {
  const auto* rule = rules_of(world).find<ShotRule>(shot);
  if (!rule || !world.has<Transform>(from)) return {};
  const Vec2 direction = direction_of(world, from, aim);
  const Vec2 start = aim.from + direction * (rule->flight == Flight::orbiting ? rule->reach : 0);
  const Entity entity =
      conjure(world, from, rule->prefab, {start, rule->turns ? Rotation::facing(direction) : Rotation{}});
  if (!entity) return {};
  Timer left = world.timer(rule->seconds);
  if (rule->stops_at_aim && rule->speed > 0)
    left.ticks_left = math::clamp(distance(aim.from, aim.to) / (rule->speed * world.dt()), 0.01F, left.ticks_left);
  world.add(entity, Shot{.kind = {shot}, .direction = direction, .target = aim.target, .left = left});
  if (!rule->sound.name.empty()) play_sound(world, rule->sound.name, from);
  return entity;
}

void shots(Game& game) {
  game.add(conjuring);
  add_rule_kind<ShotRule>(game, "shot", [](const ShotRule& rule, RuleCheck& check) {
    check.refuse_negative("damage", rule.deals.damage);
    if (rule.flight == Flight::jumping && rule.hits < 2) check.refuse("jumping", "to jump, it needs hits of 2 or more");
  });
  add_entity_action(
      game, "shoot",
      "Looses `count` [shots](abilities.md#shots) over `spread` degrees, at a place or straight ahead. Each wave is "
      "turned by `turn` degrees more.",
      shoot_waves);
  require_argument(game, "shoot", "shot");
  add_function(game, "shot_of", "An entity's newest shot of that kind, or none.", newest_shot);
  check_argument<kind::shot>(game, "shot_of", 1);
  game.system(Phase::react, fly_shots).named("rpg.shots").early();
}

}  // namespace orrery::rpg
