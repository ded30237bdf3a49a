#pragma once

#include "orrery/physics/body.hpp"

namespace orrery::detail {

/// A constraint that gives like a damped spring, whatever the masses, and is stable at any stiffness. The default is
/// rigid, and corrects no error of position.
struct Softness {
  float bias_rate = 0;
  float mass_scale = 1;
  float impulse_scale = 0;

  static Softness of(float hertz, float damping_ratio, float seconds) {
    const float omega = math::tau * hertz, damped = 2 * damping_ratio + seconds * omega;
    const float stiffness = seconds * omega * damped;
    return {omega / damped, stiffness / (1 + stiffness), 1 / (1 + stiffness)};
  }
};

/// The constants of one step of one level, in pixels and seconds.
struct Tuning {
  Tuning() = default;
  Tuning(const PhysicsSettings& settings, float seconds)
      : metre(settings.pixels_per_metre),
        dt(seconds),
        substeps(
            static_cast<std::uint32_t>(math::clamp(math::ceil(seconds * settings.substep_rate - 0.01F), 1.0F, 256.0F))),
        h(seconds / static_cast<float>(substeps)),
        gravity(settings.gravity * metre),
        stiffness_hertz(0.205F * math::min(settings.substep_rate, 1 / h)) {}

  float metre = 1;
  float dt = 1;
  std::uint32_t substeps = 1;
  float h = 1;  ///< The length of a substep.
  Vec2 gravity;
  /// Of the springs that contacts and joints are. A large heap shakes once they swing by more than the root of 2
  /// radians in a substep, and at half of this a stack of 20 buckles under its own weight.
  float stiffness_hertz = 1;

  /// Less than this is no distance.
  float slop = 0.005F * metre;
  /// Shapes this near get a contact, so that they can be stopped before they meet.
  float margin = 4 * slop;
  float fastest = 1000 * metre;
  float fastest_spin = math::pi / 2 / dt;
  /// How quickly shapes that overlap are pushed apart.
  float fastest_push = 3 * metre;
  float slowest_bounce = 1 * metre;
  float still_speed = 0.05F * metre;

  Softness contact = Softness::of(stiffness_hertz, 10, h);
  Softness wall_contact = Softness::of(1.8F * stiffness_hertz, 10, h);
  Softness joint = Softness::of(stiffness_hertz, 2, h);
};

/// Unlike `clamp_length`, it takes lengths whose squares are past the range of a float.
inline Vec2 at_most(Vec2 velocity, float fastest) {
  if (length_squared(velocity) <= fastest * fastest) [[likely]]
    return velocity;
  return normalized(velocity / math::max(math::abs(velocity.x), math::abs(velocity.y))) * fastest;
}

}  // namespace orrery::detail
