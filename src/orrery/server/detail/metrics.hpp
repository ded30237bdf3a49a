#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>

#include "orrery/core/error.hpp"

namespace orrery::serving {

/// Of seconds.
struct Histogram {
  static constexpr std::array bounds{0.001,  0.002, 0.005, 0.0075, 0.01, 0.0125, 0.015, 0.0175, 0.02,
                                     0.0225, 0.025, 0.03,  0.035,  0.05, 0.075,  0.1,   0.25,   1.0};

  std::array<std::uint64_t, bounds.size() + 1> counts{};
  double sum = 0;

  void add(double seconds);
};

struct Metrics {
  // Now.
  std::uint64_t connections = 0, players = 0, entities = 0, database_jobs = 0;
  bool is_database_away = false;
  // Since the start.
  std::uint64_t bytes_sent = 0, bytes_received = 0, transactions = 0, hand_overs = 0, clients_dismissed = 0;
  std::uint64_t logins = 0, logins_refused = 0, replays_verified = 0, replays_refused = 0;
  /// All the work of the tick's thread from the end of one tick to the end of the next.
  Histogram tick_seconds;
  Histogram commit_seconds;
};

/// Serves them over HTTP, in Prometheus's text format.
class MetricsPage {
 public:
  /// An address that is not loopback is refused.
  static Result<std::unique_ptr<MetricsPage>> open(const std::string& address);
  virtual ~MetricsPage() = default;

  virtual std::string address() const = 0;
  /// Answers whoever is asking. It never blocks.
  virtual void update(const Metrics& metrics, double now) = 0;
};

/// The players, the entities and the ticks of the page at that address. It may block for some seconds.
Result<Metrics> read_page(const std::string& address);

}  // namespace orrery::serving
