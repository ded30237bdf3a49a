#pragma once

#include "orrery/core/delegate.hpp"

namespace orrery {

namespace detail {
void run_unguarded(Delegate<void()> work);
}

/// Calls `work()` with the guard lifted, so that a system may read a clock for a log or a profiler. Nothing that comes
/// of it may reach the world.
template <class Work>
void unguarded(Work work) {
  detail::run_unguarded([&work] { work(); });
}

}  // namespace orrery
