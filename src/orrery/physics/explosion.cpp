#include "orrery/physics/explosion.hpp"

#include <algorithm>
#include <functional>

#include "orrery/physics/body.hpp"
#include "orrery/physics/detail/search.hpp"
#include "orrery/world/world.hpp"

namespace orrery {
namespace {

using detail::Near;

/// A piece within the radius. All is relative to the centre.
struct Exposed {
  Near near;
  Vec2 nearest;

  auto rank() const {
    const Vec2 middle = near.shape.middle();
    return std::tuple{near.entity, length_squared(nearest), nearest.x, nearest.y, middle.x, middle.y};
  }
};

/// How wide the pieces are across a direction, as far as the blast reaches.
float width_of(std::span<const Exposed> pieces, Vec2 way, float radius) {
  float low = radius, high = -radius;
  for (const Exposed& piece : pieces) {
    for (const Vec2 corner : piece.near.shape.points()) {
      low = math::min(low, cross(way, corner) - piece.near.shape.radius);
      high = math::max(high, cross(way, corner) + piece.near.shape.radius);
    }
  }
  return math::min(high, radius) - math::max(low, -radius);
}

bool is_sheltered(const World& world, const Explosion& explosion, Level level, Vec2 nearest) {
  const auto test = [nearest](const Near& wall) -> std::optional<detail::Meeting> {
    const std::optional<detail::Meeting> meeting = detail::meet_ray(nearest, wall.shape);
    // The floor that a body rests on is not in the way.
    return meeting && wall.only_side == Vec2{} && meeting->distance < length(nearest) - 1 ? meeting : std::nullopt;
  };
  detail::Search walls{world, level, {explosion.layers, explosion.mask, explosion.owner, false, false, false}};
  return !walls.along(explosion.center, nearest, {}, detail::Wanted::first, test).empty();
}

}  // namespace

List<Entity> explode(World& world, const Explosion& explosion, Level level) {
  const Vec2 center = explosion.center;
  const float radius = explosion.radius;
  require(radius > 0 && math::is_finite(center.x + center.y + radius + explosion.strength),
          "an explosion needs finite numbers and a positive radius");
  std::vector<Exposed> exposed;
  const auto note = [&](const Near& near) {
    const Vec2 nearest = nearest_point(near.shape, {});
    if (length(nearest) < radius && !world.get<Body>(near.entity).kinematic) exposed.push_back({near, nearest});
  };
  const detail::Filter bodies{
      .layers = explosion.layers, .mask = explosion.mask, .owner = explosion.owner, .movers = false, .walls = false};
  detail::Search{world, level, bodies}.each_near(center, {}, Box{}.grown(radius), std::cref(note));
  std::ranges::sort(exposed, {}, &Exposed::rank);

  List<Entity> pushed;
  for (auto first = exposed.begin(), end = first; first != exposed.end(); first = end) {
    const Entity body = first->near.entity;
    end = std::find_if(first, exposed.end(), [body](const Exposed& piece) { return piece.near.entity != body; });
    if (explosion.walls_shelter && is_sheltered(world, explosion, level, first->nearest)) continue;

    // From inside a body it pushes towards the middle, and from the very middle, up.
    Vec2 way = normalized(length(first->nearest) > detail::slop ? first->nearest : first->near.shape.middle());
    if (way == Vec2{}) way = {0, -1};
    const float impulse =
        explosion.strength * (1 - length(first->nearest) / radius) * width_of({first, end}, way, radius);
    const Vec2 position = world.get<Transform>(body).position;
    apply_impulse(world, body, way * impulse,
                  position + world.get<Wrap>(level).shortest(position, center + first->nearest));
    pushed.push_back(body);
  }
  return pushed;
}

}  // namespace orrery
