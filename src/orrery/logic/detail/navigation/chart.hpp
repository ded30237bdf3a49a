#pragma once

#include <memory>

#include "orrery/logic/detail/navigation/grounds.hpp"
#include "orrery/logic/detail/navigation/searches.hpp"
#include "orrery/physics/detail/convex.hpp"

namespace orrery::nav {

detail::Convex convex_of(Box box);
/// Whether it is a rectangle with level sides, which its bounds then describe.
bool is_upright_box(const detail::Convex& shape);

/// A level's Floor for one kind of traveller, and the flow fields over it. It repaints only the patches that change.
class Chart {
 public:
  struct Plan {
    Level level;
    Traveller traveller;  ///< With no offset, and a size that is rounded up so that many travellers share a chart.
    Lattice lattice;
    Box area;
    bool keeps_to_maps = true;
    bool has_a_node_a_tile = false;  ///< And in the tile's middle.
  };

  Chart(const World& world, std::span<const Entity> maps, Plan of);

  /// Notes that what lies in an area may have changed.
  void smudge(Box area);
  void repaint(const World& world);

  const Floor& floor() const { return floor_; }
  /// Whether the point is in the area, on the maps, and on ground that is not forbidden. Walls do not count.
  bool allows(const World& world, Vec2 point) const;
  /// It lasts until the next call.
  FlowField& field_to(Int2 goal);

  const Plan plan;

 private:
  struct Field {
    std::optional<Int2> goal;
    FlowField field;
  };

  void paint(const World& world, IntBox nodes);

  Grounds grounds_;
  Floor floor_;
  Int2 patches_;
  std::vector<bool> is_smudged_;
  std::vector<Int2> smudged_;
  std::vector<std::unique_ptr<Field>> fields_;  ///< The latest used is first.
};

}  // namespace orrery::nav
