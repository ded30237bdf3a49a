#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "orrery/core/error.hpp"
#include "orrery/edit/splice.hpp"
#include "orrery/scene/tile_map.hpp"

namespace orrery {
class Content;
}

namespace orrery::edit {
namespace tiled {
struct Document;
}

struct TileAt {
  Int2 cell;
  Tile tile;
};

/// A point, or with a size a rectangle whose top-left corner is at its position.
struct NewObject {
  std::string class_name, name;
  Vec2 position, size;  ///< In pixels from the map's origin, as the object's Transform will have it.
  float degrees = 0;
  Value properties = Value::of_table();
};

struct ObjectMove {
  std::uint32_t id = 0;
  Vec2 by;            ///< In pixels.
  float degrees = 0;  ///< How much further it is turned.
};

/// What has a property.
struct Owner {
  enum class Kind : std::uint8_t { map, layer, object };

  Kind kind = Kind::map;
  std::size_t which = 0;  ///< A layer's index, or an object's id.
};

/// The text of a Tiled map, as XML or JSON, and the edits that can be made to it. Each keeps the file's encoding,
/// compression and layout, and all that the engine does not know. Make another after each edit.
///
/// Layers have the indexes of `TileMap::layers`, and objects the ids of `MapObject::id`.
class MapFile {
 public:
  struct Layer {
    MapLayer::Kind kind;
    std::string name;
    bool is_locked = false;
  };
  struct Added {
    Splices splices;
    std::vector<std::uint32_t> ids;
  };

  /// `text` must outlive the result. `file` is its content name. Give it the game's content where there is any: only
  /// that knows how a template is turned, and which members of a class are references in a JSON map.
  static Result<MapFile> parse(std::string_view text, Name file, const Content* content = nullptr);
  /// The text of an orthogonal map with no tilesets and no layers.
  static std::string blank(Int2 cells, Int2 tile_size);

  const std::vector<Layer>& layers() const;
  /// Its width and height in cells.
  Int2 size() const;
  /// Otherwise a tile outside its cells is refused.
  bool is_infinite() const;

  /// Of two for one cell, the later wins. Their ids must be in the map's tilesets.
  Result<Splices> set_tiles(std::size_t layer, std::span<const TileAt> tiles) const;
  /// Gives a map that is not infinite more cells to the right and below, so that it has this many in all.
  Result<Splices> grow(Int2 cells) const;
  /// A tile or object layer, above all the others.
  Result<Splices> add_layer(MapLayer::Kind kind, std::string_view name,
                            const Value& properties = Value::of_table()) const;
  /// By its content name. Its first id must be past those of the map's other tilesets.
  Result<Splices> add_tileset(TilesetUse tileset) const;

  Result<Added> add_objects(std::size_t layer, std::span<const NewObject> objects) const;
  /// Each copy comes in its original's layer. References among the originals lead to the copies.
  Result<Added> copy_objects(std::span<const std::uint32_t> ids, Vec2 by) const;
  /// References to them are cleared.
  Result<Splices> remove_objects(std::span<const std::uint32_t> ids) const;
  Result<Splices> move_objects(std::span<const ObjectMove> moves) const;
  /// Sets Tiled's width and height, which on an isometric map lie along the grid. A point becomes a rectangle.
  Result<Splices> resize_object(std::uint32_t id, Vec2 size) const;
  Result<Splices> rename_object(std::uint32_t id, std::string_view name) const;

  /// Those that are written on it in this file, as a table. A file is a content name, and a colour #rrggbb or
  /// #rrggbbaa.
  Result<Value> properties(Owner owner) const;
  /// A boolean, a number, text or a reference. One that is there keeps its Tiled type, such as a file or a colour, if
  /// the value fits that.
  Result<Splices> set_property(Owner owner, std::string_view name, const Value& value) const;
  Result<Splices> erase_property(Owner owner, std::string_view name) const;

  /// The object that is written on that line, if any.
  std::optional<std::uint32_t> object_on_line(int line) const;

 private:
  explicit MapFile(std::shared_ptr<const tiled::Document> map) : map_(std::move(map)) {}

  std::shared_ptr<const tiled::Document> map_;
};

}  // namespace orrery::edit
