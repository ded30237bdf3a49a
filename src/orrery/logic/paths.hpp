#pragma once

#include <optional>

#include "orrery/core/random.hpp"
#include "orrery/physics/collider.hpp"

// Ways through a level as it now is. Whatever blocks a mover blocks a path, and a path stays on the level's maps.
// Results depend only on the state. These calls do all their work at once; a Navigator's searches are budgeted.

namespace orrery {

class World;

/// What it costs to cross tiles of one kind, where plain ground costs 1. A negative cost forbids them.
struct GroundCost {
  Name ground;  ///< A tile's class or boolean property; in LDtk, an IntGrid value, its group or an enum tag.
  float cost = 1;

  bool operator==(const GroundCost&) const = default;
};
ORRERY_DESCRIBE(GroundCost, ground, (cost, range(-1, 255)));

/// A component: costs that an entity has in place of the tiles' own. The first that names a tile counts.
struct GroundCosts {
  List<GroundCost> costs;
};
ORRERY_DESCRIBE(GroundCosts, costs);

/// Whom a path is for. By default it is a point, which is blocked by all that is solid.
struct Traveller {
  Vec2 size;
  bool is_round = false;  ///< A circle as wide as the longer side, rather than a box.
  Vec2 offset;            ///< From its position, which is what paths are made of, to its middle.
  std::uint32_t layers = default_layer, mask = all_layers;  ///< As for a Collider. Nothing blocks a mask of 0.
  bool flies = false;                                       ///< The tiles' own costs mean nothing to it.
  List<GroundCost> costs;

  bool operator==(const Traveller&) const = default;
};

/// From the entity's Collider, Navigator and GroundCosts, any of which it may lack.
Traveller traveller_of(const World& world, Entity entity);

/// A level's singleton. The defaults suit most levels.
struct NavigationSettings {
  /// The steps of search that the level's navigators may take in a tick.
  std::uint32_t budget = 8000;
  /// Pixels between the places that a search tries. With 0 it is a tile, or less where not all that blocks fills tiles.
  float spacing = 0;
  /// Where paths may go. If it is empty, that is over the level's maps, or anywhere in a level that has none.
  Box area;
};
ORRERY_DESCRIBE(NavigationSettings, (budget, range(1, 1e9)), (spacing, range(0, 1e4)), area);

struct PathOptions {
  Traveller traveller;
  /// Whether it cuts across at any angle, rather than keeping to eight directions.
  bool smooth = true;
  /// Whether a goal that cannot be reached gives a path to the nearest place that can.
  bool or_nearest = false;
};

struct Path {
  List<Vec2> points;  ///< The start, each corner and the end. Empty if there is no way.
  float length = 0;
  float cost = 0;  ///< Pixels times the cost of their ground, before smoothing.
  /// False if it ends short of the goal. One that is too near a wall counts as reached once the traveller is there.
  bool is_complete = false;

  explicit operator bool() const { return !points.empty(); }
};

/// The cheapest way. Of equal ones it gives the same on every platform.
Path find_path(const World& world, Vec2 from, Vec2 to, const PathOptions& options = {}, Level level = main_level);

/// Whether no solid tile or wall lies between. Movers, bodies and sensors hide nothing.
bool line_of_sight(const World& world, Vec2 from, Vec2 to, Level level = main_level);
/// Between two entities' middles; neither hides the other. False if either is gone, or they are in different levels.
bool line_of_sight(const World& world, Entity from, Entity to);

struct Flow {
  Vec2 direction;  ///< Of length 1, or zero at the goal.
  float cost = 0;  ///< Of the rest of the way.
};

/// The way to a goal from any place, for crowds: calls with one goal share a search. None if there is no way.
std::optional<Flow> flow_at(const World& world, Vec2 at, Vec2 goal, const Traveller& traveller = {},
                            Level level = main_level);

/// A place that can be reached from `around` without going further from it than `radius`, for wandering. None if
/// `around` is deep in a wall or off the maps. It draws one number.
std::optional<Vec2> random_point_near(const World& world, Random& random, Vec2 around, float radius,
                                      const Traveller& traveller = {}, Level level = main_level);
/// Of those places, the furthest from a threat, for fleeing.
std::optional<Vec2> point_away_from(const World& world, Vec2 threat, Vec2 around, float radius,
                                    const Traveller& traveller = {}, Level level = main_level);

}  // namespace orrery
