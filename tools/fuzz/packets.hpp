#pragma once

#include <vector>

#include "orrery/archive/bytes.hpp"

namespace orrery::fuzz {

/// The first byte picks a way to use the rest: as packets for one end of a link, or as changes to all that a guest or
/// the host sends in a short match. It returns whether the one who changed them was thrown out or left, and throws
/// std::runtime_error if a guest's changes harmed anyone else.
bool try_packets(ByteView bytes);
std::vector<Bytes> packet_seeds();

}  // namespace orrery::fuzz
