#pragma once

#include <enet/enet.h>

namespace orrery::net {

inline constexpr enet_uint8 unreliable_channel = 0, reliable_channel = 1, channel_count = 2;
/// The longest datagram. The longest message fits in it whole, and it crosses any path that can carry 1280 bytes.
inline constexpr enet_uint32 datagram_bytes = 1232;
/// How many reliable messages are kept while an earlier one is missing. The rest are sent again.
inline constexpr enet_uint16 most_early_messages = 512;

/// An ENetInterceptCallback that cuts out of each datagram the commands that could make ENet hoard memory. Its own
/// limit counts only messages' bytes, while one fragment of one byte may claim a table of 128 KiB, and empty sequenced
/// messages can wait without number.
int ENET_CALLBACK filter_datagram(ENetHost* host, ENetEvent* event);

}  // namespace orrery::net
