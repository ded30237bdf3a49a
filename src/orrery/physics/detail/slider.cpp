#include "orrery/physics/detail/slider.hpp"

#include <algorithm>
#include <functional>

#include "orrery/physics/body.hpp"
#include "orrery/world/world.hpp"

namespace orrery::detail {
namespace {

using Obstacle = Slider::Obstacle;

bool faces(const Obstacle& obstacle, Vec2 normal) { return dot(normal, obstacle.only_side) > 0.5F; }

/// A one-way surface stops only what starts outside it and comes down on it.
std::optional<Impact> impact_of(const Convex& piece, Vec2 move, const Obstacle& obstacle) {
  const std::optional<Impact> impact = cast(piece, move, obstacle.shape);
  if (!impact || obstacle.only_side == Vec2{}) return impact;
  return faces(obstacle, impact->normal) && !overlap(piece, obstacle.shape) ? impact : std::nullopt;
}

/// The part of a shape that lies furthest in a direction.
struct Tip {
  float height = -math::infinity;
  float low = math::infinity, high = -math::infinity;  ///< Across the direction.

  Tip(std::span<const Convex> shape, Vec2 direction) {
    for (const Convex& piece : shape) {
      for (const Vec2 corner : piece.points()) height = math::max(height, dot(corner, direction) + piece.radius);
    }
    for (const Convex& piece : shape) {
      for (const Vec2 corner : piece.points()) {
        if (dot(corner, direction) + piece.radius < height - 8 * slop) continue;
        low = math::min(low, cross(direction, corner));
        high = math::max(high, cross(direction, corner));
      }
    }
  }
};

}  // namespace

Vec2 along(Vec2 velocity, std::span<const Surface> surfaces) {
  for (const Surface& surface : surfaces) velocity = along(velocity, surface.normal);
  for (const Surface& surface : surfaces) {
    if (dot(velocity, surface.normal) < -length(velocity) / 1024) return {};  // It is wedged between two of them.
  }
  return velocity;
}

Vec2 Slider::run(const World& world, Space& space, Entity entity, const Collider& collider, Transform at,
                 const Errand& errand, Leg leg) {
  forget_surfaces();
  shape_.clear();
  add_pieces(shape_, world, entity, collider, {{}, at.rotation});
  const Vec2 unhindered = at.position + errand.move;
  if (shape_.empty()) return unhindered;
  bounds_ = bounds_of(shape_);

  // Short legs keep the search narrow however fast it goes.
  constexpr float leg_length = 32;
  constexpr std::int32_t most_legs = 4096;
  const std::int32_t legs = 1 + math::min(math::to_int(length(errand.move) / leg_length), most_legs);
  const Vec2 part = errand.move / static_cast<float>(legs);
  const Identity identity{entity, collider.owner};
  const Reach reach{bounds_.grown(length(part) + errand.margin + 4 * slop), collider.layers, collider.mask};
  bool is_hindered = false;
  for (std::int32_t i = 0; i < legs; ++i) {
    origin_ = space.wrap().inside(at.position);
    find(world, space, reach, identity, errand);
    Vec2 offset = escape();
    if (offset != Vec2{}) {
      // It may be pushed towards things that the search did not reach.
      const float margin = math::max(bounds_.size().x, bounds_.size().y);
      find(world, space, {reach.box.grown(margin), reach.layers, reach.mask}, identity, errand);
      offset = escape();
      if (length(offset) > margin) offset = {};
    }
    offset = leg(offset, part, i == 0);
    is_hindered = is_hindered || offset != part;
    at.position = origin_ + offset;
    if (offset == Vec2{}) break;
  }
  return is_hindered ? at.position : unhindered;
}

void Slider::find(const World& world, Space& space, const Reach& reach, const Identity& identity,
                  const Errand& errand) {
  space.find_obstacles(reach, identity, origin_, walls_);
  obstacles.clear();
  for (std::size_t i = 0; i < walls_.pieces.size(); ++i)
    obstacles.push_back({walls_.pieces[i], walls_.entities[i], walls_.only_sides[i]});

  bodies_.clear();
  for (const ColliderSet* set : errand.bodies) {
    set->solids().each_meeting(reach.moved(origin_), [&](std::uint32_t id) {
      if (!identity.ignores(set->piece(id).identity)) bodies_.push_back(&set->piece(id));
    });
  }
  std::ranges::sort(bodies_, [](const Piece* a, const Piece* b) { return a->comes_before(*b); });
  for (const Piece* piece : bodies_) {
    const Entity entity = piece->identity.entity;
    const Vec2 only_side = piece->material.only_side;
    const float speed = only_side == Vec2{} ? 0 : length(velocity_at(world, entity, origin_));
    obstacles.push_back({piece->shape.moved(-origin_), entity, only_side,
                         world.get<Body>(entity).kinematic ? Kind::kinematic : Kind::dynamic,
                         speed * world.dt(entity)});
  }
}

/// Calls `visit` with each piece of the shape at `offset`, and the index of each obstacle that it might meet.
template <class Visit>
void Slider::each_near(std::span<const Convex> shape, const Box& bounds, Vec2 offset, Vec2 move, Visit visit) const {
  const Box swept = bounds.merged(bounds.moved(move)).moved(offset);
  for (std::size_t i = 0; i < obstacles.size(); ++i) {
    if (obstacles[i].is_ignored || !swept.overlaps(obstacles[i].shape.bounds())) continue;
    for (const Convex& piece : shape) visit(piece.moved(offset), i);
  }
}

Slider::Hit Slider::deepest(Vec2 offset, Delegate<bool(const Obstacle&)> counts) const {
  Hit hit;
  each_near(shape_, bounds_, offset, {}, [&](const Convex& piece, std::size_t index) {
    const Obstacle& obstacle = obstacles[index];
    if (!counts(obstacle)) return;
    const auto [distance, normal] = separation(piece, obstacle.shape);
    const bool passes =
        obstacle.only_side != Vec2{} && !(faces(obstacle, normal) && distance > -least_overlap - obstacle.travelled);
    if (distance < hit.measure && !passes) hit = {distance, normal, index};
  });
  return hit;
}

void Slider::each_hit(Vec2 offset, Vec2 move, Delegate<void(const Hit&)> visit) const {
  each_near(shape_, bounds_, offset, move, [&](const Convex& piece, std::size_t index) {
    if (const auto impact = impact_of(piece, move, obstacles[index])) visit({impact->fraction, impact->normal, index});
  });
}

std::optional<Slider::Hit> Slider::first_hit(std::span<const Convex> shape, const Box& bounds, Vec2 offset,
                                             Vec2 move) const {
  std::optional<Hit> first;
  each_near(shape, bounds, offset, move, [&](const Convex& piece, std::size_t index) {
    const std::optional<Impact> impact = impact_of(piece, move, obstacles[index]);
    if (impact && (!first || impact->fraction < first->measure)) first = {impact->fraction, impact->normal, index};
  });
  return first;
}

std::optional<Slider::Hit> Slider::first_hit_of_point(Vec2 point, Vec2 move) const {
  const Convex speck{.count = 1, .radius = 2 * slop};
  return first_hit({&speck, 1}, speck.bounds(), point, move);
}

Vec2 Slider::contact_point(Vec2 offset, const Hit& hit) const {
  const Tip own{shape_, -hit.normal}, other{{&obstacles[hit.obstacle].shape, 1}, hit.normal};
  const float shift = cross(hit.normal, offset);
  const float across = (math::max(shift - own.high, other.low) + math::min(shift - own.low, other.high)) / 2;
  return hit.normal * other.height + perpendicular(hit.normal) * across;
}

Vec2 Slider::nudge(Vec2 offset, Vec2 move) const {
  const std::optional<Hit> hit = first_hit(offset, move);
  return offset + move * (hit ? hit->measure : 1);
}

/// The way out of whatever walls the shape starts inside. None if there is no near one.
Vec2 Slider::escape() const {
  constexpr int most_pushes = 8;
  Vec2 offset;
  for (int push = 0; push < most_pushes; ++push) {
    const Hit hit = deepest(offset, [](const Obstacle& obstacle) { return obstacle.kind == Kind::wall; });
    if (hit.measure > -least_overlap) return offset;
    offset -= hit.normal * hit.measure;
  }
  return {};
}

Vec2 Slider::advance(Vec2 offset, Vec2 move, const Hit& hit) const {
  // Backing out of the surface keeps the rest of the move clear of its seams.
  return hit.measure > 0 ? nudge(offset + move * hit.measure, hit.normal * slop) : offset;
}

Vec2 Slider::travel(Vec2 offset, Vec2 move, Vec2 floor) {
  constexpr int most_hits = 6;
  Vec2 left = move, last_normal;
  for (int i = 0; i < most_hits && left != Vec2{}; ++i) {
    const std::optional<Hit> hit = first_hit(offset, left);
    if (!hit) return settle(offset + left, move);
    offset = advance(offset, left, *hit);
    note(*hit, offset);
    left = along(left * (1 - hit->measure), hit->normal);
    const bool is_cornered = dot(left, last_normal) < -length(left) / 1024 || dot(left, move) <= 0;
    if (is_cornered || dot(hit->normal, floor) >= 1) break;
    last_normal = hit->normal;
  }
  return settle(offset, move);
}

/// Taking the deepest first means that a floor is left before the edge of its next tile is looked at.
Vec2 Slider::settle(Vec2 offset, Vec2 move) {
  constexpr int most_pushes = 4;
  for (int push = 0; push < most_pushes; ++push) {
    const Hit hit = deepest(offset, [](const Obstacle& obstacle) { return obstacle.kind != Kind::dynamic; });
    if (hit.measure > -slop / 256 || hit.measure < -least_overlap) break;
    offset = nudge(offset, hit.normal * -hit.measure);
    if (dot(move, hit.normal) < 0) note(hit, offset);
  }
  return offset;
}

void Slider::note(const Hit& hit, Vec2 offset) {
  const Obstacle& obstacle = obstacles[hit.obstacle];
  for (const Surface& known : surfaces_) {
    if (known.entity == obstacle.entity && dot(known.normal, hit.normal) > 0.999F) return;
  }
  const Vec2 point = obstacle.kind == Kind::dynamic ? origin_ + contact_point(offset, hit) : Vec2{};
  surfaces_.push_back({obstacle.entity, hit.normal, point});
}

}  // namespace orrery::detail
