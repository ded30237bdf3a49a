#include "orrery/net/online.hpp"

#include "orrery/core/ascii.hpp"
#include "orrery/net/detail/address.hpp"
#include "orrery/net/detail/invite.hpp"
#include "orrery/net/detail/sodium.hpp"
#include "orrery/net/encrypted.hpp"
#include "orrery/net/relayed.hpp"
#include "orrery/net/udp.hpp"

namespace orrery {
namespace {

using namespace net;

/// A host's one link to its relay holds the snapshots of all its guests at once.
constexpr UdpOptions relay_link{.most_queued_bytes = std::size_t{16} << 20};

Error key_too_long() { return {.message = concat("the key is longer than ", most_key_bytes, " bytes")}; }

/// The conditions go under the encryption, so that its handshake meets them too.
std::unique_ptr<Transport> secured(std::unique_ptr<Transport> transport, std::string_view key_text,
                                   const NetworkConditions& conditions) {
  Key key = match_key(key_text);
  transport = encrypted(worsened(std::move(transport), conditions), key);
  sodium_memzero(&key, sizeof key);
  return transport;
}

std::string as_guests_reach_it(std::string_view listening) {
  Address address = *parse_address(listening, AddressUse::listen);
  if (address.host == every_interface) address.host = local_network_host();
  return address.text();
}

}  // namespace

Result<Hosting> open_hosting(const HostingOptions& options) {
  const bool is_relayed = !options.relay.empty();
  if (is_relayed && !options.listen.empty()) {
    return Error{.message = "a host either listens or uses a relay; give only one of the two"};
  }
  const std::string_view given_key = ascii::trimmed(options.key);
  if (given_key.size() > most_key_bytes) return key_too_long();
  Result<std::unique_ptr<UdpTransport>> udp =
      is_relayed ? UdpTransport::dial(options.relay, relay_link) : UdpTransport::listen(options.listen);
  if (!udp) return udp.errors();

  Hosting hosting{.key = given_key.empty() ? make_up_key() : std::string{given_key}};
  if (is_relayed) {
    RelayedHost host = host_through_relay(std::move(*udp));
    hosting.invite = write_invite({parse_address(options.relay, AddressUse::dial)->text(), host.room, hosting.key});
    hosting.transport = std::move(host.transport);
  } else {
    hosting.address = (*udp)->address();
    hosting.invite = write_invite({as_guests_reach_it(hosting.address), std::nullopt, hosting.key});
    hosting.transport = std::move(*udp);
  }
  hosting.transport = secured(std::move(hosting.transport), hosting.key, options.conditions);
  return hosting;
}

Result<std::unique_ptr<Transport>> open_joining(const JoiningOptions& options) {
  const Result<Invite> invite = looks_like_invite(options.address)
                                    ? read_invite(options.address)
                                    : Invite{options.address, std::nullopt, std::string{ascii::trimmed(options.key)}};
  if (!invite) return invite.errors();
  if (const Result<Address> address = parse_address(invite->address, AddressUse::dial); !address) {
    return address.errors();
  }
  if (invite->key.empty()) {
    return Error{.message = "joining by address needs the match's key; give the one that the host has, or its invite"};
  }
  if (invite->key.size() > most_key_bytes) return key_too_long();
  Result<std::unique_ptr<UdpTransport>> udp = UdpTransport::dial(invite->address);
  if (!udp) return udp.errors();
  std::unique_ptr<Transport> transport = std::move(*udp);
  if (invite->room) transport = join_through_relay(std::move(transport), *invite->room);
  return secured(std::move(transport), invite->key, options.conditions);
}

}  // namespace orrery
