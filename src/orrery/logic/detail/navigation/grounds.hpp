#pragma once

#include <span>

#include "orrery/logic/detail/navigation/floor.hpp"
#include "orrery/logic/paths.hpp"
#include "orrery/scene/placed_map.hpp"

namespace orrery::nav {

/// What the tiles of some maps cost one kind of traveller. It lasts until their layouts change.
class Grounds {
 private:
  struct Layer {
    std::size_t index = 0;
    Vec2 offset;
    std::optional<Cost> cost;  ///< Of its tiles that have none of their own.
  };

  struct Map {
    Entity entity;
    Box bounds;
    std::vector<Layer> layers;                            ///< From the top. Only those that may give a cost.
    std::vector<std::vector<std::optional<Cost>>> tiles;  ///< By tileset and index.
  };

 public:
  Grounds(const World& world, std::span<const Entity> maps, const Traveller& traveller);

  /// Of ground that can be stood on.
  Cost cheapest = plain_cost, dearest = plain_cost;

  /// Looks up points within an area. It lasts until the world changes, or another is made.
  class Reader {
   public:
    Reader(const World& world, const Grounds& grounds, Box area);

    bool is_on_a_map(Vec2 point) const;
    /// That of the top-most tile that has one.
    Cost cost_at(Vec2 point) const;
    bool has_costs() const { return has_costs_; }

   private:
    std::vector<std::pair<const Map*, MapReader>>& maps_;
    bool has_costs_ = false;
  };

 private:
  std::vector<Map> maps_;  ///< From the top.
};

}  // namespace orrery::nav
