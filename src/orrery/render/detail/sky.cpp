#include "orrery/render/detail/sky.hpp"

#include <algorithm>

#include "orrery/scene/daylight.hpp"
#include "orrery/scene/light.hpp"
#include "orrery/scene/zone.hpp"
#include "orrery/world/content.hpp"

namespace orrery::detail {
namespace {

Daylight daylight_of(const World& world, const Ambient& ambient) {
  if (!ambient.follows_clock()) return {.light = ambient.color, .fog = ambient.fog};
  const auto* clock = world.find<DayClock>();
  // Before the first tick, the clock is still only on the map.
  for (const auto [placed] : world.query<const DayClock>()) clock = clock ? clock : &placed;
  const auto cycle = ambient.cycle.empty() ? nullptr : world.content().fetch<DayCycle>(ambient.cycle).value;
  const Daylight day =
      (cycle ? *cycle : DayCycle::standard()).at(static_cast<float>((clock ? *clock : DayClock{}).hour));

  const float own = ambient.fog.a / 255.0F, density = own + day.fog.a / 255.0F * (1 - own);
  Color fog = lerp(day.fog, ambient.fog, density > 0 ? own / density : 0);
  fog.a = 255;
  return {.light = day.light * ambient.color, .fog = fog.faded(density)};
}

}  // namespace

std::optional<Sky> sky_of(const Moment& moment, Box visible) {
  const World& world = moment.world();
  std::vector<Entity> zones;
  Entity first;
  for (const auto [entity] : world.query<Entity, With<Ambient>>().in(moment.level())) {
    if (world.has<Zone>(entity)) {
      Box bounds = Box::around({}, {-math::infinity, -math::infinity});
      for (const Vec2 corner : zone_corners(world, entity)) bounds = bounds.merged({corner, corner});
      if (bounds.overlaps(visible)) zones.push_back(entity);
    } else if (!first || entity < first) {
      first = entity;
    }
  }
  const auto* ambient = world.find<Ambient>(moment.level());
  if (!ambient) ambient = first ? world.find<Ambient>(first) : world.find<Ambient>();

  Sky sky;
  if (ambient) {
    const Daylight daylight = daylight_of(world, *ambient);
    sky = {daylight.light, daylight.fog, ambient->tiles_cast_shadows};
    sky.light.a = 255;
  }
  if (zones.empty() && sky.light == Color{} && sky.fog.a == 0) return std::nullopt;
  std::ranges::sort(zones, [&world](Entity a, Entity b) { return zone_outranks(world, b, a); });
  for (const Entity zone : zones) {
    sky.shelters.push_back({zone_corners(world, zone), daylight_of(world, world.get<Ambient>(zone)).light});
  }
  return sky;
}

}  // namespace orrery::detail
