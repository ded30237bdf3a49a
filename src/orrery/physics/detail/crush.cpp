#include "orrery/physics/detail/crush.hpp"

#include <algorithm>

namespace orrery::detail {

void Crush::note(const AwakeBodies& bodies, std::span<const Manifold> manifolds, const Tuning& tuning) {
  limits_.clear();
  for (const Manifold& manifold : manifolds) {
    if (manifold.gap() > -tuning.margin || manifold.body_b == 0) continue;
    const Vec2 a = bodies.motions[manifold.body_a].velocity, b = bodies.motions[manifold.body_b].velocity;
    const bool is_a_blow = dot(a - b, manifold.normal) > 2 * tuning.fastest_push;
    if (is_a_blow) continue;
    const auto limit = [&](Vec2 own, float of_other) {
      return math::max(math::max(length(own), of_other) + length(tuning.gravity) * tuning.dt, tuning.fastest_push);
    };
    limits_.push_back({manifold.body_a, limit(a, -dot(b, manifold.normal))});
    limits_.push_back({manifold.body_b, limit(b, dot(a, manifold.normal))});
  }
  std::ranges::sort(limits_, {}, [](const Limit& limit) { return std::pair{limit.body, limit.speed}; });
}

void Crush::hold_back(AwakeBodies& bodies) const {
  for (std::size_t i = 1; i < limits_.size(); ++i) {
    // One overlap is no heap. Of several, the last has the highest limit.
    const auto [body, speed] = limits_[i];
    if (limits_[i - 1].body != body || (i + 1 < limits_.size() && limits_[i + 1].body == body)) continue;
    Motion& motion = bodies.motions[body];
    if (motion.inverse_mass > 0) motion.velocity = clamp_length(motion.velocity, speed);
  }
}

}  // namespace orrery::detail
