#include "orrery/content/detail/tiled/tileset.hpp"

namespace orrery::content::tiled {

void TilesetList::add(const Content& content, const Node& use, Name name_if_embedded) {
  Entry& entry = entries_[static_cast<std::uint32_t>(use["firstgid"].integer(1, Tile::id_mask, 1))] = {};
  const Node source = use["source"];
  entry.name = source ? resolve(source.file(), source.text()) : name_if_embedded;
  entry.tileset = source ? &need_linked<Tileset>(content, source, "tileset") : &need(content.load<Tileset>(entry.name));
  tile_count_ += std::ssize(entry.tileset->tiles);
  if (tile_count_ > limits::map_tiles) {
    throw Refusal{{use.error(concat("the tilesets hold more than ", limits::map_tiles, " tiles; use fewer"))}, true};
  }
}

bool TilesetList::holds(std::uint32_t id) const {
  const auto found = entries_.lower_bound(id);
  if (found == entries_.end()) return false;
  const Tileset* tileset = found->second.tileset;
  const std::uint32_t index = id - found->first;
  return !tileset || (index < tileset->tiles.size() && !tileset->tiles[index].picture.image.empty());
}

std::string TilesetList::why_missing(std::uint32_t id) const {
  const auto found = entries_.lower_bound(id);
  if (found == entries_.end()) return concat("tile id ", id, " is in no tileset; add its tileset, or erase the tile");
  const std::size_t index = id - found->first, count = found->second.tileset->tiles.size();
  return concat("tile id ", id, " is out of range: it would be tile ", index, " of ", found->second.name,
                index < count ? ", which has been removed" : concat(", which has only ", count),
                "; restore the tile or its image's size, or erase it");
}

PlacedTile TilesetList::find(Tile tile) const {
  const auto& [first_id, entry] = *entries_.lower_bound(tile.id());
  if (!entry.tileset) return {};
  const std::uint32_t index = tile.id() - first_id;
  return {entry.name, entry.tileset, &entry.tileset->tiles[index], {(tile.bits & ~Tile::id_mask) | (index + 1)}};
}

std::vector<TilesetUse> TilesetList::uses() const {
  std::vector<TilesetUse> uses;
  uses.reserve(entries_.size());
  for (const auto& [first_id, entry] : entries_) uses.push_back({entry.name, first_id});
  return {uses.rbegin(), uses.rend()};
}

}  // namespace orrery::content::tiled
