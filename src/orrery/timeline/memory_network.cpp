#include "orrery/timeline/memory_network.hpp"

#include <deque>
#include <map>
#include <utility>
#include <vector>

#include "orrery/core/error.hpp"

namespace orrery {

struct MemoryNetwork::State {
  using Kind = TransportEvent::Kind;

  struct Parcel {
    std::size_t from, to;
    Kind kind;
    ConnectionId connection;
    Delivery delivery = Delivery::reliable;
    Bytes bytes{};
  };

  struct Machine {
    bool exists = false, is_plugged = true;
    std::deque<Parcel> inbox;
  };

  bool can_pass(const Parcel& parcel) const {
    return machines[parcel.from].is_plugged && machines[parcel.to].is_plugged;
  }

  void post(Parcel parcel) {
    if (!machines[parcel.to].exists) return;
    if (can_pass(parcel)) return machines[parcel.to].inbox.push_back(std::move(parcel));
    if (parcel.delivery == Delivery::reliable) held.push_back(std::move(parcel));
  }

  std::deque<Machine> machines{1};
  std::vector<Parcel> held;
  ConnectionId last_connection = 0;
};

class MemoryNetwork::End : public Transport {
 public:
  End(std::shared_ptr<State> state, std::size_t machine) : state_(std::move(state)), machine_(machine) {
    own().exists = true;
  }
  End(const End&) = delete;
  ~End() override { own() = {}; }

  ConnectionId connect() override {
    const ConnectionId connection = ++state_->last_connection;
    const State::Parcel knock{machine_, 0, Kind::opened, connection};
    const bool is_answered = machine_ != 0 && state_->machines[0].exists && state_->can_pass(knock);
    if (is_answered) state_->post(knock);
    others_[connection] = 0;
    own().inbox.push_back({0, machine_, is_answered ? Kind::opened : Kind::closed, connection});
    return connection;
  }

  std::optional<TransportEvent> receive() override {
    while (!own().inbox.empty()) {
      latest_ = std::move(own().inbox.front());
      own().inbox.pop_front();
      if (latest_.kind == Kind::opened && machine_ == 0) others_[latest_.connection] = latest_.from;
      if (!others_.contains(latest_.connection)) continue;
      if (latest_.kind == Kind::closed) others_.erase(latest_.connection);
      return TransportEvent{latest_.kind, latest_.connection, latest_.delivery, latest_.bytes};
    }
    return std::nullopt;
  }

  void send(ConnectionId connection, ByteView bytes, Delivery delivery) override {
    const auto other = others_.find(connection);
    if (other == others_.end()) return;
    state_->post({machine_, other->second, Kind::message, connection, delivery, {bytes.begin(), bytes.end()}});
  }

  void close(ConnectionId connection) override {
    if (const auto other = others_.extract(connection)) {
      state_->post({machine_, other.mapped(), Kind::closed, connection});
    }
  }

  void flush(double /*now*/) override {}

 private:
  using Kind = TransportEvent::Kind;

  State::Machine& own() { return state_->machines[machine_]; }

  std::shared_ptr<State> state_;
  std::size_t machine_;
  std::map<ConnectionId, std::size_t> others_;  ///< The machine at the far end of each.
  State::Parcel latest_{};
};

MemoryNetwork::MemoryNetwork() : state_(std::make_shared<State>()) {}

std::unique_ptr<Transport> MemoryNetwork::host(const NetworkConditions& conditions) {
  require(!state_->machines[0].exists, "a MemoryNetwork has one host at a time");
  return worsened(std::make_unique<End>(state_, 0), conditions);
}

std::unique_ptr<Transport> MemoryNetwork::guest(const NetworkConditions& conditions) {
  state_->machines.emplace_back();
  return worsened(std::make_unique<End>(state_, state_->machines.size() - 1), conditions);
}

void MemoryNetwork::set_plugged(std::size_t machine, bool is_plugged) {
  require(machine < state_->machines.size(), "the network has no machine of that number");
  state_->machines[machine].is_plugged = is_plugged;
  for (State::Parcel& parcel : std::exchange(state_->held, {})) state_->post(std::move(parcel));
}

}  // namespace orrery
