#pragma once

#include "orrery/content/detail/library.hpp"
#include "orrery/scene/tile_map.hpp"

namespace orrery::content::tiled {

Grid read_grid(const Node& root);
/// How far from the origin a cell may lie.
std::int64_t farthest_cell(const Grid& grid);
/// Without those of its groups.
Vec2 offset_of(const Node& node);
/// A block is a whole tile layer, or one of its chunks.
IntBox cells_of_block(const Node& block, Int2 map_size, std::int64_t farthest);

TileMap load_map(const Content& content, Name name);
/// A .world file, or any lone map.
Atlas load_atlas(const Content& content, Name name);

}  // namespace orrery::content::tiled
