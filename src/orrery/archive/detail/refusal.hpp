#pragma once

#include <new>
#include <string>

#include "orrery/core/error.hpp"

// Inside this layer bad data is thrown as a Fault. `guarded` turns it into an Error at each public function.

namespace orrery::archive {

/// For data whose checksums are right, but which no sound program wrote.
template <class... Parts>
[[noreturn]] void impossible(const Parts&... parts) {
  fail(concat("its contents are impossible: ", parts...));
}

/// Returns what `work` does, as a `Returned`, or else an error about the file called `name`.
template <class Returned, class Work>
Returned guarded(const std::string& name, Work work) {
  try {
    return work();
  } catch (const Fault& fault) {
    return Errors{{.file = name, .message = fault.what()}};
  } catch (const std::bad_alloc&) {
    return Errors{{.file = name, .message = "there is not enough memory for it"}};
  }
}

}  // namespace orrery::archive
