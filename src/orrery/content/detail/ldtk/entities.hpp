#pragma once

#include <span>

#include "orrery/content/detail/ldtk/document.hpp"
#include "orrery/scene/tile_map.hpp"

namespace orrery::content::ldtk {

struct EntityLayer {
  Node node;
  LayerStyle style;
};

/// Fills a level's map with its own fields and with the entities of these layers.
void compile_entities(const Content& content, const Document& document, Name name, const Node& level,
                      std::span<const EntityLayer> layers, TileMap& map, Report& report);

}  // namespace orrery::content::ldtk
