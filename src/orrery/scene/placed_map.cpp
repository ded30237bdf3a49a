#include "orrery/scene/placed_map.hpp"

#include "orrery/scene/detail/changed_chunks.hpp"
#include "orrery/scene/detail/spawn_bundle.hpp"
#include "orrery/world/content.hpp"
#include "orrery/world/world.hpp"

namespace orrery {
namespace {

/// The maps that a name stands for. All are loaded here, so that a Fault comes before the world changes.
Atlas load_maps(const Content& content, Name name) {
  const Result<const Atlas*> listed = content.load<Atlas>(name);
  // A map that code has added has no atlas.
  Atlas atlas = listed || !content.load<TileMap>(name) ? **listed : Atlas{{{name}}};
  if (atlas.maps.empty()) fail(concat(name, ": it holds no map"));
  for (const Atlas::Entry& entry : atlas.maps) content.get<TileMap>(entry.map);
  return atlas;
}

IntBox common(IntBox a, IntBox b) {
  return {{math::max(a.min.x, b.min.x), math::max(a.min.y, b.min.y)},
          {math::min(a.max.x, b.max.x), math::min(a.max.y, b.max.y)}};
}

Entity place(World& world, const Atlas& atlas, Level level, Vec2 position) {
  Entity first;
  for (const Atlas::Entry& entry : atlas.maps) {
    const Transform at{position + entry.position};
    const Entity placed = world.spawn_in(level, PlacedMap{entry.map}, at);
    detail::spawn_bundle(world, world.content().get<TileMap>(entry.map).objects, at, level);
    if (!first) first = placed;
  }
  return first;
}

}  // namespace

Entity place_map(World& world, Name map, Level level, Vec2 position) {
  return place(world, load_maps(world.content(), map), level, position);
}

Level load_level(World& world, Name map) {
  if (const Level loaded = world.find_level(map)) return loaded;
  const Atlas atlas = load_maps(world.content(), map);
  const Level level = world.add_level(map);
  place(world, atlas, level, {});
  return level;
}

MapReader::MapReader(const World& world, Entity map)
    : world_(&world), layout_(world.find<MapLayout>(map)), changed_(world.find<detail::ChangedChunks>(map)) {
  const Name name = world.get<PlacedMap>(map).map;
  origin_ = world.get<Transform>(map).position;
  source_ = name.empty() ? nullptr : &world.content().get<TileMap>(name);
  require(source_ || layout_, "a PlacedMap needs the name of a map, or a MapLayout: use place_map or make_map");
}

const Grid& MapReader::grid() const { return layout_ ? layout_->grid : source_->grid; }

IntBox MapReader::cells() const { return layout_ ? layout_->cells : source_->cells; }

Box MapReader::bounds() const { return grid().bounds_of(cells()).moved(origin_); }

std::span<const TilesetUse> MapReader::tilesets() const {
  return layout_ ? std::span<const TilesetUse>{layout_->tilesets} : source_->tilesets;
}

std::size_t MapReader::layer_count() const { return layout_ ? layout_->layers.size() : source_->layers.size(); }

const LayerStyle& MapReader::layer(std::size_t index) const {
  require(index < layer_count(), "the map has no layer with that index");
  return layout_ ? layout_->layers[index] : source_->layers[index].style;
}

bool MapReader::holds_tiles(std::size_t layer) const {
  if (source_ && layer < source_->layers.size()) return source_->layers[layer].kind == MapLayer::Kind::tiles;
  return layer < layer_count();
}

std::optional<std::size_t> MapReader::find_layer(Name name) const {
  for (std::size_t index = 0; index < layer_count(); ++index) {
    if (holds_tiles(index) && layer(index).name == name) return index;
  }
  return std::nullopt;
}

Tile MapReader::tile(std::size_t layer, Int2 cell) const {
  const ChunkTiles* tiles = chunk(layer, chunk_of(cell)).tiles;
  return tiles ? (*tiles)[index_in_chunk(cell)] : Tile{};
}

MapReader::Chunk MapReader::chunk(std::size_t layer, Int2 chunk) const {
  if (changed_) {
    const Entity holder = changed_->holder_of({static_cast<std::uint32_t>(layer), chunk});
    if (const auto* changed = world_->find<detail::ChangedChunk>(holder)) return {&changed->tiles, changed->hash | 1};
  }
  if (!source_ || layer >= source_->layers.size()) return {};
  const auto& chunks = source_->layers[layer].chunks;
  const auto found = chunks.find({chunk.y, chunk.x});
  if (found == chunks.end()) return {};
  // Content keeps its address, which is even, and so never the version of a changed chunk.
  return {&found->second, reinterpret_cast<std::uintptr_t>(&found->second)};
}

void MapReader::each_tile(std::size_t layer, IntBox within, Delegate<void(Int2, Tile)> visit) const {
  within = common(within, cells());
  if (within.empty()) return;
  each_cell({chunk_of(within.min), chunk_of(within.max - Int2{1, 1}) + Int2{1, 1}}, [&](Int2 place) {
    const ChunkTiles* tiles = chunk(layer, place).tiles;
    if (!tiles) return;
    each_cell(common(within, cells_of(place)), [&](Int2 cell) {
      if (const Tile found = (*tiles)[index_in_chunk(cell)]) visit(cell, found);
    });
  });
}

MapReader::Found MapReader::find(Tile tile) const {
  const TilesetUse* use = tileset_of(tilesets(), tile);
  if (!use) return {};
  const Tileset& tileset = world_->content().get<Tileset>(use->tileset);
  const std::uint32_t index = tile.id() - use->first_id;
  return {&tileset, index < tileset.tiles.size() ? &tileset.tiles[index] : nullptr};
}

}  // namespace orrery
