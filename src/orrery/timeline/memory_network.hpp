#pragma once

#include <cstddef>
#include <memory>

#include "orrery/timeline/worsened.hpp"

namespace orrery {

/// One host and its guests inside a program, with no sockets or clocks. Its transports may outlive it.
class MemoryNetwork {
 public:
  MemoryNetwork();

  /// There is one host at a time. When a transport is destroyed it falls silent, as a machine that crashes does.
  std::unique_ptr<Transport> host(const NetworkConditions& conditions = {});
  /// Guests are numbered from 1 in the order in which they are made; the host is 0.
  std::unique_ptr<Transport> guest(const NetworkConditions& conditions = {});

  /// While a machine is unplugged, nothing reaches or leaves it, and it cannot connect. Reliable messages wait.
  void set_plugged(std::size_t machine, bool is_plugged);

 private:
  struct State;
  class End;

  std::shared_ptr<State> state_;
};

}  // namespace orrery
