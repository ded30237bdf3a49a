// What a loaded save's maps must be, for the engine to play on with them.

#include <set>

#include "orrery/scene/detail/changed_chunks.hpp"
#include "orrery/scene/detail/map_update.hpp"
#include "orrery/scene/detail/needed_content.hpp"
#include "orrery/scene/detail/systems.hpp"
#include "orrery/world/save_rules.hpp"

namespace orrery::detail {
namespace {

void check(bool holds, Entity entity, const char* fault) {
  if (!holds) fail(concat("its contents are impossible: ", to_string(entity), " has ", fault));
}

void check_layout(Entity map, const MapLayout& layout) {
  const auto is_in_reach = [](Int2 cell) {
    return IntBox{cells_in_reach.min, cells_in_reach.max + Int2{1, 1}}.contains(cell);
  };
  const Grid& grid = layout.grid;
  check(grid.orientation <= Orientation::oblique, map, "a grid of no known orientation");
  check(grid.tile_size.x > 0 && grid.tile_size.y > 0, map, "a grid whose tiles have no size");
  check(is_in_reach(layout.cells.min) && is_in_reach(layout.cells.max), map, "cells too far from its origin");
  for (std::uint32_t last = 0; const TilesetUse& use : layout.tilesets) {
    check(std::exchange(last, use.first_id) <= use.first_id && use.first_id >= 1 && use.first_id <= Tile::id_mask, map,
          "tilesets whose ids are out of order");
  }
}

/// The indexes in a saved map mean what they did when it was saved, whatever its source is now.
void check_as_saved(const World& world, Entity map, std::set<Entity>& holders) {
  const MapLayout* layout = world.find<MapLayout>(map);
  const EditedFrom* from = world.find<EditedFrom>(map);
  const bool has_source = !world.get<PlacedMap>(map).map.empty();
  check(world.has<Transform>(map), map, "a map but no Transform");
  check(has_source || (layout && !from), map, "a map with neither a source nor a layout of its own");
  if (layout) check_layout(map, *layout);
  if (from) {
    check_layout(map, from->layout);
    check(from->holds_tiles.size() == from->layout.layers.size(), map, "layers of no known kind");
  }

  const ChangedChunks* changed = world.find<ChangedChunks>(map);
  if (!changed) return;
  check(from || !has_source, map, "changed chunks, but no note of what they were changed from");
  const std::size_t layers = (layout ? *layout : from->layout).layers.size();
  const IntBox chunks{chunk_of(cells_in_reach.min), chunk_of(cells_in_reach.max)};
  for (const ChunkPlace* last = nullptr; const ChunkPlace& place : changed->places) {
    const bool is_sources = from && place.layer < from->holds_tiles.size();
    check(place.layer < layers && (!is_sources || from->holds_tiles[place.layer]), map, "a chunk in no tile layer");
    check(chunks.contains(place.chunk), map, "a chunk too far from its origin");
    check(!last || last->key() < place.key(), map, "chunks that are out of order");
    last = &place;
    // A game may destroy a map's children.
    if (place.holder && !world.alive(place.holder)) continue;
    check(world.has<ChangedChunk>(place.holder) && world.family_of(place.holder).size() == 1 &&
              !world.has<PlacedMap>(place.holder),
          map, "a chunk that is held by something else");
    check(holders.insert(place.holder).second, map, "a chunk that is in two places");
  }
}

bool has_its_content(const World& world, Name map) {
  const Result<const TileMap*> source = world.content().load<TileMap>(map);
  return source && std::ranges::all_of((*source)->tilesets, [&](const TilesetUse& use) {
           return static_cast<bool>(world.content().load<Tileset>(use.tileset));
         });
}

void check_objects(World& world, OldSave& save) {
  for (const auto [entity, object] : world.query<Entity, const MapObject>().everywhere()) {
    if (!object.map.empty()) needed_content<TileMap>(world, "map", object.map);
    check(object.outline.form <= Outline::Form::polyline, entity, "an outline of no known form");
  }
  for (const auto [entity, sprite] : world.query<Entity, const TileSprite>().everywhere()) {
    if (!sprite.tile) continue;
    if (sprite.tile.id() <= needed_content<Tileset>(world, "tileset", sprite.tileset).tiles.size()) continue;
    save.drop(concat("tile ", sprite.tile.id() - 1, " of ", sprite.tileset), "the tileset has no such tile any more");
    world.edit<TileSprite>(entity).tile = {};
  }
}

}  // namespace

void update_maps(World& world, OldSave& save) {
  for (const auto [holder, chunk] : world.query<Entity, const ChangedChunk>().everywhere()) {
    check(chunk.hash == chunk.whole_hash(), holder, "tiles that do not match their hash");
  }
  List<Entity> maps;
  std::set<Entity> holders;
  for (const auto [map] : world.query<Entity, With<PlacedMap>>().everywhere()) {
    check_as_saved(world, maps.push_back(map), holders);
  }
  for (const Entity map : maps) {
    if (world.has<EditedFrom>(map) && has_its_content(world, world.get<PlacedMap>(map).map))
      follow_update(world, map, save);
  }
}

void check_maps(World& world, OldSave& save) {
  for (const auto [map] : world.query<Entity, With<PlacedMap>>().everywhere()) {
    if (const Name name = world.get<PlacedMap>(map).map; !name.empty()) {
      for (const TilesetUse& use : needed_content<TileMap>(world, "map", name).tilesets) {
        needed_content<Tileset>(world, "tileset", use.tileset);
      }
    }
    for (const TilesetUse& use : MapReader{world, map}.tilesets())
      needed_content<Tileset>(world, "tileset", use.tileset);
  }
  check_objects(world, save);
}

}  // namespace orrery::detail
