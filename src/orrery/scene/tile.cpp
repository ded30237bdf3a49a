#include "orrery/scene/tile.hpp"

namespace orrery {
namespace {

Vec2 size_of(const TileInfo& info) { return upper_of(to_vec2(info.picture.area.size()), {1, 1}); }

/// Scales, flips and turns a picture about its middle, and puts that at `center`.
Affine place(Vec2 picture_size, Vec2 scale, Vec2 center, Tile tile, bool hexagonal) {
  const Vec2 flips{tile.has(Tile::flip_x) ? -1.0F : 1.0F, tile.has(Tile::flip_y) ? -1.0F : 1.0F};
  const bool diagonal = tile.has(Tile::flip_diagonal);
  const bool swaps = diagonal && !hexagonal;
  Affine affine{.x_axis = (swaps ? Vec2{0, scale.x} : Vec2{scale.x, 0}) * flips,
                .y_axis = (swaps ? Vec2{scale.y, 0} : Vec2{0, scale.y}) * flips};
  if (hexagonal) {
    constexpr float sin_60 = 0.8660254F;
    constexpr Rotation turns[] = {{1, 0}, {0.5F, sin_60}, {-0.5F, sin_60}, {-1, 0}};
    const Rotation turn = turns[(diagonal ? 1 : 0) + (tile.has(Tile::turn_120) ? 2 : 0)];
    affine.x_axis = turn * affine.x_axis;
    affine.y_axis = turn * affine.y_axis;
  }
  affine.origin = center - affine * (picture_size / 2);
  return affine;
}

}  // namespace

Affine tile_placement(const Grid& grid, const Tileset& tileset, const TileInfo& info, Tile tile) {
  const Vec2 picture = size_of(info);
  Vec2 frame = tileset.fits_grid ? to_vec2(grid.tile_size) : picture;
  Vec2 scale = frame / picture;
  if (tileset.keeps_aspect) scale.x = scale.y = math::min(scale.x, scale.y);

  const bool hexagonal = grid.orientation == Orientation::hexagonal;
  // A tile that lies on its side still stands on the same bottom-left corner.
  if (tile.has(Tile::flip_diagonal) && !hexagonal) frame = {frame.y, frame.x};
  return place(picture, scale, Vec2{frame.x, -frame.y} / 2 + tileset.offset * scale, tile, hexagonal);
}

Affine tile_placement(Box area, const TileInfo& info, Tile tile) {
  const Vec2 frame = tile.has(Tile::flip_diagonal) ? Vec2{area.size().y, area.size().x} : area.size();
  return place(size_of(info), frame / size_of(info), area.center(), tile, false);
}

}  // namespace orrery
