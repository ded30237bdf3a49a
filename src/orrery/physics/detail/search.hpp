#pragma once

#include "orrery/physics/detail/meetings.hpp"
#include "orrery/physics/detail/space.hpp"
#include "orrery/physics/queries.hpp"

namespace orrery::detail {

struct Filter {
  std::uint32_t layers = default_layer, mask = all_layers;
  Entity owner;
  bool sensors = false, movers = true, bodies = true, walls = true;  ///< Tiles count as walls.
};

/// A piece that a search has come upon, relative to where that starts.
struct Near {
  Convex shape;
  Entity entity;
  Vec2 only_side;
};

enum class Wanted : std::uint8_t { first, all };

/// Looks through a level for a game's code. It lasts as long as a Space does.
class Search {
 public:
  Search(const World& world, Level level, const Filter& filter);

  /// Visits at least what meets `area` moved by `offset`, in no fixed order. Both are relative to `start`.
  void each_near(Vec2 start, Vec2 offset, Box area, Delegate<void(const Near&)> visit);
  /// Tests what `bounds` passes over as it moves from `start`. Returns the first meeting with each entity, nearest
  /// first; for `Wanted::first`, only the first of the list counts.
  List<CastHit> along(Vec2 start, Vec2 move, Box bounds, Wanted wanted,
                      Delegate<std::optional<Meeting>(const Near&)> test);

 private:
  Space& space_;
  Filter filter_;
  std::array<const ColliderSet*, 4> sets_;
};

}  // namespace orrery::detail
