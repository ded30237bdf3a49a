#include "orrery/net/relay.hpp"

#include <chrono>

#include "orrery/net/detail/switchboard.hpp"
#include "orrery/net/udp.hpp"

namespace orrery {

struct Relay::State {
  net::Switchboard switchboard;
  UdpTransport* socket = nullptr;  ///< The switchboard's transport, if `open` made it.
  std::string address{};
};

Result<Relay> Relay::open(std::string_view address, const RelayLimits& limits) {
  require(limits.most_connections <= 3500, "RelayLimits::most_connections must be at most 3500");
  // With room for those that are coming or going, so that a full relay can say that it is.
  Result<std::unique_ptr<UdpTransport>> udp =
      UdpTransport::listen(address, {.most_connections = limits.most_connections + 2 * net::Switchboard::most_callers});
  if (!udp) return udp.errors();
  UdpTransport* const socket = udp->get();
  Relay relay{std::move(*udp), limits};
  relay.state_->socket = socket;
  relay.state_->address = socket->address();
  return relay;
}

Relay::Relay(std::unique_ptr<Transport> transport, const RelayLimits& limits)
    : state_(std::make_unique<State>(State{{std::move(transport), limits}})) {}

Relay::Relay(Relay&&) noexcept = default;
Relay& Relay::operator=(Relay&&) noexcept = default;
Relay::~Relay() = default;

const std::string& Relay::address() const { return state_->address; }

void Relay::update(double wait_seconds) {
  constexpr double busy_wait_seconds = 0.02;  // Messages that were lost or held go on by the clock.
  if (stats().rooms > 0) wait_seconds = std::min(wait_seconds, busy_wait_seconds);
  if (state_->socket != nullptr) state_->socket->wait(wait_seconds);
  update_at(std::chrono::duration<double>{std::chrono::steady_clock::now().time_since_epoch()}.count());
}

void Relay::update_at(double now) { state_->switchboard.update(now); }

const RelayStats& Relay::stats() const { return state_->switchboard.stats(); }

}  // namespace orrery
