#include "orrery/app/detail/project/start_point.hpp"

#include <algorithm>

#include "orrery/core/ascii.hpp"
#include "orrery/physics/queries.hpp"
#include "orrery/scene/named.hpp"
#include "orrery/scene/placed_map.hpp"
#include "orrery/world/content.hpp"

namespace orrery::app {
namespace {

bool marks_start(Name name) {
  std::string letters;
  for (const char c : name.view()) {
    if (ascii::is_letter(c)) letters += ascii::lower(c);
  }
  constexpr std::array words{"player",     "playerstart", "playerspawn", "start",
                             "startpoint", "spawn",       "spawnpoint",  "hero"};
  return std::ranges::count(words, letters) > 0;
}

bool marks_start(const MapObject& object, const Named* named) {
  return marks_start(object.class_name) || (named && marks_start(named->name));
}

/// The areas of a server's start, of which a point's is empty. Every entry asks, so they are found once.
struct StartAreas {
  Level level = main_level;
  std::vector<Box> areas;
};

StartAreas find_start_areas(World& world, const Collider& feet) {
  const auto* wanted = world.content().find<NewcomersStart>({});
  StartAreas found{wanted ? load_level(world, wanted->map) : main_level, {}};
  const Name name = wanted ? wanted->object : Name{};
  for (const auto [object, transform, named] :
       world.query<const MapObject, const Transform, const Named*>().in(found.level)) {
    if (name.empty() ? !marks_start(object, named) : !named || named->name != name) continue;
    Box area{transform.position, transform.position};
    for (const Vec2 point : object.outline.points) area = area.merged({transform * point, transform * point});
    found.areas.push_back(area);
  }
  if (wanted && found.areas.empty())
    fail(concat(wanted->map, " has no object called \"", name.empty() ? "start" : name.view(), '"'));
  if (!wanted && found.areas.size() <= 1 && (found.areas.empty() || found.areas[0].size() == Vec2{}))
    found.areas = {Box::around(start_point(world, feet), {})};
  return found;
}

std::optional<Vec2> marked_start(const World& world) {
  for (const auto [object, transform, named] :
       world.query<const MapObject, const Transform, const Named*>().in(main_level)) {
    if (!marks_start(object, named)) continue;
    Vec2 sum;
    for (const Vec2 point : object.outline.points) sum += point;
    return transform * (sum / math::max(1.0F, static_cast<float>(object.outline.points.size())));
  }
  return std::nullopt;
}

bool has_ground(const MapReader& map, Int2 cell) {
  for (std::size_t layer = 0; layer < map.layer_count(); ++layer) {
    if (map.holds_tiles(layer) && map.layer(layer).visible && map.tile(layer, cell)) return true;
  }
  return false;
}

/// The first cell to pass the test, in ever larger square rings around `middle`.
template <class Test>
std::optional<Int2> nearest_cell(Int2 middle, Test test) {
  constexpr std::int32_t farthest = 64;
  for (std::int32_t ring = 0; ring <= farthest; ++ring) {
    for (std::int32_t y = -ring; y <= ring; ++y) {
      for (std::int32_t x = -ring; x <= ring; x += math::abs(y) == ring ? 1 : 2 * ring) {
        if (test(middle + Int2{x, y})) return middle + Int2{x, y};
      }
    }
  }
  return std::nullopt;
}

}  // namespace

Vec2 start_point(const World& world, const Collider& feet) {
  const std::optional<Vec2> marked = marked_start(world);
  if (marked && fits(world, feet, {*marked})) return *marked;

  Entity chosen;
  for (const auto [entity] : world.query<Entity, With<PlacedMap>>().in(main_level)) {
    if (!chosen || (marked && MapReader{world, entity}.bounds().contains(*marked))) chosen = entity;
  }
  const MapReader map{world, chosen};
  const Vec2 wanted = marked.value_or(map.bounds().center());
  const auto center_of = [&map](Int2 cell) { return map.origin() + map.grid().center_of(cell); };
  for (const bool needs_ground : {!marked, false}) {
    const std::optional<Int2> found = nearest_cell(map.grid().cell_at(wanted - map.origin()), [&](Int2 cell) {
      return map.cells().contains(cell) && (!needs_ground || has_ground(map, cell)) &&
             fits(world, feet, {center_of(cell)});
    });
    if (found) return center_of(*found);
  }
  return wanted;
}

StartingPlace place_for_newcomer(World& world, const Collider& feet) {
  if (const auto& known = world.cache<StartAreas>(); known.areas.empty() || !world.exists(known.level))
    world.cache<StartAreas>() = find_start_areas(world, feet);
  const auto& start = world.cache<StartAreas>();
  const Box area = world.random().pick(start.areas);
  for (int tries = area.size() == Vec2{} ? 0 : 8; tries > 0; --tries) {
    if (const Vec2 point = world.random().point_in(area); fits(world, feet, {point}, start.level))
      return {start.level, point};
  }
  return {start.level, area.center()};
}

}  // namespace orrery::app
