#pragma once

#include "orrery/scene/placed_map.hpp"

// Making and changing maps during play. All of it is world state. A map grows to hold tiles that are put outside it.

namespace orrery {

/// An empty map: `make_map(world, {.cells = {{0, 0}, {64, 64}}, .layers = {{.name = "walls", .solid = true}}})`.
Entity make_map(World& world, MapLayout layout, Level level = main_level, Vec2 position = {});

/// What the map calls a tile of a tileset, by the index that the editor shows. The map gains the tileset if it lacks
/// it.
Tile tile_of(World& world, Entity map, Name tileset, std::uint32_t index);

/// Adds a tile layer above the others, and returns its index.
std::size_t add_layer(World& world, Entity map, const LayerStyle& style);

/// `Tile{}` empties the cell. A Fault if the map has no such tile layer or tile.
void set_tile(World& world, Entity map, std::size_t layer, Int2 cell, Tile tile);
void set_tile(World& world, Entity map, Name layer, Int2 cell, Tile tile);

struct StampOptions {
  /// Whether the room's empty cells leave what is there, rather than clear it.
  bool overlays = false;
};

/// Copies the tile layers of the TileMap `room` into a map, with the room's cell (0, 0) on `cell`, and returns the
/// objects that it spawns there. Layers are matched by name; the map gains the layers and tilesets that it lacks.
/// A Fault, with nothing changed, if the room does not load or its cells do not fit the map's grid there.
List<Entity> stamp(World& world, Entity map, Name room, Int2 cell, StampOptions options = {});

}  // namespace orrery
