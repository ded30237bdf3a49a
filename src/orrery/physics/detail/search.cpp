#include "orrery/physics/detail/search.hpp"

#include <algorithm>
#include <functional>

#include "orrery/world/world.hpp"

namespace orrery::detail {
namespace {

Space& space_of(const World& world, Level level) {
  require(world.exists(level), "that level does not exist; it may have been discarded");
  return Space::of(world, level, Asker::query);
}

struct Found {
  Entity entity;
  Meeting meeting;

  /// Every tie is broken, since pieces are found in no fixed order.
  auto rank() const {
    return std::tuple{meeting.distance, entity,          meeting.is_on_corner, meeting.normal.y,
                      meeting.normal.x, meeting.point.x, meeting.point.y};
  }
};

}  // namespace

Search::Search(const World& world, Level level, const Filter& filter)
    : space_(space_of(world, level)),
      filter_(filter),
      sets_{&space_.fixed(), filter.movers ? &space_.moving() : nullptr, filter.bodies ? &space_.sleeping() : nullptr,
            filter.bodies ? &space_.awake() : nullptr} {}

void Search::each_near(Vec2 start, Vec2 offset, Box area, Delegate<void(const Near&)> visit) {
  const Vec2 reached = start + offset, wrapped = space_.wrap().inside(reached);
  const Vec2 origin = wrapped == reached ? start : wrapped - offset;
  const Reach reach{area.moved(offset).grown(slop), filter_.layers, filter_.mask};
  const Identity identity{.owner = filter_.owner};
  if (filter_.walls) {
    thread_local Obstacles obstacles;
    space_.find_obstacles(reach, identity, origin, obstacles);
    for (std::size_t i = 0; i < obstacles.pieces.size(); ++i) {
      if (obstacles.entities[i] != filter_.owner)
        visit({obstacles.pieces[i], obstacles.entities[i], obstacles.only_sides[i]});
    }
  }
  for (const ColliderSet* set : sets_) {
    if (!set || set->size() == 0) continue;
    for (const Vec2 shift : space_.shifts()) {
      const auto pass_on = [&](std::uint32_t id) {
        const Piece& piece = set->piece(id);
        if (!identity.ignores(piece.identity))
          visit({piece.shape.moved(-(origin + shift)), piece.identity.entity, piece.material.only_side});
      };
      if (set != sets_[0]) set->solids().each_meeting(reach.moved(origin + shift), std::cref(pass_on));
      if (filter_.sensors) set->sensors().each_meeting(reach.moved(origin + shift), std::cref(pass_on));
    }
  }
}

List<CastHit> Search::along(Vec2 start, Vec2 move, Box bounds, Wanted wanted,
                            Delegate<std::optional<Meeting>(const Near&)> test) {
  require(math::is_finite(start.x + start.y + length(move)), "a ray or a cast needs finite ends");
  thread_local std::vector<Found> found;
  found.clear();
  float nearest = math::infinity;
  const auto try_piece = [&](const Near& near) {
    const std::optional<Meeting> meeting = test(near);
    if (!meeting || !(meeting->distance <= (wanted == Wanted::first ? nearest : math::infinity))) return;
    found.push_back({near.entity, *meeting});
    nearest = math::min(nearest, meeting->distance);
  };

  // Short legs keep the search narrow, and let it stop early.
  constexpr float leg_length = 64;
  constexpr std::int32_t most_legs = 4096;
  const std::int32_t legs = 1 + math::min(math::to_int(length(move) / leg_length), most_legs);
  const Vec2 leg = move / static_cast<float>(legs);
  for (std::int32_t i = 0; i < legs; ++i) {
    const Vec2 offset = leg * static_cast<float>(i);
    if (wanted == Wanted::first && nearest + 1 < length(offset)) break;
    each_near(start, offset, bounds.merged(bounds.moved(leg)), std::cref(try_piece));
  }

  std::ranges::sort(found, {}, [](const Found& one) { return std::pair{one.entity, one.rank()}; });
  found.erase(std::ranges::unique(found, {}, &Found::entity).begin(), found.end());
  std::ranges::sort(found, {}, &Found::rank);
  List<CastHit> hits;
  // Adding zero makes -0 and 0 alike, since they tie.
  for (const auto& [entity, meeting] : found)
    hits.push_back({entity, start + meeting.point + Vec2{}, meeting.normal + Vec2{}, meeting.distance + 0});
  return hits;
}

}  // namespace orrery::detail
