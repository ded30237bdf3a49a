#include "orrery/scene/placed_map.hpp"

#include <algorithm>
#include <set>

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

/// A path as importers write it: with forward slashes, and no "." or needless "..".
Name normal(Name path) {
  const std::string_view text = path.view();
  std::vector<std::string_view> parts;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find_first_of("/\\", start), text.size());
    const std::string_view part = text.substr(start, end - start);
    if (part == ".." && !parts.empty() && parts.back() != ".." && !parts.back().empty()) {
      parts.pop_back();
    } else if (part != "." && (start == 0 || !part.empty())) {  // An empty first part is the root.
      parts.push_back(part);
    }
  }
  std::string joined;
  for (std::size_t i = 0; i < parts.size(); ++i) joined += concat(i == 0 ? "" : "/", parts[i]);
  return joined;
}

bool holds_all(const World& world, Level level, const Atlas& atlas) {
  List<Name> placed;
  for (const Entity map : maps_in(world, level)) placed.push_back(world.get<PlacedMap>(map).map);
  return std::ranges::all_of(atlas.maps, [&placed](const Atlas::Entry& entry) { return placed.contains(entry.map); });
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
  return place(world, load_maps(world.content(), normal(map)), level, position);
}

Level load_level(World& world, Name map) {
  map = normal(map);
  if (const Level loaded = world.find_level(map)) return loaded;
  const Atlas atlas = load_maps(world.content(), map);
  for (const Level level : world.levels()) {
    if (holds_all(world, level, atlas)) return level;
  }
  const Level level = world.add_level(map);
  place(world, atlas, level, {});
  return level;
}

List<Entity> maps_in(const World& world, Level level) {
  const auto query = world.query<Entity, With<PlacedMap>>().in(level);
  List<Entity> maps;
  for (const auto [map] : query) maps.push_back(map);
  maps.append(query.pending());
  return maps;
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

std::size_t MapReader::layer_index(Name name) const {
  if (const std::optional<std::size_t> index = find_layer(name)) return *index;
  std::vector<std::string_view> names;
  for (std::size_t index = 0; index < layer_count(); ++index) {
    if (holds_tiles(index)) names.push_back(layer(index).name.view());
  }
  fail(concat("the map has no tile layer called \"", name, '"', did_you_mean(name.view(), names)));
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
  const ChunkTiles* tiles = source_->layers[layer].chunk(chunk);
  // Content keeps its address, which is even, and so never the version of a changed chunk.
  return {tiles, reinterpret_cast<std::uintptr_t>(tiles)};
}

void MapReader::each_tile(std::size_t layer, IntBox within, Delegate<void(Int2, Tile)> visit) const {
  within = within.intersection(cells());
  if (within.empty()) return;
  const auto visit_chunk = [&](Int2 place) {
    const ChunkTiles* tiles = chunk(layer, place).tiles;
    if (!tiles) return;
    each_cell(within.intersection(cells_of(place)), [&](Int2 cell) {
      if (const Tile found = (*tiles)[index_in_chunk(cell)]) visit(cell, found);
    });
  };
  const IntBox chunks{chunk_of(within.min), chunk_of(within.max - Int2{1, 1}) + Int2{1, 1}};
  const MapLayer* placed = source_ && layer < source_->layers.size() ? &source_->layers[layer] : nullptr;
  const std::size_t filled = (placed ? placed->chunks.size() : 0) + (changed_ ? changed_->places.size() : 0);
  if (std::int64_t{chunks.size().x} * chunks.size().y <= static_cast<std::int64_t>(filled) + 16) {
    return each_cell(chunks, visit_chunk);
  }

  // A map may span millions of chunks each way, and hold only a few.
  std::set<std::pair<std::int32_t, std::int32_t>> places;
  const auto consider = [&](Int2 place) {
    if (chunks.contains(place)) places.emplace(place.y, place.x);
  };
  if (placed) {
    for (const auto& entry : placed->chunks) consider({entry.first.second, entry.first.first});
  }
  if (changed_) {
    for (const detail::ChunkPlace& place : changed_->places) consider(place.chunk);
  }
  for (const auto& [y, x] : places) visit_chunk({x, y});
}

MapReader::Found MapReader::find(Tile tile) const {
  const TilesetUse* use = tileset_of(tilesets(), tile);
  if (!use) return {};
  const Tileset& tileset = world_->content().get<Tileset>(use->tileset);
  const std::uint32_t index = tile.id() - use->first_id;
  return {&tileset, index < tileset.tiles.size() ? &tileset.tiles[index] : nullptr};
}

}  // namespace orrery
