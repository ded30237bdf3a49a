#pragma once

#include "orrery/logic/detail/navigation/terrain.hpp"

namespace orrery::nav {

/// As `traveller_of`, but it reuses the memory of `into`.
void describe_traveller(const World& world, Entity entity, Traveller& into);
/// The same but for the costs, which it leaves as they are.
void describe_build(const World& world, Entity entity, Traveller& into);

/// Whether a line meets no solid tile or wall that blocks those layers, other than the two entities' own.
bool is_in_sight(const World& world, Level level, Vec2 from, Vec2 to, const Traveller& viewer = {},
                 std::array<Entity, 2> ignored = {});

/// Turns searches over a chart into paths between points. Every point here is where the traveller's *middle* is.
/// It lasts as long as its Terrain does.
class Router {
 public:
  Router(Terrain& terrain, const Traveller& traveller);

  /// The node by which the traveller comes to a point or leaves it; for a point inside something, one up against that.
  /// Of equals, it is the nearest to `favoured`.
  std::optional<Int2> node_for(Vec2 point, Vec2 favoured = {});
  /// How far the traveller gets along a line.
  Vec2 slide(Vec2 from, Vec2 to);

  /// Each of these leaves the path empty if there is no way.
  void search(Vec2 from, Vec2 to, bool smooth, bool or_nearest, Path& path);
  /// The field must have spread to `start`.
  void follow(const FlowField& field, Int2 start, Vec2 from, Vec2 to, Path& path);

  Chart& chart;
  /// The work done so far.
  std::uint64_t steps = 0;

 private:
  std::span<const Int2> nodes_near(Vec2 point, Vec2 favoured);
  bool sees(Vec2 from, Vec2 to);
  void finish(Trail& trail, Vec2 from, Vec2 to, bool smooth, Path& path);

  Terrain& terrain_;
  const Traveller& traveller_;
  const Floor& floor_;
};

}  // namespace orrery::nav
