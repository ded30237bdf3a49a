#include "orrery/rpg/detail/targeting.hpp"

#include "orrery/rpg/aiming.hpp"
#include "orrery/rpg/reach.hpp"

namespace orrery::rpg {
namespace {

bool is_for_actors(const AbilityRule& rule) { return rule.aim >= Targeting::foe; }

bool will_do(const World& world, Entity actor, const AbilityRule& rule, Entity target) {
  if (!world.has<Actor>(target) || world.level_of(target) != world.level_of(actor)) return false;
  if (rule.aim == Targeting::fallen)
    return world.has<Dead>(target) && stance_between(world, actor, target) == Stance::ally;
  return is_among(world, actor, target,
                  rule.aim == Targeting::foe    ? Sides::foes
                  : rule.aim == Targeting::ally ? Sides::allies
                                                : Sides::others);
}

bool is_in_reach(const World& world, Entity actor, const AbilityRule& rule, Entity target) {
  const Vec2 middle = middle_of(world, actor);
  return gap_to(world, middle, target) <= rule.range &&
         (rule.through_walls || is_exposed(world, middle, target, actor));
}

/// A number that is not finite is in no range.
bool is_in_reach(const World& world, Entity actor, const AbilityRule& rule, Vec2 point) {
  const Vec2 middle = middle_of(world, actor);
  return distance(middle, point) <= rule.range + 0.5F &&
         (rule.through_walls || clear_share(world, world.level_of(actor), middle, point - middle, actor) == 1);
}

Vec2 within_reach(const World& world, Entity actor, const AbilityRule& rule, Vec2 point) {
  const Vec2 middle = middle_of(world, actor), way = clamp_length(point - middle, rule.range);
  const float share = rule.through_walls ? 1 : clear_share(world, world.level_of(actor), middle, way, actor);
  // A little short of a wall, so that rounding cannot put it behind.
  return middle + way * (share < 1 ? 0.999F * share : 1);
}

}  // namespace

CastRefusal settle_aim(const World& world, Entity actor, const AbilityRule& rule, Aim& aim) {
  const Vec2 middle = middle_of(world, actor);
  if (rule.aim == Targeting::self) {
    aim = {middle, middle, actor};
  } else if (is_for_actors(rule)) {
    if (!will_do(world, actor, rule, aim.target)) return CastRefusal::no_target;
    if (!is_in_reach(world, actor, rule, aim.target)) return CastRefusal::out_of_range;
    aim = aim_at(world, actor, {aim.target}, 0);
  } else {
    const bool is_line = rule.aim == Targeting::line;
    if (!math::is_finite(distance(middle, aim.to))) return CastRefusal::out_of_range;
    if (rule.aim == Targeting::direction) {
      aim.to = middle + direction_of(world, actor, {middle, aim.to}) * rule.range;
    } else if (!is_in_reach(world, actor, rule, aim.to) || (is_line && !is_in_reach(world, actor, rule, aim.from))) {
      return CastRefusal::out_of_range;
    }
    if (!is_line) aim.from = middle;
    if (!will_do(world, actor, rule, aim.target) || !is_in_reach(world, actor, rule, aim.target)) aim.target = {};
  }
  return CastRefusal::none;
}

std::optional<Aim> aim_at_release(const World& world, Entity actor, const AbilityRule& rule, Aim aim) {
  if (is_for_actors(rule))
    return will_do(world, actor, rule, aim.target) ? std::optional{aim_at(world, actor, {aim.target}, 0)}
                                                   : std::nullopt;
  const Vec2 middle = middle_of(world, actor);
  if (rule.aim == Targeting::self || rule.aim == Targeting::direction) aim.to = middle + (aim.to - aim.from);
  if (rule.aim != Targeting::line) aim.from = middle;
  return aim;
}

Vec2 start_of_line(const World& world, Entity actor, const AbilityRule& rule) {
  return within_reach(world, actor, rule, aim_of(world, actor, rule.range).to);
}

Aim aim_for(const World& world, Entity actor, const AbilityRule& ability) {
  const Vec2 middle = middle_of(world, actor);
  if (ability.aim == Targeting::self) return {middle, middle, actor};
  Aim aim = aim_of(world, actor, ability.range);
  if (ability.aim == Targeting::direction)
    return {middle, middle + direction_of(world, actor, aim) * ability.range, aim.target};
  if (is_for_actors(ability)) {
    Entity best;
    const auto miss = [&](Entity other) { return gap_to(world, aim.to, other); };
    for (const Entity other : actors_within(world, world.level_of(actor), middle, ability.range)) {
      if (will_do(world, actor, ability, other) && is_in_reach(world, actor, ability, other) &&
          (!best || miss(other) < miss(best)))
        best = other;
    }
    return best ? aim_at(world, actor, {best}, 0) : Aim{middle, aim.to};
  }
  aim.to = within_reach(world, actor, ability, aim.to);
  if (ability.aim != Targeting::line) return aim;

  // One that has not been drawn out lies across the way that it is aimed.
  const auto* caster = world.find<Caster>(actor);
  aim.from = caster && caster->aiming ? within_reach(world, actor, ability, caster->line_start) : aim.to;
  if (distance(aim.from, aim.to) >= 8) return aim;
  const Vec2 center = middle + clamp_length(aim.to - middle, 0.6F * ability.range);
  const Vec2 across = perpendicular(direction_of(world, actor, {middle, aim.to})) * (ability.range / 3);
  return {within_reach(world, actor, ability, center - across), within_reach(world, actor, ability, center + across)};
}

}  // namespace orrery::rpg
