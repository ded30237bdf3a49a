#pragma once

#include <span>
#include <vector>

#include "orrery/physics/detail/body_state.hpp"
#include "orrery/physics/detail/link.hpp"
#include "orrery/physics/detail/manifold.hpp"

namespace orrery::detail {

/// The solver only stops bodies. These give back a share of the speed at which they met.
class Bounces {
 public:
  /// Before the solver has changed any velocity.
  void note(AwakeBodies& bodies, std::span<const Manifold> manifolds, const Tuning& tuning);
  /// After it. The impulses are added to those of the contacts.
  void apply(std::span<BodyContact> contacts);

 private:
  struct Bounce {
    Link link;
    Line line;
    float speed;
    std::size_t contact;
    float impulse = 0;
  };

  std::vector<Bounce> bounces_;
};

}  // namespace orrery::detail
