#include "orrery/physics/detail/solid_tiles.hpp"

#include <functional>

#include "orrery/world/content.hpp"
#include "orrery/world/world.hpp"

namespace orrery::detail {
namespace {

/// Widens a box, which is relative to a cell's corner, to hold a tile's shapes however it is turned.
void take_in(Box& reach, const Grid& grid, const Tileset& tileset, const TileInfo& info) {
  for (std::uint32_t flags = 0; flags < 16; ++flags) {
    const Affine placement = tile_placement(grid, tileset, info, {flags * Tile::turn_120});
    for (const Outline& outline : info.shapes) {
      for (const Vec2 point : outline.points) reach = reach.merged({placement * point, placement * point});
    }
  }
}

}  // namespace

SolidTiles::SolidTiles(const World& world, Entity map) : map_(map) {
  const MapReader reader{world, map};
  const Grid& grid = reader.grid();
  cell_ = Convex::of(grid.outline_of({}).points()).moved(-grid.corner_of({}));

  Box reach = cell_.bounds();
  bool has_solid_tiles = false;
  for (const TilesetUse& use : reader.tilesets()) {
    const Tileset& tileset = world.content().get<Tileset>(use.tileset);
    for (const TileInfo& info : tileset.tiles) {
      has_solid_tiles = has_solid_tiles || info.solid || !info.shapes.empty();
      if (!info.shapes.empty()) take_in(reach, grid, tileset, info);
    }
  }
  overhang_ = {reach.min - cell_.bounds().min, reach.max - cell_.bounds().max};
  // Shapes that stay within the box around a slanted cell can still leave the cell.
  if (grid.orientation != Orientation::orthogonal) overhang_ = reach.moved(grid.corner_of({}) - grid.center_of({}));

  const IntBox cells = reader.cells();
  Box all{grid.corner_of(cells.min), grid.corner_of(cells.min)};
  for (const Int2 corner : {cells.max, Int2{cells.min.x, cells.max.y}, Int2{cells.max.x, cells.min.y}}) {
    all = all.merged({grid.corner_of(corner), grid.corner_of(corner)});
  }
  const Vec2 stagger = to_vec2(grid.tile_size);
  bounds_ = {all.min + reach.min - stagger, all.max + reach.max + stagger};

  for (std::size_t index = 0; index < reader.layer_count(); ++index) {
    const LayerStyle& style = reader.layer(index);
    // A layer with parallax is scenery: it is not where it seems to be.
    const bool blocks = style.solid || (has_solid_tiles && style.parallax == Vec2{1, 1});
    if (blocks && reader.holds_tiles(index)) layers_.push_back({index, style.offset, style.solid});
  }
}

const SolidTiles::Kind& SolidTiles::kind_of(const MapReader& reader, Tile tile) {
  const auto [entry, is_new] = kinds_.try_emplace(tile.bits);
  if (!is_new) return entry->second;
  if (const auto [tileset, info] = reader.find(tile); info) {
    entry->second.solid = info->solid;
    const Affine placement = tile_placement(reader.grid(), *tileset, *info, tile);
    for (const Outline& outline : info->shapes) add_pieces(entry->second.pieces, outline, placement);
    entry->second.material = {.friction = info->friction,
                              .bounce = info->bounce,
                              .only_side = info->one_way ? -normalized(placement.y_axis) : Vec2{}};
  }
  return entry->second;
}

void SolidTiles::gather(const World& world, Box area, Vec2 origin, Pieces& pieces, std::vector<Vec2>& only_sides) {
  std::optional<MapReader> reader;
  for (const Layer& layer : layers_) {
    const Vec2 layer_origin = world.get<Transform>(map_).position + layer.offset - origin;
    const Box within = area.moved(-layer_origin);
    if (!within.overlaps(bounds_)) continue;
    if (!reader) reader.emplace(world, map_);

    const Grid& grid = reader->grid();
    const IntBox cells = grid.cells_in({within.min - overhang_.max, within.max - overhang_.min});
    const auto add = [&](Int2 cell, Tile tile) {
      const Kind& kind = kind_of(*reader, tile);
      if (kind.pieces.empty() && !kind.solid && !layer.solid) return;
      const Vec2 corner = grid.corner_of(cell) + layer_origin;
      if (kind.pieces.empty()) pieces.push_back(cell_.moved(corner));
      for (const Convex& piece : kind.pieces) pieces.push_back(piece.moved(corner));
      only_sides.resize(pieces.size(), kind.material.only_side);
    };
    reader->each_tile(layer.index, cells, std::cref(add));
  }
}

}  // namespace orrery::detail
