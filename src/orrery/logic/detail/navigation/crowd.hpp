#pragma once

#include <span>
#include <vector>

#include "orrery/core/geometry.hpp"
#include "orrery/world/entity.hpp"

namespace orrery::nav {

/// Local avoidance. Members give way to each other but never block each other, so they cannot jam: where there is no
/// room to pass, they squeeze by.
class Crowd {
 public:
  struct Member {
    Vec2 middle;
    float radius = 0;
    bool flies = false;
    bool has_arrived = false;
    Entity entity, target;
    std::uint64_t errand = 0;  ///< Equal for those with one goal; 0 for one that has none.
    Vec2 wish;                 ///< As a share of its speed.
    Vec2 latest;               ///< How it steered in the tick before.
    float stride = 0;          ///< Pixels a tick, at full speed.
    Vec2 goal;                 ///< Of its middle.
    float patience = 1;        ///< How far it still gives way to strangers. It runs out while it gets nowhere.
  };

  struct Advice {
    Vec2 steering;                ///< As a share of its speed.
    bool meets_mates = false;     ///< It touches one with the same errand.
    bool meets_arrivals = false;  ///< And one of those has arrived.
    bool is_goal_taken = false;   ///< It touches one who stands on its goal.
  };

  /// Call it once `members` is filled.
  void index();
  Advice advise(std::size_t member) const;

  std::vector<Member> members;

 private:
  struct Entry {
    Vec2 middle;
    float radius = 0;
    std::uint32_t member = 0;
  };

  struct Filing {
    std::uint32_t bucket, member;
  };

  Int2 cell_at(Vec2 point) const;
  std::size_t bucket_of(Int2 cell) const;

  /// The grid repeats every `side_` cells. Each member is filed wherever one of the mean size would notice it.
  float cells_per_pixel_ = 0;
  std::int32_t side_ = 0;
  std::vector<Filing> filings_;
  std::vector<std::uint32_t> starts_;
  std::vector<Entry> entries_;
};

}  // namespace orrery::nav
