#pragma once

#include <string_view>

#include "orrery/world/detail/guard_state.hpp"
#include "orrery/world/world.hpp"

namespace orrery::detail {

[[noreturn]] void fail_in_part(const World& world, std::string_view part, std::string_view problem);

/// Gives the world a Checker or takes it away, as the settings say. It is a Fault if that finds something wrong
/// already. Call it before a run of `run_watched`, so that no part is blamed for what came before.
void prepare_checks(World& world);

/// Throws a Fault for what the guard or the Checker has found.
void judge_part(World& world, std::string_view part);

/// Runs a game's simulation code under the guard and, in a checked world, the Checker.
template <class Work>
void run_watched(World& world, std::string_view part, Work work) {
  const GuardScope guarded{true};
  work();
  judge_part(world, part);
}

}  // namespace orrery::detail
