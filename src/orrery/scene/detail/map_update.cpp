#include "orrery/scene/detail/map_update.hpp"

#include <map>

#include "orrery/core/reflect.hpp"
#include "orrery/scene/detail/changed_chunks.hpp"
#include "orrery/scene/detail/needed_content.hpp"
#include "orrery/scene/edit_map.hpp"
#include "orrery/world/save_rules.hpp"

namespace orrery::detail {
namespace {

/// Of each layer that the saved map had: where it is now, or nothing if it is gone.
using LayerMoves = std::vector<std::optional<std::uint32_t>>;

template <class T>
bool is_same(const T& a, const T& b) {
  return hash_value(a) == hash_value(b);
}

/// Layers of one name and kind are matched in order.
LayerMoves match_layers(const EditedFrom& before, const EditedFrom& now) {
  std::multimap<std::pair<Name, bool>, std::uint32_t> unmatched;
  for (std::uint32_t index = 0; index < now.holds_tiles.size(); ++index) {
    unmatched.emplace(std::pair{now.layout.layers[index].name, now.holds_tiles[index]}, index);
  }
  LayerMoves moves(before.holds_tiles.size());
  for (std::size_t index = 0; index < moves.size(); ++index) {
    const auto [first, end] = unmatched.equal_range({before.layout.layers[index].name, before.holds_tiles[index]});
    if (first != end) moves[index] = unmatched.extract(first).mapped();
  }
  return moves;
}

IntBox around(IntBox a, IntBox b) {
  if (a.empty() || b.empty()) return a.empty() ? b : a;
  return {{math::min(a.min.x, b.min.x), math::min(a.min.y, b.min.y)},
          {math::max(a.max.x, b.max.x), math::max(a.max.y, b.max.y)}};
}

/// The new source's layout with what the game had changed or added, apart from tilesets.
MapLayout merge(const MapLayout& base, const MapLayout& saved, MapLayout merged, LayerMoves& moves) {
  if (!is_same(saved.grid, base.grid)) merged.grid = saved.grid;
  if (saved.cells != base.cells) merged.cells = around(merged.cells, saved.cells);
  for (std::size_t index = 0; index < saved.layers.size(); ++index) {
    const LayerStyle& style = saved.layers[index];
    if (index >= base.layers.size()) {
      moves.emplace_back(static_cast<std::uint32_t>(merged.layers.size()));
      merged.layers.push_back(style);
    } else if (moves[index] && !is_same(style, base.layers[index])) {
      merged.layers[*moves[index]] = style;
    }
  }
  return merged;
}

std::size_t tile_count(const World& world, Name tileset) {
  return needed_content<Tileset>(world, "tileset", tileset).tiles.size();
}

/// What the map now calls a tile that it had under the saved tilesets.
Tile renumbered(World& world, Entity map, const MapLayout& saved, Tile tile, OldSave& save) {
  const TilesetUse* use = tileset_of(saved.tilesets, tile);
  if (!use) return {};
  const std::uint32_t index = tile.id() - use->first_id;
  if (index < tile_count(world, use->tileset)) {
    return {tile_of(world, map, use->tileset, index).bits | (tile.bits & ~Tile::id_mask)};
  }
  save.drop(concat("tile ", index, " of ", use->tileset), "the tileset has no such tile any more");
  return {};
}

void move_chunks(World& world, Entity map, const MapLayout& saved, const LayerMoves& moves, OldSave& save) {
  List<ChunkPlace> places = std::move(world.edit<ChangedChunks>(map).places);
  List<ChunkPlace> kept;
  for (ChunkPlace& place : places) {
    if (!world.alive(place.holder)) continue;
    if (!moves[place.layer]) {
      save.drop(concat("the changes to the layer \"", saved.layers[place.layer].name, "\" of ",
                       world.get<PlacedMap>(map).map),
                "the map has no such tile layer any more");
      world.destroy(place.holder);
      continue;
    }
    ChangedChunk chunk = world.get<ChangedChunk>(place.holder);
    for (Tile& tile : chunk.tiles) tile = renumbered(world, map, saved, tile, save);
    chunk.hash = chunk.whole_hash();
    world.edit<ChangedChunk>(place.holder) = chunk;
    place.layer = *moves[place.layer];
    kept.push_back(place);
  }
  std::ranges::sort(kept, {}, &ChunkPlace::key);
  world.edit<ChangedChunks>(map).places = std::move(kept);
}

}  // namespace

EditedFrom EditedFrom::of(const TileMap& source, const Content& content) {
  EditedFrom from{{.grid = source.grid, .cells = source.cells}};
  from.layout.tilesets.append(source.tilesets);
  for (const MapLayer& layer : source.layers) {
    from.layout.layers.push_back(layer.style);
    from.holds_tiles.push_back(layer.kind == MapLayer::Kind::tiles);
  }
  if (source.tilesets.empty()) return from;
  const TilesetUse& last = source.tilesets.back();
  from.end_id = last.first_id + static_cast<std::uint32_t>(content.get<Tileset>(last.tileset).tiles.size());
  return from;
}

void follow_update(World& world, Entity map, OldSave& save) {
  const EditedFrom now = EditedFrom::of(*MapReader{world, map}.source(), world.content());
  const EditedFrom before = world.get<EditedFrom>(map);
  if (is_same(before, now)) return;

  const MapLayout* own = world.find<MapLayout>(map);
  const MapLayout saved = own ? *own : before.layout;
  LayerMoves moves = match_layers(before, now);
  if (own) world.edit<MapLayout>(map) = merge(before.layout, saved, now.layout, moves);
  world.edit<EditedFrom>(map) = now;
  for (std::size_t index = before.layout.tilesets.size(); index < saved.tilesets.size(); ++index) {
    const Name added = saved.tilesets[index].tileset;
    if (tile_count(world, added) > 0) tile_of(world, map, added, 0);
  }
  if (world.has<ChangedChunks>(map)) move_chunks(world, map, saved, moves, save);
}

}  // namespace orrery::detail
