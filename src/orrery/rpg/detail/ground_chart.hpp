#pragma once

#include "orrery/physics/collider.hpp"
#include "orrery/rpg/ground.hpp"
#include "orrery/scene/placed_map.hpp"

namespace orrery::rpg {

/// Finds the ground of a level. It lasts until entities are moved between tables or destroyed.
class GroundChart {
 public:
  GroundChart(const World& world, Level level);

  Ref<kind::ground> at(Vec2 point) const;
  /// Whether a walker could stand there: on the maps, on firm ground, and clear of walls.
  bool is_footing(Vec2 point, const Collider& feet) const;
  /// The nearest such point within 512 pixels, or else the one given.
  Vec2 footing_near(Vec2 point, const Collider& feet) const;
  /// Around the level's maps. It is empty if there are none.
  Box bounds() const { return bounds_; }

 private:
  struct Map {
    MapReader reader;
    List<const std::vector<Name>*> tiles;  ///< By tileset and index.
  };
  struct Layer {
    std::size_t map = 0, index = 0;
    Vec2 origin;
    Name ground;  ///< Of its tiles that name none.
  };
  struct Patch {
    Entity zone;
    List<Vec2> corners;
    Name ground;
  };

  const World& world_;
  Level level_;
  List<Map> maps_;
  List<Layer> layers_;   ///< From the top.
  List<Patch> patches_;  ///< From the one that wins.
  Box bounds_;
};

}  // namespace orrery::rpg
