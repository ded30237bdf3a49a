#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "orrery/core/list.hpp"
#include "orrery/core/value.hpp"
#include "orrery/scene/grid.hpp"
#include "orrery/scene/sprite.hpp"

namespace orrery {

/// What a cell holds: an id within its map, 0 for nothing, and how the picture is turned.
struct Tile {
  static constexpr std::uint32_t flip_x = 1U << 31;
  static constexpr std::uint32_t flip_y = 1U << 30;
  /// Swaps x and y, before the flips. On a hexagonal grid it turns the tile by 60 degrees instead.
  static constexpr std::uint32_t flip_diagonal = 1U << 29;
  /// Hexagonal grids only.
  static constexpr std::uint32_t turn_120 = 1U << 28;
  static constexpr std::uint32_t id_mask = turn_120 - 1;

  std::uint32_t bits = 0;

  constexpr std::uint32_t id() const { return bits & id_mask; }
  constexpr bool has(std::uint32_t flag) const { return (bits & flag) != 0; }
  explicit constexpr operator bool() const { return id() != 0; }
  bool operator==(const Tile&) const = default;
};
ORRERY_DESCRIBE(Tile, bits);

inline constexpr std::int32_t chunk_side = 16;
/// Row by row.
using ChunkTiles = std::array<Tile, chunk_side * chunk_side>;

/// The chunk that holds a cell.
constexpr Int2 chunk_of(Int2 cell) {
  return {math::floor_div(cell.x, chunk_side), math::floor_div(cell.y, chunk_side)};
}
constexpr IntBox cells_of(Int2 chunk) {
  const Int2 first{chunk.x * chunk_side, chunk.y * chunk_side};
  return {first, first + Int2{chunk_side, chunk_side}};
}
/// Where a cell is among its chunk's tiles.
constexpr std::size_t index_in_chunk(Int2 cell) {
  const std::int32_t index = (cell.y & (chunk_side - 1)) * chunk_side + (cell.x & (chunk_side - 1));
  return static_cast<std::size_t>(index);
}

/// A shape drawn in an editor.
struct Outline {
  enum class Form : std::uint8_t { point, box, ellipse, capsule, polygon, polyline };

  Form form = Form::point;
  /// A box, ellipse or capsule has the four corners of its (perhaps turned or skewed) frame, clockwise from top-left.
  List<Vec2> points;
};
ORRERY_DESCRIBE(Outline::Form, point, box, ellipse, capsule, polygon, polyline);
ORRERY_DESCRIBE((Outline, seen_by(Audience::everyone)), form, points);

struct TileInfo {
  struct Frame {
    std::uint32_t tile = 0;  ///< An index in the same tileset.
    std::uint32_t milliseconds = 0;
  };

  Picture picture;  ///< It has no image where an image collection has a gap.
  std::vector<Frame> animation;
  std::vector<Outline> shapes;        ///< For collision, in pixels from the picture's top-left corner.
  bool solid = false;                 ///< Whether it blocks its whole cell, if it has no shapes.
  bool one_way = false;               ///< It blocks only what comes from above; "above" turns with the picture.
  float friction = 0.6F, bounce = 0;  ///< As for a Collider.
  Name class_name;
  Value properties;
};

/// Content: tiles, by their index.
struct Tileset {
  std::vector<TileInfo> tiles;
  Vec2 offset;                ///< Moves every picture.
  bool fits_grid = false;     ///< Whether pictures are scaled to the map's tile size,
  bool keeps_aspect = false;  ///< and if so, whether they keep their proportions, centred.
  Value properties;
  /// For importers: the point of a tile object that lies at its position, if the tileset says.
  std::optional<Vec2> object_anchor{};
};

/// An affine map from one plane to another.
struct Affine {
  Vec2 origin;
  Vec2 x_axis{1, 0}, y_axis{0, 1};
};

constexpr Vec2 operator*(const Affine& affine, Vec2 point) {
  return affine.origin + affine.x_axis * point.x + affine.y_axis * point.y;
}

/// `inner`, then `outer`.
constexpr Affine operator*(const Affine& outer, const Affine& inner) {
  const Affine linear{{}, outer.x_axis, outer.y_axis};
  return {outer * inner.origin, linear * inner.x_axis, linear * inner.y_axis};
}

/// Takes pixels of a tile's picture to pixels from `Grid::corner_of` its cell, with flips, turns, scaling and the
/// tileset's offset. Drawing and collision both use it, so they agree.
Affine tile_placement(const Grid& grid, const Tileset& tileset, const TileInfo& info, Tile tile);

/// The same for a TileSprite: it takes pixels of the picture into `area`, flipped and turned about its middle.
Affine tile_placement(Box area, const TileInfo& info, Tile tile);

}  // namespace orrery
