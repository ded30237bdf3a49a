#pragma once

#include <memory>

#include "orrery/net/detail/plumbing.hpp"

namespace orrery::net {

/// A transport that speaks a protocol over another.
class Wrapper : public Transport {
 public:
  explicit Wrapper(std::unique_ptr<Transport> inner) : inner_(std::move(inner)) {}

  std::optional<TransportEvent> receive() final {
    while (true) {
      if (std::optional<TransportEvent> notice = notices_.take()) return notice;
      std::optional<TransportEvent> event = inner_->receive();
      if (!event || take(*event)) return event;
    }
  }

  void flush(double now) final {
    clock_.tell(now);
    check_timers();
    inner_->flush(now);
  }

  std::string origin_of(ConnectionId connection) const override { return inner_->origin_of(connection); }

 protected:
  /// Returns whether the event, which it may change, is one for the user.
  virtual bool take(TransportEvent& event) = 0;
  virtual void check_timers() = 0;

  std::unique_ptr<Transport> inner_;
  Notices notices_;
  Stopwatch clock_;
};

}  // namespace orrery::net
