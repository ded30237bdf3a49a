// Apart from the rest, so that a game that only links the debug drawing holds no search.

#include "orrery/logic/navigation.hpp"
#include "orrery/world/world.hpp"

namespace orrery {

List<Vec2> way_ahead(const World& world, Entity entity) {
  const auto* navigator = world.find<Navigator>(entity);
  if (!navigator || navigator->status != Travel::moving) return {};
  const nav::Journey& journey = world.get<nav::Journey>(entity);
  const std::span<const Vec2> corners = world.get<nav::JourneyCorners>(entity).points;
  List<Vec2> points;
  points.append(corners.subspan(math::min<std::size_t>(journey.next, corners.size())));
  points.push_back(journey.end);
  return points;
}

}  // namespace orrery
