#include "orrery/physics/detail/character_walker.hpp"

#include <functional>

namespace orrery::detail {
namespace {

using Hit = Slider::Hit;
using Kind = Slider::Kind;

/// Ground that is this near counts as touched.
constexpr float contact_reach = 8 * slop;

}  // namespace

Walker::Walker(Slider& slider, const Character& character, Vec2 carry)
    : footing{character.ground},
      slider_(slider),
      character_(character),
      upright_(character),
      // The excess lets a slope of exactly that angle count.
      floor_(upright_.up * (1.001F / math::cos(math::radians(character.steepest_degrees)))),
      carry_(carry) {}

float Walker::snap_reach(float distance) const {
  if (character_.snap_distance == 0) return contact_reach;
  return contact_reach + character_.snap_distance + math::abs(distance) * math::sqrt(length_squared(floor_) - 1);
}

float Walker::margin(Vec2 move) const {
  constexpr float longest_leg = 32, room_to_give_way = 8;
  if (upright_.is_top_down()) return room_to_give_way;
  const float distance = math::min(length(move), longest_leg);
  return length(carry_) + room_to_give_way + character_.step_height + character_.snap_distance +
         distance * length(floor_);
}

Vec2 Walker::walk(Vec2 offset, Vec2 move, bool is_first) {
  ignore({});
  if (is_first) offset = give_way(ride(offset));
  if (upright_.is_top_down()) return move == Vec2{} ? offset : slider_.travel(offset, move);

  // Rising first and falling last keeps a slope from adding to a jump, and lets a step be cleared at the top of one.
  const float rise = dot(move, upright_.up), distance = dot(move, upright_.right);
  if (rise > 0) {
    footing = {};
    const Vec2 risen = slider_.travel(offset, upright_.up * rise);
    const bool is_held_down = dot(risen - offset, upright_.up) < rise / 2;
    offset = stride(risen, distance);
    if (!is_held_down) return offset;
  } else {
    offset = stride(offset, distance);
  }
  std::optional<Rest> rest;
  if (footing.entity) rest = find_rest(offset, snap_reach(distance));
  if (!rest) {
    if (rise < 0) offset = slider_.travel(offset, upright_.up * rise, floor_);
    rest = find_rest(offset, contact_reach);
  }
  footing = rest ? rest->footing : Footing{};
  return rest ? rest->offset : offset;
}

/// Besides that entity, it passes through what it is dropping through.
void Walker::ignore(Entity entity) {
  const bool drops = character_.drop || character_.dropping.running();
  for (Slider::Obstacle& obstacle : slider_.obstacles) {
    obstacle.is_ignored = obstacle.entity == entity || (drops && obstacle.only_side != Vec2{}) ||
                          (entity && obstacle.kind == Kind::dynamic);
  }
}

/// Dynamic bodies do not hinder this or `give_way`: the solver moves them aside on the next tick.
Vec2 Walker::ride(Vec2 offset) {
  if (carry_ == Vec2{}) return offset;
  ignore(character_.ground);
  offset = slider_.travel(offset, carry_ - offset);  // Getting out of a wall that rose is a part of the ride.
  ignore({});
  slider_.forget_surfaces();
  return offset;
}

Vec2 Walker::give_way(Vec2 offset) {
  constexpr int most_pushes = 4;
  const auto shoves = [ground = character_.ground](const Slider::Obstacle& obstacle) {
    return obstacle.kind == Kind::kinematic || (obstacle.kind == Kind::dynamic && obstacle.entity == ground);
  };
  const Vec2 start = offset;
  for (int push = 0;; ++push) {
    const Hit hit = slider_.deepest(offset, shoves);
    if (hit.measure > -least_overlap) break;
    const Slider::Obstacle& obstacle = slider_.obstacles[hit.obstacle];
    if (push == most_pushes) {
      const bool is_firm = obstacle.kind == Kind::kinematic && obstacle.only_side == Vec2{};
      if (is_firm && hit.measure < -contact_reach) squeezed_by = obstacle.entity;
      break;
    }
    // Ground lifts it straight up, or it would creep down a platform that tilts.
    const Vec2 way = is_walkable(hit.normal) ? upright_.up / dot(hit.normal, upright_.up) : hit.normal;
    ignore(obstacle.entity);
    // It must stay among the obstacles that were found.
    const float room = margin({}) - length(carry_) - distance(start, offset);
    offset = slider_.travel(offset, clamp_length(way * -hit.measure, math::max(room, 0.0F)));
    ignore({});
    if (room + hit.measure < 0) break;
  }
  slider_.forget_surfaces();
  return offset;
}

/// Goes so far to the right, over slopes and steps.
Vec2 Walker::stride(Vec2 offset, float distance) {
  if (distance == 0) return offset;
  constexpr int most_hits = 6;
  const Vec2 up = upright_.up, right = upright_.right, start = offset;
  Vec2 move = right * distance;
  for (int i = 0; i < most_hits; ++i) {
    const std::optional<Hit> hit = slider_.first_hit(offset, move);
    if (!hit) return slider_.settle(offset + move, {});
    offset = slider_.advance(offset, move, *hit);
    const Vec2 level = right * (distance - dot(offset - start, right));
    Slider::Obstacle& obstacle = slider_.obstacles[hit->obstacle];
    const float upness = dot(hit->normal, up);
    if (is_walkable(hit->normal)) {
      move = level - up * (dot(level, hit->normal) / upness);
    } else if (obstacle.kind == Kind::dynamic && upness < -0.8F) {
      obstacle.is_ignored = true;  // It walks out from under what rests on its head.
      move *= 1 - hit->measure;
    } else {
      if (const std::optional<Vec2> stepped = step_up(offset, level)) return *stepped;
      slider_.note(*hit, offset);
      break;
    }
  }
  return slider_.settle(offset, {});
}

std::optional<Vec2> Walker::step_up(Vec2 offset, Vec2 move) {
  if (!footing.entity || character_.step_height == 0) return std::nullopt;
  // It must get far enough over the edge to stand on it.
  if (length(move) < 4 * slop) move = normalized(move) * (4 * slop);
  const float height = character_.step_height + slop;
  const Vec2 raised = slider_.nudge(offset, upright_.up * height), over = slider_.nudge(raised, move);
  if (distance(raised, over) < 3 * slop) return std::nullopt;
  const std::optional<Rest> rest = find_rest(over, height);
  if (!rest || height_above_feet(offset, rest->footing.point - slider_.origin()) > height + slop) return std::nullopt;
  return rest->offset;
}

float Walker::height_above_feet(Vec2 offset, Vec2 point) const {
  float feet = math::infinity;
  for (const Convex& piece : slider_.shape()) {
    for (const Vec2 corner : piece.points()) feet = math::min(feet, dot(corner, upright_.up) - piece.radius);
  }
  return dot(point - offset, upright_.up) - feet;
}

/// Where it would stand if it were let down by up to `reach`.
std::optional<Walker::Rest> Walker::find_rest(Vec2 offset, float reach) {
  const Vec2 up = upright_.up;
  // A hit comes only once the shape has sunk in, which takes longer on a slope.
  const float probe = reach + slop * length(floor_);
  const auto drop_to = [&](const Hit& hit) {
    return hit.measure * probe - slop / math::max(dot(hit.normal, up), 0.125F);
  };
  // Of two that are level it keeps to the one that it has, so that a platform does not lose it to the floor beside.
  const auto rank = [&](const Hit& hit) {
    return drop_to(hit) - (slider_.obstacles[hit.obstacle].entity == footing.entity ? slop : 0);
  };
  std::optional<Hit> first, best;
  const auto consider = [&](const Hit& hit) {
    if (!first || hit.measure < first->measure) first = hit;
    if (is_walkable(hit.normal) && (!best || rank(hit) < rank(*best))) best = hit;
  };
  slider_.each_hit(offset, up * -probe, std::cref(consider));
  if (!first) return std::nullopt;

  // It stays exactly where it is on ground that it already stands on.
  const float drop = drop_to(*first);
  if (drop > slop / 2) offset -= up * drop;
  if (drop < -slop / 2 && is_walkable(first->normal)) offset = slider_.nudge(offset, up * -drop);

  const bool is_level = best && drop_to(*best) < drop + 2 * slop;
  const Hit& hit = is_level ? *best : *first;
  std::optional<Vec2> normal = is_level ? hit.normal : ledge_normal(offset, hit);
  if (!normal && is_wedged(offset)) normal = up;
  if (!normal) return std::nullopt;
  const Slider::Obstacle& ground = slider_.obstacles[hit.obstacle];
  const Vec2 point = slider_.origin() + slider_.contact_point(offset, hit);
  return Rest{offset, {ground.entity, *normal, point, ground.only_side != Vec2{}}};
}

/// A round foot meets the edge of a step at a steep angle, but it is the top of the step that it stands on.
std::optional<Vec2> Walker::ledge_normal(Vec2 offset, const Hit& hit) const {
  const Vec2 up = upright_.up, point = slider_.contact_point(offset, hit);
  if (height_above_feet(offset, point) > character_.step_height + 2 * slop) return std::nullopt;
  const Vec2 inwards = upright_.right * -math::sign(dot(hit.normal, upright_.right));
  const std::optional<Hit> top = slider_.first_hit_of_point(point + inwards * contact_reach + up, up * -2);
  return top && top->measure > 0 && is_walkable(top->normal) ? std::optional{top->normal} : std::nullopt;
}

/// Between two slopes that are too steep it can stand after all, or it could never jump out.
bool Walker::is_wedged(Vec2 offset) {
  const std::size_t known = slider_.surfaces().size();
  const Vec2 slid = slider_.travel(offset, upright_.up * -2);
  const bool is_cornered = slider_.surfaces().size() > 1 && distance(offset, slid) < 3 * slop;
  slider_.forget_surfaces(known);
  return is_cornered;
}

}  // namespace orrery::detail
