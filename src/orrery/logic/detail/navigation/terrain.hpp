#pragma once

#include "orrery/logic/detail/navigation/chart.hpp"
#include "orrery/physics/detail/collider_index.hpp"
#include "orrery/world/world.hpp"

namespace orrery::nav {

/// Follows the maps and walls of one level, and keeps its charts. It is a cache.
class Terrain {
 public:
  /// It and its charts last until the world's walls or maps change, or it is asked for again. A Fault if the level does
  /// not exist.
  static Terrain& of(const World& world, Level level, detail::Asker asker = detail::Asker::query);

  /// A Fault if the level is too large.
  Chart& chart_for(const Traveller& traveller);

  const World& world() const { return *world_; }
  Level level() const { return level_; }
  /// A hash of all that decides the charts. It depends on the state alone, so the world may keep it.
  std::uint64_t seal() const { return mix(mix(layout_hash_, tiles_hash_), walls_hash_); }
  /// It tells apart the content that equal seals may have been made with. It is not state.
  std::uint64_t content_stamp() const { return mix(reinterpret_cast<std::uintptr_t>(content_), content_revision_); }
  /// The shorter side of a tile, as a measure of what is near.
  float tile() const { return math::min(tile_size_.x, tile_size_.y); }
  /// Whether the level goes on beyond its charts, with nothing in the way.
  bool is_endless() const { return maps_.empty() && settings_.area.empty(); }
  bool is_empty() const { return is_endless() && !wall_bounds_; }

 private:
  /// A chunk of tiles that the game has changed.
  struct Edit {
    std::uint64_t hash = 0;
    std::uint32_t map = 0, layer = 0;
    Int2 chunk;
  };

  /// A piece of a wall.
  struct Solid {
    std::uint64_t hash = 0;
    Box bounds;
  };

  void follow_layout();
  void follow_walls(detail::Asker asker);
  void follow_tiles();
  void smudge(Box area);
  void forget_old_charts();
  bool is_on_grid(Vec2 point) const;
  Box area() const;
  Chart::Plan plan_for(const Traveller& rounded, bool is_coarse) const;

  const World* world_ = nullptr;
  const Content* content_ = nullptr;
  std::uint64_t content_revision_ = 0;
  Level level_;
  NavigationSettings settings_;
  std::uint64_t layout_hash_ = 0, tiles_hash_ = 0, walls_hash_ = 0;

  List<Entity> maps_;
  std::vector<float> tile_reaches_;  ///< By map: how far from its cell's middle a tile may matter.
  Box map_bounds_;
  Vec2 grid_origin_, tile_size_;  ///< Of the map with the smallest tiles.
  bool is_orthogonal_ = true;
  bool maps_fill_cells_ = true, walls_fill_cells_ = true;  ///< Whether all that they block is whole cells of that grid.

  std::optional<std::uint64_t> tiles_version_, walls_version_;
  std::vector<Edit> edits_, earlier_edits_;
  std::vector<Solid> solids_, earlier_solids_;
  detail::Survey survey_;
  detail::ColliderIndex walls_;
  std::optional<Box> wall_bounds_;

  struct Entry {
    bool is_coarse = false;
    std::unique_ptr<Chart> chart;
  };
  std::vector<Entry> charts_;  ///< The oldest is first.
  Traveller rounded_;
};

}  // namespace orrery::nav
