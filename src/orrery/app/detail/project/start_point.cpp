#include "orrery/app/detail/project/start_point.hpp"

#include <algorithm>

#include "orrery/physics/queries.hpp"
#include "orrery/scene/named.hpp"
#include "orrery/scene/placed_map.hpp"

namespace orrery::app {
namespace {

bool marks_start(Name name) {
  std::string letters;
  for (const char c : name.view()) {
    if (const char lower = static_cast<char>(c | 0x20); lower >= 'a' && lower <= 'z') letters += lower;
  }
  constexpr std::array words{"player",     "playerstart", "playerspawn", "start",
                             "startpoint", "spawn",       "spawnpoint",  "hero"};
  return std::ranges::count(words, letters) > 0;
}

std::optional<Vec2> marked_start(const World& world) {
  for (const auto [object, transform, named] : world.query<const MapObject, const Transform, const Named*>()) {
    if (!marks_start(object.class_name) && !(named && marks_start(named->name))) continue;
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

}  // namespace orrery::app
