#include <bit>

#include "orrery/logic/detail/navigation/crowd.hpp"
#include "orrery/logic/detail/navigation/walker.hpp"
#include "orrery/physics/detail/space.hpp"
#include "orrery/world/world.hpp"

namespace orrery::nav {
namespace {

std::uint64_t errand_of(const Journey& journey) {
  return 1 | (journey.target ? mix(journey.target.index) : mix(1, std::bit_cast<std::uint64_t>(journey.goal + Vec2{})));
}

/// One tick of one level's navigators. It keeps only its memory from run to run.
class Marshal {
 public:
  void run(World& world, Level level) {
    walkers_.clear();
    crowd_.members.clear();
    standing_.clear();
    scratch_.chart = nullptr;
    Terrain* terrain = nullptr;
    for (const auto [entity, navigator] :
         world
             .query<Entity, const Navigator, With<Journey>, With<JourneyCorners>, With<Displacement>, With<Transform>>()
             .in(level)) {
      if (navigator.status == Travel::idle) {
        if (navigator.avoids) standing_.push_back(entity);
      } else {
        if (!terrain) terrain = &Terrain::of(world, level);
        walkers_.emplace_back(world, *terrain, entity, scratch_);
      }
    }
    if (!terrain) {
      if (world.find<SearchDebt>(level)) world.remove<SearchDebt>(level);
      return;
    }

    for (Walker& walker : walkers_) {
      if (walker.navigator.status != Travel::arrived || walker.journey.target) walker.review();
    }
    serve_searches(world, *terrain, walkers_);
    for (Walker& walker : walkers_) {
      const Vec2 wish = walker.wish();
      if (walker.navigator.avoids) {
        join_crowd(walker, wish, walker.journey.stalled_ticks * world.dt());
      } else {
        walker.move(wish);
      }
    }
    steer(world);
  }

 private:
  /// Even a point takes some room among others.
  static float radius_of(Vec2 half_size) { return math::max(math::max(half_size.x, half_size.y), 2.0F); }

  void join_crowd(const Walker& walker, Vec2 wish, float stalled_seconds) {
    const Travel status = walker.navigator.status;
    crowd_.members.push_back({.middle = walker.position + walker.offset,
                              .radius = radius_of(walker.half_size),
                              .flies = walker.navigator.flies,
                              .has_arrived = status == Travel::arrived,
                              .entity = walker.entity,
                              .target = walker.journey.target,
                              .errand = status == Travel::no_way ? 0 : errand_of(walker.journey),
                              .wish = wish,
                              .latest = walker.latest(),
                              .stride = walker.stride(),
                              .goal = walker.journey.goal + walker.offset,
                              .patience = math::clamp(2 - 4 * stalled_seconds, 0.0F, 1.0F)});
  }

  void steer(const World& world) {
    if (crowd_.members.empty()) return;
    arrivals_.clear();
    for (const Crowd::Member& member : crowd_.members) {
      if (member.has_arrived && !member.target) arrivals_.push_back(member.errand);
    }
    std::ranges::sort(arrivals_);
    for (const Entity entity : standing_) {
      Traveller& traveller = scratch_.traveller;
      describe_build(world, entity, traveller);
      crowd_.members.push_back({.middle = world.get<Transform>(entity).position + traveller.offset,
                                .radius = radius_of(traveller.size / 2),
                                .flies = traveller.flies,
                                .entity = entity});
    }
    crowd_.index();

    std::size_t index = 0;
    for (Walker& walker : walkers_) {
      if (!walker.navigator.avoids) continue;
      const Crowd::Member& member = crowd_.members[index++];
      const Crowd::Advice advice = member.errand == 0 ? Crowd::Advice{} : crowd_.advise(index - 1);
      if (walker.navigator.status == Travel::moving && !member.target && is_in_throng(walker, member, advice)) {
        walker.arrive();
        walker.move({});
      } else {
        walker.move(advice.steering);
      }
    }
  }

  /// Not all can stand on one point, so one has arrived when it joins those who have, if they would reach so far as a
  /// round crowd; or when it is held up among them.
  bool is_in_throng(const Walker& walker, const Crowd::Member& member, const Crowd::Advice& advice) const {
    const float left = distance(member.middle, member.goal) - walker.journey.within;
    const bool is_jostled = advice.meets_mates && left <= member.radius + member.stride;
    if ((advice.is_goal_taken || is_jostled) && walker.is_on_last_leg()) return true;
    if (!advice.meets_arrivals) return false;
    const auto count = static_cast<float>(std::ranges::equal_range(arrivals_, member.errand).size());
    return left <= member.radius * (1 + 1.2F * math::sqrt(count)) || walker.journey.stalled_ticks > 20;
  }

  std::vector<Walker> walkers_;
  std::vector<Entity> standing_;
  std::vector<std::uint64_t> arrivals_;  ///< The errands of those who have come to a point, in order.
  Crowd crowd_;
  Walker::Scratch scratch_;
};

}  // namespace

void prepare_terrain(World& world) {
  if (world.query<With<Navigator>>().empty()) return;
  for (const Level level : detail::every_level(world)) {
    if (!world.frozen(level) && !world.query<With<Navigator>>().in(level).empty())
      Terrain::of(world, level, detail::Asker::system);
  }
}

void move_navigators(World& world) {
  if (world.query<With<Navigator>>().empty()) return;
  for (const Level level : detail::every_level(world)) {
    if (!world.frozen(level)) world.cache<Marshal>().run(world, level);
  }
}

}  // namespace orrery::nav
