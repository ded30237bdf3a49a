#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "orrery/core/error.hpp"
#include "orrery/timeline/transport.hpp"

namespace orrery {

struct UdpOptions {
  /// For one that listens, up to 4095. It does not answer more, nor more than 256 from one IP address but loopback.
  std::size_t most_connections = 256;
  /// A connection is closed when more reliable bytes than this wait to be acknowledged.
  std::size_t most_queued_bytes = std::size_t{1} << 20;
  /// How long destroying it may wait for the other ends to hear of that.
  double parting_seconds = 0.2;
};

/// UDP over IPv4, with no encryption. An attempt to connect gives up after 3.5 seconds; an open connection, only after
/// 10 minutes without an answer. Destroying it closes its connections.
class UdpTransport : public Transport {
 public:
  /// A host's. The address is ADDRESS:PORT, or :PORT for every interface. Port 0 picks a free one.
  static Result<std::unique_ptr<UdpTransport>> listen(std::string_view address, const UdpOptions& options = {});
  /// A guest's. It may wait for a name to be looked up, but sends nothing until `connect`.
  static Result<std::unique_ptr<UdpTransport>> dial(std::string_view address, const UdpOptions& options = {});

  /// Where it listens, with the port that was picked, or what it dials.
  virtual std::string address() const = 0;
  /// Sleeps until a datagram comes, a signal is caught, or the time is up.
  virtual void wait(double seconds) = 0;
};

}  // namespace orrery
