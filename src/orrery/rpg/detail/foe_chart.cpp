#include "orrery/rpg/detail/foe_chart.hpp"

#include <algorithm>

#include "orrery/logic/detail/trees/pass.hpp"
#include "orrery/physics/body.hpp"
#include "orrery/physics/physics.hpp"
#include "orrery/rpg/reach.hpp"

namespace orrery::rpg {
namespace {

/// Where the foes of one faction are in one level.
class FoeChart {
 public:
  bool may_have_near(const World& world, Entity actor, float range, std::uint64_t pass) {
    // Fewer searches are quicker than charting.
    constexpr std::uint32_t least_looks = 32;
    if (std::exchange(pass_, pass) != pass) looks_ = 0;
    if (++looks_ < least_looks) return true;
    if (looks_ == least_looks) chart(world);
    const Vec2 middle = middle_of(world, actor);
    const float reach = range + widest_ + 1;
    for (auto foe = std::ranges::lower_bound(foes_, middle.x - reach, {}, &Vec2::x);
         foe != foes_.end() && foe->x <= middle.x + reach; ++foe) {
      if (length_squared(*foe - middle) <= reach * reach) return true;
    }
    return false;
  }

  Level level;
  Ref<kind::faction> faction;

 private:
  void chart(const World& world) {
    foes_.clear();
    widest_ = 0;
    std::optional<Ref<kind::faction>> latest;
    bool is_foe = false;
    world.query<Entity, const Bearing, const Transform, const Collider>().in(level).each(
        [&](Entity other, const Bearing& bearing, const Transform& at, const Collider& collider) {
          if (std::exchange(latest, bearing.faction) != bearing.faction)
            is_foe = stance_of_factions(world, faction, bearing.faction) == Stance::foe;
          if (!is_foe) return;
          const float own = collider.radius > 0 ? collider.radius : length(collider.size) / 2;
          const bool is_plain = !collider.outline && !world.has<ExtraShapes>(other);
          widest_ = math::max(widest_, is_plain ? length(collider.offset) + own : math::infinity);
          foes_.push_back(at.position);
        });
    std::ranges::sort(foes_, {}, &Vec2::x);
  }

  std::uint64_t pass_ = 0;
  std::uint32_t looks_ = 0;
  std::vector<Vec2> foes_;  ///< From left to right.
  float widest_ = 0;
};

}  // namespace

bool may_have_foe_near(const World& world, Entity actor, float range) {
  const auto& pass = world.cache<trees::BrainPass>();
  const auto& bearing = world.get<Bearing>(actor);
  const Level level = world.level_of(actor);
  if (!pass.is_running || bearing.peace == Peace::arena || world.get<Wrap>(level).area != Box{}) return true;
  auto& charts = world.cache<std::vector<FoeChart>>();
  auto found = std::ranges::find_if(
      charts, [&](const FoeChart& each) { return each.level == level && each.faction == bearing.faction; });
  if (found == charts.end()) {
    found = charts.emplace(found);
    found->level = level;
    found->faction = bearing.faction;
  }
  return found->may_have_near(world, actor, range, pass.number);
}

}  // namespace orrery::rpg
