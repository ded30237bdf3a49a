#include "orrery/physics/detail/solid_tiles.hpp"

#include <algorithm>
#include <bit>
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
  cell_size_ = upper_of(to_vec2(grid.tile_size), {1, 1});
  const Vec2 furthest = upper_of(reach.max - cell_.bounds().center(), cell_.bounds().center() - reach.min);
  tile_reach_ = math::max(furthest.x, furthest.y);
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
  if (const auto known = kinds_.find(tile.bits); known != kinds_.end()) return known->second;
  Kind kind;
  if (const auto [tileset, info] = reader.find(tile); info) {
    const Affine placement = tile_placement(reader.grid(), *tileset, *info, tile);
    kind.solid = info->solid;
    kind.material = {.friction = info->friction,
                     .bounce = info->bounce,
                     .only_side = info->one_way ? -normalized(placement.y_axis) : Vec2{}};
    for (const Outline& outline : info->shapes) {
      const std::string fault = add_pieces(kind.pieces, outline, placement);
      if (!fault.empty()) fail(concat(to_string(map_), ": a shape of its tile ", tile.id(), ' ', fault));
    }
  }
  return kinds_.emplace(tile.bits, std::move(kind)).first->second;
}

/// The area is from the layer's origin.
IntBox SolidTiles::cells_touching(const Grid& grid, Box within) const {
  return grid.cells_in({within.min - overhang_.max, within.max - overhang_.min});
}

void SolidTiles::each_part(const World& world, Box area, Vec2 origin, Delegate<void(const Part&)> visit) {
  const Vec2 to_anchor = cell_.bounds().center();
  std::optional<MapReader> reader;
  for (const Layer& layer : layers_) {
    const Vec2 layer_origin = origin + layer.offset;
    const Box within = area.moved(-layer_origin);
    if (!within.overlaps(bounds_)) continue;
    if (!reader) reader.emplace(world, map_);

    const Grid& grid = reader->grid();
    const auto add = [&](Int2 cell, Tile tile) {
      const Kind& kind = kind_of(*reader, tile);
      if (kind.pieces.empty() && !kind.solid && !layer.solid) return;
      const Vec2 corner = grid.corner_of(cell), anchor = corner + layer.offset + to_anchor;
      for (const Convex& piece : kind.pieces.empty() ? std::span<const Convex>{&cell_, 1} : kind.pieces) {
        visit({piece.moved(corner + layer_origin), kind.material, anchor});
      }
    };
    reader->each_tile(layer.index, cells_touching(grid, within), std::cref(add));
  }
}

bool SolidTiles::may_block(Box area) const {
  return std::ranges::any_of(layers_, [&](const Layer& layer) { return area.moved(-layer.offset).overlaps(bounds_); });
}

std::uint64_t SolidTiles::version_of(const World& world, Box area) const {
  const MapReader reader{world, map_};
  std::uint64_t version = 0;
  for (const Layer& layer : layers_) {
    const IntBox cells = cells_touching(reader.grid(), area.moved(-layer.offset)).intersection(reader.cells());
    if (cells.empty()) continue;
    const IntBox chunks{chunk_of(cells.min), chunk_of(cells.max - Int2{1, 1}) + Int2{1, 1}};
    if (std::int64_t{chunks.size().x} * chunks.size().y > 256) return hash_of(world, area);
    each_cell(chunks, [&](Int2 chunk) { version = mix(version, reader.chunk(layer.index, chunk).version); });
  }
  return version;
}

std::uint64_t SolidTiles::hash_of(const World& world, Box area) const {
  const MapReader reader{world, map_};
  std::uint64_t hash = 0;
  const auto add = [&hash](Int2 cell, Tile tile) {
    hash = mix(mix(hash, tile.bits), std::bit_cast<std::uint64_t>(cell));
  };
  for (const Layer& layer : layers_) {
    hash = mix(hash, layer.index);
    reader.each_tile(layer.index, cells_touching(reader.grid(), area.moved(-layer.offset)), add);
  }
  return hash;
}

}  // namespace orrery::detail
