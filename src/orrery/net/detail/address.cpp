#include "orrery/net/detail/address.hpp"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "orrery/core/ascii.hpp"

namespace orrery::net {
namespace {

constexpr std::size_t most_address_bytes = 260;

bool is_made_of(std::string_view text, std::string_view letters) {
  return text.find_first_not_of(letters) == std::string_view::npos;
}

Error bad_address(std::string_view text, std::string_view fault) {
  std::string shown{text.substr(0, 80)};
  std::ranges::replace_if(shown, [](unsigned char letter) { return letter < ' ' || letter > '~'; }, '?');
  return {.message = concat("the address \"", shown, "\" ", fault)};
}

}  // namespace

Result<Address> parse_address(std::string_view text, AddressUse use) {
  text = ascii::trimmed(text);
  if (text.empty()) return Error{.message = "no address was given; write ADDRESS:PORT, such as 192.168.1.5:7000"};
  if (text.size() > most_address_bytes) return bad_address(text, "is too long");
  if (text.find("://") != std::string_view::npos) return bad_address(text, "is a URL; write only ADDRESS:PORT");
  if (text.starts_with('[') || std::ranges::count(text, ':') > 1) {
    return bad_address(text, "looks like IPv6, which is not supported; give an IPv4 address or a name, and one port");
  }

  const std::size_t colon = text.find(':');
  if (is_made_of(text, "0123456789")) return bad_address(text, concat("is only a port; write ADDRESS:", text));
  if (colon == std::string_view::npos || text.ends_with(':')) {
    return bad_address(text, "has no port; write ADDRESS:PORT, such as 192.168.1.5:7000");
  }
  Address address{std::string{ascii::trimmed(text.substr(0, colon))}};
  const std::string_view port = ascii::trimmed(text.substr(colon + 1));
  const auto [end, failure] = std::from_chars(port.data(), port.data() + port.size(), address.port);
  if (failure != std::errc{} || end != port.data() + port.size() || (address.port == 0 && use == AddressUse::dial)) {
    return bad_address(text, concat("needs a port from ", use == AddressUse::dial ? 1 : 0, " to 65535"));
  }

  std::string& host = address.host;
  host = ascii::lower_case(host);
  if (host.empty() || host == "*" || host == every_interface) {
    host = use == AddressUse::listen ? every_interface : loopback;
  }
  if (host == "localhost") host = loopback;
  in_addr numbers{};
  if (is_made_of(host, "0123456789.") && inet_pton(AF_INET, host.c_str(), &numbers) != 1) {
    return bad_address(text, "needs four numbers from 0 to 255 before its port, without leading zeros");
  }
  if (!is_made_of(host, "abcdefghijklmnopqrstuvwxyz0123456789.-_")) {
    return bad_address(text, "has a character that no machine's name has");
  }
  return address;
}

std::string local_network_host() {
  std::string host{loopback};
  ifaddrs* interfaces = nullptr;
  if (getifaddrs(&interfaces) != 0) return host;
  for (const ifaddrs* each = interfaces; each != nullptr; each = each->ifa_next) {
    if (each->ifa_addr == nullptr || each->ifa_addr->sa_family != AF_INET) continue;
    if ((each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING) continue;
    std::array<char, INET_ADDRSTRLEN> text{};
    host =
        inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in*>(each->ifa_addr)->sin_addr, text.data(), text.size());
    break;
  }
  freeifaddrs(interfaces);
  return host;
}

}  // namespace orrery::net
