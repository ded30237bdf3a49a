#pragma once

#include <gtest/gtest.h>

#include "loopback.hpp"
#include "orrery/net/detail/invite.hpp"
#include "orrery/net/online.hpp"
#include "orrery/net/relay.hpp"

namespace orrery::test {

/// A host's and a guest's transports from the front door, straight or through a relay, with a Proxy on every link.
struct Route : ::testing::TestWithParam<bool>, LoopbackCircle {
  static bool is_relayed() { return GetParam(); }
  static std::string name(const ::testing::TestParamInfo<bool>& info) { return info.param ? "Relayed" : "Straight"; }

  void open(NetworkConditions conditions = {}) {
    if (is_relayed()) {
      relay = *Relay::open(any_port);
      others.emplace_back([this] { relay->update_at(now); });
      host_link.emplace(*this, relay->address());
    }
    hosting = *open_hosting({is_relayed() ? "" : any_port, is_relayed() ? host_link->address() : "", "", conditions});
    guest_link.emplace(*this, is_relayed() ? relay->address() : hosting.address);
    invite = *net::read_invite(hosting.invite);
    invite.address = guest_link->address();
    ++conditions.seed;
    joining = *open_joining({net::write_invite(invite), "", conditions});
  }

  Talker::Texts& sent_by_host() { return is_relayed() ? host_link->up : guest_link->down; }
  std::vector<Proxy*> links() {
    return is_relayed() ? std::vector{&*guest_link, &*host_link} : std::vector{&*guest_link};
  }

  std::optional<Relay> relay;
  std::optional<Proxy> host_link, guest_link;
  Hosting hosting;
  net::Invite invite;
  std::unique_ptr<Transport> joining;
};

}  // namespace orrery::test
