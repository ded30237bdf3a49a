#include "orrery/scene/zone.hpp"

#include <tuple>

#include "orrery/scene/outlines.hpp"
#include "orrery/scene/tile_map.hpp"
#include "orrery/world/detail/player_index.hpp"

namespace orrery {

List<Vec2> zone_corners(const World& world, Entity zone) {
  const auto* found = world.find<Zone>(zone);
  if (!found) return {};
  List<Vec2> corners;
  if (const Box area = found->area; !area.empty()) {
    corners = {area.min, {area.max.x, area.min.y}, area.max, {area.min.x, area.max.y}};
  } else if (const auto* object = world.find<MapObject>(zone); object && is_closed(object->outline)) {
    corners = corners_of(object->outline);
  }
  const auto& at = world.get<Transform>(zone);
  for (Vec2& corner : corners) corner = at * corner;
  return corners;
}

bool zone_contains(const World& world, Entity zone, Vec2 point) {
  return polygon_contains(zone_corners(world, zone), point);
}

bool zone_outranks(const World& world, Entity a, Entity b) {
  const auto rank = [&world](Entity zone) {
    return std::tuple{world.get<Zone>(zone).priority, -math::abs(signed_area(zone_corners(world, zone))), zone};
  };
  return rank(a) > rank(b);
}

Entity zone_at(const World& world, Level level, Vec2 point, Delegate<bool(Entity)> wanted) {
  Entity best;
  for (const auto [zone] : world.query<Entity, With<Zone>>().in(level)) {
    if ((wanted && !wanted(zone)) || !zone_contains(world, zone, point)) continue;
    if (!best || zone_outranks(world, zone, best)) best = zone;
  }
  return best;
}

Entity zone_of(const World& world, Player player, Delegate<bool(Entity)> wanted) {
  const Level level = world.level_of(player);
  const Entity body = detail::first_of_player(
      world, player, [&](Entity each) { return world.level_of(each) == level && world.has<Transform>(each); });
  return body ? zone_at(world, level, world.get<Transform>(body).position, wanted) : Entity{};
}

}  // namespace orrery
