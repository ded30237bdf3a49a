#include "orrery/physics/detail/bounces.hpp"

namespace orrery::detail {

void Bounces::note(AwakeBodies& bodies, std::span<const Manifold> manifolds, const Tuning& tuning) {
  bounces_.clear();
  for (std::size_t contact = 0; contact < manifolds.size(); ++contact) {
    const Manifold& manifold = manifolds[contact];
    if (manifold.bounce == 0) continue;
    const Link link{&bodies.motions[manifold.body_a], &bodies.motions[manifold.body_b]};
    for (std::size_t i = 0; i < 2; ++i) {
      const Line line{manifold.normal, cross(manifold.points[i] - bodies.centers[manifold.body_a], manifold.normal),
                      cross(manifold.points[i] - bodies.centers[manifold.body_b], manifold.normal)};
      const float approach = -link.speed(line);
      const bool will_meet = approach > tuning.slowest_bounce && manifold.gaps[i] < approach * tuning.dt;
      if (will_meet) bounces_.push_back({link, line, approach * manifold.bounce, contact});
    }
  }
}

void Bounces::apply(std::span<BodyContact> contacts) {
  // It takes a few rounds for the two corners of a box that lands flat to agree.
  constexpr int rounds = 4;
  for (int round = 0; round < rounds; ++round) {
    for (Bounce& bounce : bounces_) {
      const float wanted =
          bounce.impulse + bounce.link.mass(bounce.line) * (bounce.speed - bounce.link.speed(bounce.line));
      const float impulse = math::max(wanted, 0.0F);
      bounce.link.apply(bounce.line, impulse - std::exchange(bounce.impulse, impulse));
    }
  }
  for (const Bounce& bounce : bounces_) contacts[bounce.contact].impulse += bounce.impulse;
}

}  // namespace orrery::detail
