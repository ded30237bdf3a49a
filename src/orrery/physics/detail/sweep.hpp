#pragma once

#include "orrery/physics/detail/awake_bodies.hpp"
#include "orrery/physics/detail/joint_ties.hpp"
#include "orrery/physics/detail/pair_finder.hpp"
#include "orrery/physics/detail/space.hpp"

namespace orrery::detail {

/// Continuous collision. It cuts short the movement of each body that the solver has carried into or through a wall or
/// a kinematic body, or a bullet through any other. Their velocities stay, so the next step's contact sees the whole
/// blow.
void cut_fast_moves_short(const World& world, AwakeBodies& bodies, const PairFinder& grid, Space& space,
                          const JointTies& ties, const Tuning& tuning);

}  // namespace orrery::detail
