#pragma once

#include <vector>

#include "orrery/world/game.hpp"

namespace orrery::bench {

/// A dungeon: rooms of 6 to 28 tiles a side, joined by bent corridors 1 to 3 tiles wide, with some loops.
struct Rooms {
  /// With mud, half of the rooms have a patch that costs 4.
  Rooms(std::int32_t tiles_a_side, bool has_mud);

  std::uint8_t cost(Int2 cell) const { return costs[cell.y * side + cell.x]; }
  Int2 free_cell(Random& random) const;
  static Vec2 middle(Int2 cell) { return to_vec2(cell) * 16 + Vec2{8, 8}; }
  /// Gives the game its map, as content, and navigation.
  void set_up(Game& game) const;

  std::int32_t side;
  std::vector<std::uint8_t> costs;  ///< 0 for rock.
};

}  // namespace orrery::bench
