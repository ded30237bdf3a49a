#pragma once

#include <vector>

#include "orrery/archive/bytes.hpp"

namespace orrery::fuzz {

/// The first byte picks a reader of the net layer. Those of messages take the rest as a script of what strangers send,
/// while an honest host and guest go on beside them. It aborts if a stranger gets in, or the honest pair is disturbed.
void try_wire(ByteView bytes);
std::vector<Bytes> wire_seeds();

}  // namespace orrery::fuzz
