#pragma once

#include <array>
#include <cstdint>

#include "orrery/core/geometry.hpp"
#include "orrery/core/list.hpp"
#include "orrery/world/entity.hpp"

// All that rigid bodies keep from one tick to the next, besides their own components. The rest is derived.

namespace orrery::detail {

/// Two pieces that are within the margin. Vector code loads and stores it four floats at a time.
struct BodyContact {
  static constexpr std::uint32_t touching = 1U << 31;

  Entity a, b;  ///< `a` is a body. If both are, it has the lower index.
  Vec2 point, normal;
  /// The forces at the two points, and of friction, from which the next step starts.
  std::array<float, 2> push{};
  float grip = 0;
  float impulse = 0;
  /// Tells the pair's contacts apart. Its top bit is set once they have touched, and stays until they part.
  std::uint32_t pieces = 0;

  bool is_touching() const { return (pieces & touching) != 0 || impulse > 0; }
};
ORRERY_DESCRIBE(BodyContact, a, b, point, normal, push, grip, impulse, pieces);

/// A level's singleton: the contacts of the bodies that are awake.
struct BodyContacts {
  List<BodyContact> all;
};
ORRERY_DESCRIBE(BodyContacts, all);

/// An entity that keeps the contacts of some sleeping bodies, out of the way of snapshots.
struct SleepingIsland {
  List<Entity> bodies;
  List<BodyContact> contacts;
};
ORRERY_DESCRIBE(SleepingIsland, bodies, contacts);

}  // namespace orrery::detail
