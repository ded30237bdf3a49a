#pragma once

#include <cstdint>
#include <memory>

#include "orrery/timeline/transport.hpp"

namespace orrery {

/// What befalls the messages that one end sends.
struct NetworkConditions {
  float lag_seconds = 0;
  float jitter_seconds = 0;  ///< Each message's lag is up to so much more or less, which also reorders them.
  /// These are chances, from 0 to 1. A reliable message is never lost, reordered or repeated: each loss holds it, and
  /// those behind it, for a round trip more.
  float loss = 0, reordering = 0, duplication = 0;
  std::uint64_t seed = 0;

  bool operator==(const NetworkConditions&) const = default;
};

/// Worsens what a transport sends, for testing. Equal seeds and calls give equal results.
std::unique_ptr<Transport> worsened(std::unique_ptr<Transport> transport, const NetworkConditions& conditions);

}  // namespace orrery
