#pragma once

#include "orrery/content/detail/ldtk/document.hpp"
#include "orrery/scene/tile_map.hpp"

namespace orrery::content::ldtk {

/// A rectangle of a tileset's image, as entities and fields give one.
IntBox read_tile_area(const Node& tile);

/// The pieces that show an entity's tile as its definition's render mode says. There are none if it has no tile, or
/// one of LDtk's own icons. Its pivot, from (0, 0) to (1, 1) of its size, is at the origin.
std::vector<TileSprite> pieces_of(const Document& document, const Node& entity, const Node& defined, Int2 size,
                                  Vec2 pivot);

}  // namespace orrery::content::ldtk
