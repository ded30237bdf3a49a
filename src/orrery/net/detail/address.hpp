#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "orrery/core/error.hpp"

namespace orrery::net {

enum class AddressUse : std::uint8_t { listen, dial };

struct Address {
  std::string host;  ///< Four numbers, or a name that is still to be looked up.
  std::uint16_t port = 0;

  std::string text() const { return concat(host, ':', port); }
};

inline constexpr std::string_view every_interface = "0.0.0.0", loopback = "127.0.0.1";

/// Reads ADDRESS:PORT as people type it, and looks nothing up. With no ADDRESS it is every interface to listen at, and
/// this machine to dial.
Result<Address> parse_address(std::string_view text, AddressUse use);

/// This machine's address on its local network, or the loopback one if it is on none.
std::string local_network_host();

}  // namespace orrery::net
