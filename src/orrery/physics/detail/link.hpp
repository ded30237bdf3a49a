#pragma once

#include "orrery/physics/detail/awake_bodies.hpp"

namespace orrery::detail {

/// One direction in which two bodies can be pushed apart, for code that takes one pair at a time. An arm is how far the
/// pushed point goes along `direction` for a radian of that body. With no direction it only turns them.
struct Line {
  Vec2 direction;
  float from_arm = 1, to_arm = 1;
};

/// Two bodies. Impulses push `to` along a line, and `from` the other way.
struct Link {
  Motion *from, *to;

  float speed(const Line& line) const {
    return dot(to->velocity - from->velocity, line.direction) + to->spin * line.to_arm - from->spin * line.from_arm;
  }
  /// The impulse that changes that speed by 1; 0 if nothing can.
  float mass(const Line& line) const {
    const float give = (from->inverse_mass + to->inverse_mass) * length_squared(line.direction) +
                       from->inverse_inertia * line.from_arm * line.from_arm +
                       to->inverse_inertia * line.to_arm * line.to_arm;
    return give > 0 ? 1 / give : 0;
  }
  void apply(const Line& line, float impulse) const {
    from->velocity -= line.direction * (impulse * from->inverse_mass);
    from->spin -= line.from_arm * impulse * from->inverse_inertia;
    to->velocity += line.direction * (impulse * to->inverse_mass);
    to->spin += line.to_arm * impulse * to->inverse_inertia;
  }
};

}  // namespace orrery::detail
