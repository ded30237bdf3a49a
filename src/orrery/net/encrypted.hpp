#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "orrery/archive/key.hpp"
#include "orrery/timeline/transport.hpp"

namespace orrery {

/// 80 random bits to read out or type, such as `7kq2-m0xd-93fh-tw5c`.
std::string make_up_key();

/// Hardens a match's key, which takes about a tenth of a second. Spaces around the text don't count. Nor, in one shaped
/// like a made-up key, do capitals, spaces for hyphens, or O, I and L for 0 and 1.
Key match_key(std::string_view text);

/// Lets in only holders of the key, and encrypts and authenticates all that they say. A connection is `opened` once the
/// other end has proved that it holds the key, after two round trips; a wrong key is `refused` at both ends. No message
/// comes twice. It adds 18 bytes to an unreliable message and 17 to a reliable one.
std::unique_ptr<Transport> encrypted(std::unique_ptr<Transport> transport, const Key& key);

}  // namespace orrery
