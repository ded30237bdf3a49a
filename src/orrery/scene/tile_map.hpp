#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "orrery/scene/tile.hpp"
#include "orrery/world/bundle.hpp"

namespace orrery {

/// How a layer lies and looks, with its groups' offsets, parallax, tint, opacity and hiding already folded in.
struct LayerStyle {
  Name name;
  Vec2 offset;
  Vec2 parallax{1, 1};
  Color tint;  ///< Its alpha is the opacity.
  bool visible = true;
  bool solid = false;      ///< Whether every tile in it that has no shapes blocks its cell.
  std::int16_t layer = 0;  ///< Where it is drawn among sprites: under those of the same layer.
};
ORRERY_DESCRIBE(LayerStyle, name, offset, parallax, tint, visible, solid, layer);

struct MapLayer {
  enum class Kind : std::uint8_t { tiles, image, objects };

  Kind kind = Kind::tiles;
  LayerStyle style;
  Value properties;

  /// By chunk row, then chunk column. Empty chunks are left out.
  std::map<std::pair<std::int32_t, std::int32_t>, ChunkTiles> chunks;

  Picture image;  ///< It may have none.
  bool repeats_x = false, repeats_y = false;
  /// If it is set, the image fills just this: by repeating if it repeats either way, and otherwise by stretching.
  std::optional<Box> image_area{};

  /// Null if it is empty.
  const ChunkTiles* chunk(Int2 place) const;
  Tile tile(Int2 cell) const;
};

/// A tileset's place among a map's tile ids.
struct TilesetUse {
  Name tileset;
  std::uint32_t first_id = 1;
};
ORRERY_DESCRIBE(TilesetUse, tileset, first_id);

/// The one whose ids take in the tile's; null for an empty tile.
const TilesetUse* tileset_of(std::span<const TilesetUse> tilesets, Tile tile);

/// Content: a map, as any importer gives it.
struct TileMap {
  Grid grid;
  IntBox cells;  ///< For an infinite map, the box around its chunks.
  /// On an orthogonal grid, whether overlapping tiles are drawn from the right, and from the bottom.
  bool draws_leftward = false, draws_upward = false;
  Vec2 parallax_origin;
  std::optional<Color> background;
  std::vector<TilesetUse> tilesets;  ///< By rising first id.
  std::vector<MapLayer> layers;      ///< From the bottom, with groups flattened.
  /// Ready to spawn, with positions in pixels from the map's origin.
  Bundle objects;
  /// Every property of each object that has any, by `MapObject::id`, whether or not a component took it.
  std::map<std::uint32_t, Value> object_properties;
  Value properties;
};

/// Content: maps that lie side by side, such as a Tiled world. The name of a lone map gives an atlas of one.
struct Atlas {
  struct Entry {
    Name map;
    Vec2 position;
  };

  std::vector<Entry> maps;
};

/// What an entity was in the map that it came from.
struct MapObject {
  using Needs = Components<Transform>;

  std::uint32_t id = 0;
  Name map;
  Name class_name;
  Outline outline;  ///< In the entity's own coordinates.
};
ORRERY_DESCRIBE(MapObject, id, map, class_name, (outline, seen_by(Audience::everyone)));

/// Draws a tile of a tileset at the entity's Transform, with its animation.
struct TileSprite {
  using Needs = Components<Transform>;

  Name tileset;
  Tile tile;  ///< Its id is the index in the tileset, plus 1.
  Box area;   ///< What the picture fills, in the entity's own coordinates.
  Color tint;
  Vec2 parallax{1, 1};
  std::int16_t layer = 0;
  std::int32_t order = 0;  ///< Within a layer that is not sorted by y, higher ones are drawn later.
};
ORRERY_DESCRIBE((TileSprite, seen_by(Audience::everyone)), tileset, tile, area, tint, parallax, layer, order);

}  // namespace orrery
