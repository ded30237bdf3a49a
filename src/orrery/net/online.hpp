#pragma once

#include <memory>
#include <string>

#include "orrery/core/error.hpp"
#include "orrery/timeline/worsened.hpp"

// The usual transports for an OnlineMatch: encrypted UDP, straight or through a relay.

namespace orrery {

struct HostingOptions {
  /// ADDRESS:PORT to take guests at. Port 0 picks a free one.
  std::string listen{};
  /// In place of that, a relay's ADDRESS:PORT.
  std::string relay{};
  /// The match's secret. With none, one is made up.
  std::string key{};
  NetworkConditions conditions{};
};

struct Hosting {
  std::unique_ptr<Transport> transport;
  std::string address;  ///< With the port that was picked. Empty with a relay.
  std::string key;
  std::string invite;  ///< The address or relay, and the key, as one word for `JoiningOptions::address`.
};

struct JoiningOptions {
  std::string address{};  ///< ADDRESS:PORT, or an invite.
  std::string key{};      ///< An invite has its own.
  NetworkConditions conditions{};
};

/// Each takes about a tenth of a second to harden the key, and may wait for a name to be looked up. What only the other
/// end can tell, such as a wrong key or an absent relay, comes later through the match.
Result<Hosting> open_hosting(const HostingOptions& options);
Result<std::unique_ptr<Transport>> open_joining(const JoiningOptions& options);

}  // namespace orrery
