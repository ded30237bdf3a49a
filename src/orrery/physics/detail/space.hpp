#pragma once

#include "orrery/physics/contacts.hpp"
#include "orrery/physics/detail/character_walls.hpp"
#include "orrery/physics/detail/collider_index.hpp"
#include "orrery/physics/detail/pair_finder.hpp"
#include "orrery/physics/detail/tile_clearance.hpp"
#include "orrery/physics/detail/tile_outlines.hpp"
#include "orrery/scene/motion.hpp"

namespace orrery {
class Content;
}

namespace orrery::detail {

/// What blocks a collider near some place, relative to that place.
struct Obstacles {
  Pieces pieces;
  std::vector<Entity> entities;  ///< For each piece, its wall or its map.
  std::vector<Vec2> only_sides;  ///< For each piece, its `Material::only_side`.
};

/// The shapes of one level, ready to search. It is a cache.
class Space {
 public:
  /// It lasts until the world's colliders or maps change, or another is asked for.
  static Space& of(const World& world, Level level, Asker asker = Asker::system);

  /// For a system that is about to run many queries. What has been written so far is then not compared again in each.
  static void prepare_for_queries(const World& world);

  /// The colliders with none of Body, Displacement and Attached.
  const ColliderSet& fixed() const { return fixed_.set(); }
  // Each of these is brought up to date when it is asked for.
  /// Those with Displacement or Attached.
  const ColliderSet& moving();
  const ColliderSet& sleeping();
  const ColliderSet& awake();
  std::array<const ColliderSet*, 4> all_sets() { return {&fixed(), &moving(), &sleeping(), &awake()}; }

  /// What bodies hit, and cannot move.
  std::array<const ColliderSet*, 2> obstacles_to_bodies() { return {&fixed(), &characters_.set()}; }
  /// Brings the characters among those up to date, and counts what has changed among `fixed_changes`.
  void refresh_characters() { characters_.update(*world_, level_, fixed_.changes); }

  ColliderChanges& fixed_changes() { return fixed_.changes; }
  ColliderChanges& sleeping_changes() { return sleeping_.changes; }
  bool has_maps() const { return !maps_.empty(); }
  /// It changes whenever the solid tiles may have. It is not state.
  std::uint64_t tiles_version() const;
  /// Visits the pieces of the solid tiles' outlines that `reach` meets, in an order that depends only on the state.
  void each_tile_piece(const Reach& reach, Delegate<void(const Piece&)> visit);
  /// If the middle of a shape is inside solid tiles, where outlines do not block, a piece that pushes it out.
  std::optional<Piece> way_out_of_tiles(const Reach& reach, Vec2 middle);

  const Wrap& wrap() const { return wrap_; }
  /// No shift, then those that carry a shape across the Wrap's edges, each followed by its opposite.
  std::span<const Vec2> shifts() const { return shifts_; }

  bool has_obstacles() const { return fixed().size() != 0 || !maps_.empty(); }
  /// Quickly, and true only if `reach` meets no obstacle.
  bool is_surely_clear(const Reach& reach);
  /// Finds at least the obstacles that `reach` meets, in an order that depends only on the state. Its box is relative
  /// to `origin`.
  void find_obstacles(const Reach& reach, const Identity& identity, Vec2 origin, Obstacles& found);
  /// In order, and each once. Only for a system.
  void find_contacts(std::vector<Contact>& found, bool awake_have_sensors);

 private:
  void refresh_wrap();
  void refresh_maps();
  std::uint64_t tiles_stamp();
  bool may_meet_tiles(const Reach& reach);
  TileOutlines::Source outline_source(std::size_t map);
  template <class... Queries>
  void refresh(ColliderIndex& index, const Queries&... queries);
  /// Adds the overlaps between two sets, or within one; of two solids only if `solids_too`.
  void cross(const ColliderSet& a, const ColliderSet& b, bool solids_too, std::vector<Contact>& found);
  /// The same within one grid of a set, where nothing wraps.
  void cross_within(const ColliderSet& set, const LooseGrid& grid, std::vector<Contact>& found);

  const World* world_ = nullptr;
  const Content* content_ = nullptr;
  Level level_;
  Asker asker_ = Asker::system;
  std::optional<std::uint64_t> queried_tick_;
  Wrap wrap_;
  std::vector<Vec2> shifts_{{}};

  Survey survey_;
  ColliderIndex fixed_, moving_, sleeping_, awake_;
  CharacterWalls characters_;
  std::vector<SolidTiles> maps_;
  std::vector<TileOutlines> outlines_;  ///< For each map.
  TileClearance clearance_;
  std::optional<std::uint64_t> tiles_stamp_;
  std::optional<std::uint64_t> maps_hash_;
  /// Those among the fixed and sleeping colliders, and the versions of the two for which they were found.
  std::vector<Contact> resting_contacts_;
  std::optional<std::pair<std::uint64_t, std::uint64_t>> resting_versions_;
  std::vector<const Piece*> walls_;
  PairFinder pair_finder_;
};

/// The main level, the others, and the place of things in no level.
List<Level> every_level(const World& world);

}  // namespace orrery::detail
