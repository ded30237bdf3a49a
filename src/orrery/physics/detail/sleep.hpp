#pragma once

#include <optional>
#include <span>
#include <vector>

#include "orrery/physics/detail/awake_bodies.hpp"
#include "orrery/physics/detail/body_state.hpp"
#include "orrery/physics/detail/joint_solver.hpp"
#include "orrery/physics/detail/manifold.hpp"
#include "orrery/physics/detail/space.hpp"

namespace orrery::detail {

/// Puts one level's islands to sleep, and wakes them.
///
/// Whether a sleeper must wake depends only on the state: its island has lost a member, or its seal no longer fits.
/// This cache only spares testing those near which nothing has changed, so it gives the same results warm or cold.
class Sleep {
 public:
  /// Call it first in a step. `suspects` are those whose joints have changed, and is used up.
  void wake_disturbed(World& world, Level level, Space& space, const JointTies& ties, const Tuning& tuning,
                      std::vector<Entity>& suspects);
  /// Wakes those sleepers, or islands, and all that sleep with them.
  static void wake(World& world, std::vector<Entity>& entities);

  /// Call it last in a step in which some body has been still for long enough. It moves rows, and takes the contacts of
  /// those that fall asleep out of `contacts`, which `manifolds` go with.
  void put_still_islands_to_sleep(World& world, Level level, const AwakeBodies& bodies,
                                  std::span<const Manifold> manifolds, std::span<const JointRows> joints,
                                  const JointTies& ties, const Tuning& tuning, List<BodyContact>& contacts);
  /// Notes that what has happened to the islands so far needs no testing.
  void trust_islands(const World& world, Level level);

 private:
  std::uint64_t seal_of(const World& world, Space& space, Entity body, const JointTies& ties, const Tuning& tuning);
  std::uint32_t root_of(std::uint32_t body);

  std::optional<std::uint64_t> tiles_version_, islands_version_;
  std::uint64_t settings_hash_ = 0;

  Pieces pieces_;
  std::vector<Material> materials_;
  std::vector<Entity> to_wake_, islands_;
  std::vector<std::uint32_t> parents_, island_numbers_;
  std::vector<SleepingIsland> falling_asleep_;
};

}  // namespace orrery::detail
