#pragma once

#include <span>
#include <vector>

#include "orrery/scene/placed_map.hpp"

namespace orrery::detail {

/// Part of a caster's outline, which goes clockwise: the inside is on its right.
struct Edge {
  Vec2 from, to;
};

/// The outline of one map's tiles that cast shadows, without the sides that tiles share, and with straight runs joined.
class TileEdges {
 public:
  /// Brings it up to date for at least that area, from the map's origin. It does little while the same chunks are
  /// asked for.
  void update(const MapReader& map, Box area, std::uint64_t revision);

  /// From the map's origin.
  std::span<const Edge> edges() const { return edges_; }
  /// Of tiles' polylines, which have no inside.
  std::span<const Edge> lines() const { return lines_; }

 private:
  void add_tile(const MapReader& map, std::size_t layer, Int2 cell, Tile tile);
  void add_polygon(std::span<const Vec2> corners, const Affine& placement);
  void join();

  std::uint64_t version_ = 0;
  std::vector<Edge> edges_, lines_;
};

}  // namespace orrery::detail
