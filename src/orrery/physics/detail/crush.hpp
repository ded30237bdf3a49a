#pragma once

#include <span>
#include <vector>

#include "orrery/physics/detail/awake_bodies.hpp"
#include "orrery/physics/detail/manifold.hpp"

namespace orrery::detail {

/// Each contact pushes its bodies apart gently, but across a heap that is deep inside itself those speeds add up to an
/// explosion. So a body in or against such a heap gets no faster than one push makes it, or than they come at it.
class Crush {
 public:
  /// Before the solver has changed any velocity.
  void note(const AwakeBodies& bodies, std::span<const Manifold> manifolds, const Tuning& tuning);
  /// After it.
  void hold_back(AwakeBodies& bodies) const;

 private:
  struct Limit {
    std::uint32_t overlaps = 0;  ///< Deep ones.
    float speed = 0;             ///< 0 for none.
  };

  std::vector<Limit> limits_;  ///< By body; empty if there is no heap.
};

}  // namespace orrery::detail
