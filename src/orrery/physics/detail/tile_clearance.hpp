#pragma once

#include <span>

#include "orrery/physics/detail/solid_tiles.hpp"

namespace orrery::detail {

/// Tells at a glance that no solid tile is near. It is a cache: a bit for each small square of a level, worked out a
/// patch at a time where it is asked about.
class TileClearance {
 public:
  struct Source {
    const World& world;
    std::span<SolidTiles> maps;
    std::uint64_t version;  ///< It changes whenever their solid tiles may have.
  };

  /// True only if no part of a tile reaches into the area. It is false for one that is large or very far out, and in a
  /// tick in which the tiles have changed.
  bool is_clear(const Source& source, const Box& area);

 private:
  /// Eight squares by eight, row by row.
  struct Patch {
    std::uint32_t place = 0, era = 0;
    std::uint64_t taken = 0;
  };

  static std::uint64_t find_taken(const Source& source, Int2 place);
  /// Returns whether the patches are worth using.
  bool prepare(const Source& source);
  std::uint64_t taken_in(const Source& source, Int2 place);

  std::vector<Patch> patches_;  ///< A square table that repeats across the level.
  std::int32_t side_ = 0;
  std::uint64_t version_ = 0, changed_tick_ = 0;
  std::uint32_t era_ = 1;      ///< Only the patches of this one count.
  std::size_t displaced_ = 0;  ///< How often one patch has taken another's place.
};

}  // namespace orrery::detail
