#include "orrery/physics/detail/crush.hpp"

#include "orrery/physics/detail/link.hpp"

namespace orrery::detail {

void Crush::note(const AwakeBodies& bodies, std::span<const Manifold> manifolds, const Tuning& tuning) {
  constexpr std::uint32_t heap = 2;
  limits_.clear();
  bool has_heap = false;
  for (const Manifold& manifold : manifolds) {
    if (manifold.gap() > -2 * tuning.margin || manifold.body_b == 0) continue;
    limits_.resize(bodies.end());
    for (const std::uint32_t body : {manifold.body_a, manifold.body_b}) {
      if (bodies.motions[body].inverse_mass > 0 && ++limits_[body].overlaps == heap) has_heap = true;
    }
  }
  if (!has_heap) return limits_.clear();

  for (const Manifold& manifold : manifolds) {
    if (limits_[manifold.body_a].overlaps < heap && limits_[manifold.body_b].overlaps < heap) continue;
    const Motion &a = bodies.motions[manifold.body_a], &b = bodies.motions[manifold.body_b];
    const Line line{manifold.normal, cross(manifold.points[0] - bodies.centers[manifold.body_a], manifold.normal),
                    cross(manifold.points[0] - bodies.centers[manifold.body_b], manifold.normal)};
    const auto allow = [&](std::uint32_t body, const Motion& other, float way, float other_arm) {
      const float coming =
          way * (dot(other.velocity, line.direction) + (other.inverse_mass == 0 ? other.spin * other_arm : 0));
      const float speed = math::max(length(bodies.motions[body].velocity), coming) + length(tuning.gravity) * tuning.dt;
      limits_[body].speed = math::max(limits_[body].speed, math::max(speed, tuning.fastest_push));
    };
    allow(manifold.body_a, b, -1, line.to_arm);
    allow(manifold.body_b, a, 1, line.from_arm);
  }
}

void Crush::hold_back(AwakeBodies& bodies) const {
  for (std::size_t body = 1; body < limits_.size(); ++body) {
    Motion& motion = bodies.motions[body];
    if (limits_[body].speed > 0 && motion.inverse_mass > 0)
      motion.velocity = clamp_length(motion.velocity, limits_[body].speed);
  }
}

}  // namespace orrery::detail
