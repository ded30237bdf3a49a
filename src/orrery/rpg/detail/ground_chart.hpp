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
  /// The same, but quicker while an actor stays within a cell.
  Ref<kind::ground> under(Entity actor, Vec2 point);
  /// Whether a walker could stand there: on the maps, on firm ground, and clear of walls.
  bool is_footing(Vec2 point, const Collider& feet) const;
  /// The nearest such point within 512 pixels, or else the one given.
  Vec2 footing_near(Vec2 point, const Collider& feet) const;
  /// Around the level's maps. It is empty if there are none.
  Box bounds() const { return bounds_; }

 private:
  struct Map {
    Entity entity;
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

  struct Memo;

  const Patch* patch_at(Vec2 point) const;
  Name of_tiles_at(Vec2 point) const;
  std::uint64_t version() const;

  const World& world_;
  Level level_;
  List<Map> maps_;
  List<Layer> layers_;   ///< From the top.
  List<Patch> patches_;  ///< From the one that wins.
  Box bounds_;
  bool has_one_grid_ = false;  ///< There are layers, and their cells all lie alike.
  std::vector<Memo>* memos_ = nullptr;
  std::uint64_t version_ = 0;
};

}  // namespace orrery::rpg
