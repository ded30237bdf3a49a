#pragma once

#include <utility>

namespace orrery::detail {

/// A function that simulation code must not call.
struct Forbidden {
  const char* function;
  const char* why;
  const char* replacement;
};

struct GuardState {
  bool simulating = false;
  const Forbidden* first_call = nullptr;
};

/// The wrappers of `orrery::guard` write to it. They cannot throw, since their callers count on that.
extern constinit thread_local GuardState guard_state;

/// Gives this thread a new GuardState for as long as it lives.
class GuardScope {
 public:
  explicit GuardScope(bool simulating) : outer_(std::exchange(guard_state, {simulating})) {}
  GuardScope(const GuardScope&) = delete;
  GuardScope& operator=(const GuardScope&) = delete;
  ~GuardScope() { guard_state = outer_; }

 private:
  GuardState outer_;
};

}  // namespace orrery::detail
