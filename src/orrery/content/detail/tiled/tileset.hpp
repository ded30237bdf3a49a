#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "orrery/content/detail/library.hpp"
#include "orrery/scene/tile_map.hpp"

namespace orrery::content::tiled {

Tileset load_tileset(const Content& content, Name name);

/// What each of a map's tilesets is called if it is within the map: "cave.tmx#tileset=rocks". Saves hold these, so they
/// go by its name, and by its place in the list only where that name will not do.
std::vector<Name> embedded_names(const Node& tilesets);

/// Content: what lies within a file. Its images are decoded long after the file is read.
struct Embedded {
  std::unordered_map<Name, std::size_t> tileset_places;
  Value images;
};
Embedded load_embedded(const Content& content, Name file);

/// The whole of the image that a tileset, tile or layer names; it has no image if that names none. One with a
/// transparent colour is called "tiles.png#trans=ff00ff", and one within an XML file "tiles.tsx#image=0".
Picture read_picture(const Content& content, const Node& owner);
/// The bytes of an image within an XML file.
std::string embedded_image(const Content& content, Name file, std::string_view index);

/// Tiled leaves the bit for a turn of 120 degrees set on grids where it means nothing.
inline Tile on_grid(Tile tile, const Grid& grid) {
  return grid.orientation == Orientation::hexagonal ? tile : Tile{tile.bits & ~Tile::turn_120};
}

/// A tile, apart from any file's numbering.
struct PlacedTile {
  Name tileset_name;
  const Tileset* tileset = nullptr;
  const TileInfo* info = nullptr;  ///< Null if there is no tile.
  Tile tile;                       ///< Its id is the index in the tileset, plus 1.
};

/// The tilesets that one file numbers its tiles by.
class TilesetList {
 public:
  /// The ids of a tileset that is refused are all taken to be good, which spares the user errors that follow from it.
  void add(const Content& content, const Node& use, Name name_if_embedded);

  bool holds(std::uint32_t id) const;
  std::string why_missing(std::uint32_t id) const;
  /// For a tile that it holds.
  PlacedTile find(Tile tile) const;
  std::vector<TilesetUse> uses() const;

 private:
  struct Entry {
    Name name;
    const Tileset* tileset = nullptr;
  };

  /// By falling first id, so that `lower_bound` finds a tile's.
  std::map<std::uint32_t, Entry, std::greater<>> entries_;
  std::int64_t tile_count_ = 0;
};

}  // namespace orrery::content::tiled
