#include "orrery/timeline/worsened.hpp"

#include <map>
#include <vector>

#include "orrery/core/random.hpp"

namespace orrery {
namespace {

class Worsened : public Transport {
 public:
  Worsened(std::unique_ptr<Transport> inner, const NetworkConditions& conditions)
      : inner_(std::move(inner)), conditions_(conditions), random_(Random::seeded(conditions.seed)) {}
  Worsened(const Worsened&) = delete;
  /// What is on its way would outlive its sender.
  ~Worsened() override {
    schedule();
    release(math::infinity);
  }

  ConnectionId connect() override { return inner_->connect(); }

  std::optional<TransportEvent> receive() override {
    while (std::optional<TransportEvent> event = inner_->receive()) {
      const auto line = lines_.find(event->connection);
      if (line == lines_.end()) return event;
      const bool is_closing = line->second.is_closing;
      if (event->kind == TransportEvent::Kind::closed || event->kind == TransportEvent::Kind::refused) {
        lines_.erase(line);
      }
      if (!is_closing) return event;
    }
    return std::nullopt;
  }

  void send(ConnectionId connection, ByteView bytes, Delivery delivery) override {
    Held held{connection, delivery, {bytes.begin(), bytes.end()}};
    if (delivery == Delivery::reliable) {
      fresh_.emplace_back(reliable_lag(), std::move(held));
    } else if (!random_.chance(conditions_.loss)) {
      if (random_.chance(conditions_.duplication)) fresh_.emplace_back(lag(), held);
      const double detour = random_.chance(conditions_.reordering) ? random_.range(0.02F, 0.1F) : 0;
      fresh_.emplace_back(lag() + detour, std::move(held));
    }
  }

  void close(ConnectionId connection) override {
    lines_[connection].is_closing = true;
    fresh_.emplace_back(lag(), Held{connection, Delivery::reliable, {}, true});
  }

  void flush(double now) override {
    now_ = now;
    schedule();
    release(now);
    std::erase_if(lines_, [&](const auto& line) { return line.second.last_due <= now; });
    inner_->flush(now);
  }

  std::size_t header_bytes() const override { return inner_->header_bytes(); }
  std::string origin_of(ConnectionId connection) const override { return inner_->origin_of(connection); }

 private:
  struct Held {
    ConnectionId connection;
    Delivery delivery;
    Bytes bytes;
    bool closes = false;
  };

  struct Line {
    double last_due = 0;  ///< Of its reliable messages.
    bool is_closing = false;
  };

  double lag() { return math::max(conditions_.lag_seconds + conditions_.jitter_seconds * random_.range(-1, 1), 0.0F); }

  double reliable_lag() {
    constexpr int most_losses = 8;
    constexpr double timer_seconds = 0.03;
    double seconds = lag();
    for (int losses = 0; losses < most_losses && random_.chance(conditions_.loss); ++losses) {
      seconds += 2 * conditions_.lag_seconds + timer_seconds;
    }
    return seconds;
  }

  void schedule() {
    for (auto& [seconds, held] : fresh_) {
      double due = now_ + seconds;
      if (held.delivery == Delivery::reliable) {
        double& last_due = lines_[held.connection].last_due;
        due = last_due = math::max(last_due, due);
      }
      held_.emplace(due, std::move(held));
    }
    fresh_.clear();
  }

  void release(double now) {
    for (; !held_.empty() && held_.begin()->first <= now; held_.erase(held_.begin())) {
      const Held& held = held_.begin()->second;
      if (held.closes) {
        inner_->close(held.connection);
        lines_.erase(held.connection);
      } else {
        inner_->send(held.connection, held.bytes, held.delivery);
      }
    }
  }

  std::unique_ptr<Transport> inner_;
  NetworkConditions conditions_;
  Random random_;
  double now_ = 0;
  std::vector<std::pair<double, Held>> fresh_;  ///< With their lags, until `flush` tells the time.
  std::multimap<double, Held> held_;
  std::map<ConnectionId, Line> lines_;  ///< Of the connections with something reliable on its way.
};

}  // namespace

std::unique_ptr<Transport> worsened(std::unique_ptr<Transport> transport, const NetworkConditions& conditions) {
  if (conditions == NetworkConditions{.seed = conditions.seed}) return transport;
  return std::make_unique<Worsened>(std::move(transport), conditions);
}

}  // namespace orrery
