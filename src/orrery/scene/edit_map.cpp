#include "orrery/scene/edit_map.hpp"

#include "orrery/scene/detail/changed_chunks.hpp"
#include "orrery/scene/detail/map_update.hpp"
#include "orrery/scene/detail/spawn_bundle.hpp"
#include "orrery/world/content.hpp"
#include "orrery/world/world.hpp"

namespace orrery {
namespace {

using detail::ChangedChunk;
using detail::ChangedChunks;

void require_in_reach(Int2 cell) {
  require(detail::cells_in_reach.contains(cell), "a map's cells lie within 16,777,216 of its origin");
}

/// From its first change on, a map that was placed from content holds indexes into that, so it notes what they meant.
void note_source(World& world, Entity map) {
  const TileMap* source = MapReader{world, map}.source();
  if (source && !world.has<detail::EditedFrom>(map)) world.add(map, detail::EditedFrom::of(*source, world.content()));
}

/// The first call for a map that was placed from content copies its layout into the world.
MapLayout& edit_layout(World& world, Entity map) {
  note_source(world, map);
  if (MapLayout* layout = world.try_edit<MapLayout>(map)) return *layout;
  return world.add(map, world.get<detail::EditedFrom>(map).layout);
}

void grow_to_hold(IntBox& cells, Int2 cell) {
  if (cells.empty()) cells = {cell, cell};
  cells.min = {math::min(cells.min.x, cell.x), math::min(cells.min.y, cell.y)};
  cells.max = {math::max(cells.max.x, cell.x + 1), math::max(cells.max.y, cell.y + 1)};
}

std::uint32_t tile_count(const World& world, Name tileset) {
  return static_cast<std::uint32_t>(world.content().get<Tileset>(tileset).tiles.size());
}

ChangedChunk& edit_chunk(World& world, Entity map, detail::ChunkPlace place) {
  if (!world.has<ChangedChunks>(map)) {
    note_source(world, map);
    world.add<ChangedChunks>(map);
  }
  if (auto* held = world.try_edit<ChangedChunk>(world.get<ChangedChunks>(map).holder_of(place))) return *held;

  ChangedChunk chunk;
  if (const ChunkTiles* tiles = MapReader{world, map}.chunk(place.layer, place.chunk).tiles) chunk.tiles = *tiles;
  chunk.hash = chunk.whole_hash();
  place.holder = world.spawn_in(world.level_of(map), chunk);
  world.set_parent(place.holder, map);
  ChangedChunks& changed = world.edit<ChangedChunks>(map);
  const auto index = static_cast<std::size_t>(changed.seek(place) - changed.places.begin());
  // It has a place already if the game has destroyed the map's children.
  (changed.holder_of(place) ? changed.places[index] : changed.places.insert(index, {})) = place;
  return world.edit<ChangedChunk>(place.holder);
}

bool has_same_cells(const Grid& a, const Grid& b) {
  if (a.orientation != b.orientation || a.tile_size != b.tile_size) return false;
  switch (a.orientation) {
    case Orientation::oblique: return a.skew == b.skew;
    case Orientation::hexagonal: return a.staggers_columns == b.staggers_columns && a.hex_side == b.hex_side;
    case Orientation::staggered: return a.staggers_columns == b.staggers_columns;
    default: return true;
  }
}

/// The map's lowest tile layer of that name that no other layer of the room has taken, or else a new one.
std::size_t match_layer(World& world, Entity map, const LayerStyle& style, const List<std::size_t>& taken) {
  const MapReader reader{world, map};
  for (std::size_t index = 0; index < reader.layer_count(); ++index) {
    if (reader.holds_tiles(index) && reader.layer(index).name == style.name && !taken.contains(index)) return index;
  }
  return add_layer(world, map, style);
}

/// What the map calls one of the room's tiles.
Tile renumbered(World& world, Entity map, const TileMap& room, Tile tile) {
  const TilesetUse* use = tileset_of(room.tilesets, tile);
  if (!use) return {};
  return {tile_of(world, map, use->tileset, tile.id() - use->first_id).bits | (tile.bits & ~Tile::id_mask)};
}

void clear_cells(World& world, Entity map, std::size_t layer, IntBox cells) {
  List<Int2> filled;
  MapReader{world, map}.each_tile(layer, cells, [&filled](Int2 cell, Tile /*tile*/) { filled.push_back(cell); });
  for (const Int2 cell : filled) set_tile(world, map, layer, cell, {});
}

}  // namespace

Entity make_map(World& world, MapLayout layout, Level level, Vec2 position) {
  require(layout.grid.tile_size.x > 0 && layout.grid.tile_size.y > 0, "make_map: the tile size must be positive");
  require_in_reach(layout.cells.min);
  require_in_reach(layout.cells.max);
  std::uint32_t free_id = 1;
  for (const TilesetUse& use : layout.tilesets) {
    if (use.first_id < free_id) {
      fail(concat("make_map: the first id of ", use.tileset, " must be at least ", free_id, "; or let tile_of add it"));
    }
    free_id = use.first_id + tile_count(world, use.tileset);
  }
  if (layout.grid.rows == 0) layout.grid.rows = layout.cells.size().y;
  return world.spawn_in(level, PlacedMap{}, std::move(layout), Transform{position});
}

Tile tile_of(World& world, Entity map, Name tileset, std::uint32_t index) {
  const std::uint32_t count = tile_count(world, tileset);
  if (index >= count) fail(concat(tileset, ": it has no tile ", index, "; it has ", count, ", counted from 0"));
  const std::span<const TilesetUse> uses = MapReader{world, map}.tilesets();
  for (const TilesetUse& use : uses) {
    // A tileset that has grown since the map was saved may reach into the next one's ids.
    if (use.tileset == tileset && tileset_of(uses, {use.first_id + index}) == &use) return {use.first_id + index};
  }
  const std::uint32_t first_id =
      uses.empty() ? 1 : uses.back().first_id + math::max(1U, tile_count(world, uses.back().tileset));
  require(first_id + count <= Tile::id_mask, "the map has no tile ids left for another tileset");
  edit_layout(world, map).tilesets.push_back({tileset, first_id});
  return {first_id + index};
}

std::size_t add_layer(World& world, Entity map, const LayerStyle& style) {
  List<LayerStyle>& layers = edit_layout(world, map).layers;
  layers.push_back(style);
  return layers.size() - 1;
}

void set_tile(World& world, Entity map, std::size_t layer, Int2 cell, Tile tile) {
  const MapReader reader{world, map};
  require(reader.holds_tiles(layer), "set_tile: the map has no tile layer with that index");
  if (!tile) tile = {};
  const Tile old = reader.tile(layer, cell);
  if (old == tile) return;
  require_in_reach(cell);
  if (tile && !reader.find(tile).info) fail(concat("set_tile: the map has no tile ", tile.id(), "; use tile_of"));

  if (!reader.cells().contains(cell)) grow_to_hold(edit_layout(world, map).cells, cell);
  edit_chunk(world, map, {static_cast<std::uint32_t>(layer), chunk_of(cell)}).set(index_in_chunk(cell), tile);
}

void set_tile(World& world, Entity map, Name layer, Int2 cell, Tile tile) {
  set_tile(world, map, MapReader{world, map}.layer_index(layer), cell, tile);
}

List<Entity> stamp(World& world, Entity map, Name room, Int2 cell, StampOptions options) {
  const TileMap& source = world.content().get<TileMap>(room);
  const Grid grid = MapReader{world, map}.grid();
  if (!has_same_cells(grid, source.grid)) {
    fail(concat(room, ": its orientation and tile size must be those of the map that it is stamped into"));
  }
  if (grid.is_shifted(cell) != source.grid.is_shifted({})) {
    fail(concat(room, ": its shifted ", grid.staggers_columns ? "columns" : "rows", " would lie on the map's unshifted",
                " ones; stamp it one further on"));
  }
  require_in_reach(cell);
  const IntBox covered{source.cells.min + cell, source.cells.max + cell};
  require_in_reach(covered.min);
  require_in_reach(covered.max);

  List<std::size_t> taken;
  for (const MapLayer& layer : source.layers) {
    if (layer.kind != MapLayer::Kind::tiles) continue;
    const std::size_t into = taken.push_back(match_layer(world, map, layer.style, taken));
    if (!options.overlays) clear_cells(world, map, into, covered);
    for (const auto& chunk : layer.chunks) {
      each_cell(cells_of({chunk.first.second, chunk.first.first}), [&](Int2 from) {
        const Tile tile = chunk.second[index_in_chunk(from)];
        if (tile) set_tile(world, map, into, cell + from, renumbered(world, map, source, tile));
      });
    }
  }
  const Vec2 position = world.get<Transform>(map).position + grid.corner_of(cell) - source.grid.corner_of({});
  return detail::spawn_bundle(world, source.objects, {position}, world.level_of(map));
}

}  // namespace orrery
