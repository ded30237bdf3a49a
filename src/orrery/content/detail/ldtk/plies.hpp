#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "orrery/content/detail/report.hpp"
#include "orrery/scene/tile_map.hpp"

namespace orrery::content::ldtk {

/// An LDtk layer may stack tiles, fade them and put them off its grid, none of which a MapLayer can. This deals them
/// out to MapLayers, each with one offset and opacity, so that tiles that overlap are still drawn in their order.
class Plies {
 public:
  /// `chunks` is spent on each chunk that is made.
  Plies(const LayerStyle& style, std::int32_t grid, Int2 cells, Budget& chunks);

  /// Lays a tile over those so far. `area` is what its picture covers, in the layer's pixels.
  void add(Tile tile, IntBox area, float opacity);

  /// From the bottom. The first is always there, and holds the lowest whole tile of each cell.
  std::vector<MapLayer> layers;

 private:
  /// An offset, and an alpha.
  using Look = std::tuple<std::int32_t, std::int32_t, std::uint8_t>;

  std::size_t layer_for(Look look, std::size_t lowest, Int2 cell);

  LayerStyle style_;
  std::int32_t grid_;
  Int2 cells_;
  Budget& chunks_;
  std::map<Look, std::vector<std::size_t>> layers_by_look_;
  /// For each cell, how many layers it takes to hold all that touches it.
  std::vector<std::uint16_t> heights_;
};

/// Sets a cell, and spends 1 of `chunks` if its chunk is new.
void put_tile(MapLayer& layer, Int2 cell, Tile tile, Budget& chunks);

}  // namespace orrery::content::ldtk
