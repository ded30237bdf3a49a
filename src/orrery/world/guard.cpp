#include "orrery/world/guard.hpp"

#include "orrery/world/detail/guard_state.hpp"

namespace orrery::detail {

constinit thread_local GuardState guard_state;

// Compilers take `sin` to have no effects, and would move it out of the scope if they could see both at once.
[[gnu::noinline]] void run_unguarded(Delegate<void()> work) {
  const GuardScope lifted{false};
  work();
}

}  // namespace orrery::detail
