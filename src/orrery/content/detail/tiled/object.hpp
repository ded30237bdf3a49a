#pragma once

#include <memory>
#include <vector>

#include "orrery/content/detail/object_builder.hpp"
#include "orrery/content/detail/tiled/tileset.hpp"
#include "orrery/scene/tile_map.hpp"

namespace orrery::content::tiled {

/// Content: an object that others are instances of.
struct ObjectTemplate {
  std::shared_ptr<const Value> document;
  std::vector<Node> sources;  ///< Its object, then those of the templates that it is itself an instance of.
  PlacedTile tile;
  std::int64_t bytes = 0;
};

ObjectTemplate load_template(const Content& content, Name name);

/// An object, with what it leaves out taken from its template.
class Object {
 public:
  Object(const Content& content, const Node& node, Budget& budget);

  Node operator[](std::string_view key) const;
  /// The object itself first.
  const std::vector<Node>& sources() const { return sources_; }
  std::string_view class_name() const;
  /// Its tile, if it has one. `tilesets` are those of the file that it is in.
  PlacedTile tile(const TilesetList& tilesets) const;

  // `projection` takes the coordinates that objects are saved in to pixels.
  Transform transform(const Affine& projection) const;
  /// In the object's own coordinates, for one that is no tile.
  Outline outline(const Affine& projection) const;

 private:
  std::vector<Node> sources_;
  const ObjectTemplate* base_ = nullptr;
};

Affine object_projection(const Grid& grid);
/// The `class` of anything; objects and tiles have mostly called it `type`.
std::string_view class_of(const Node& object_or_tile);

}  // namespace orrery::content::tiled
