#pragma once

#include "orrery/content/detail/report.hpp"

namespace orrery::content {

/// What one map may ask for, from whichever editor.
struct MapBudgets {
  explicit MapBudgets(Name file)
      : cells(file, limits::map_cells,
              concat("its layers have more than ", limits::map_cells, " cells in all; split the map")),
        chunks(file, limits::map_chunks,
               concat("its tiles lie in more than ", limits::map_chunks, " chunks; split the map")),
        layers(file, limits::map_layers, concat("it has more than ", limits::map_layers, " layers; merge some")) {}

  Budget cells, chunks, layers;
};

}  // namespace orrery::content
