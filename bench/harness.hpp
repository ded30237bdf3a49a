#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace orrery::bench {

/// How often this thread has called operator new.
std::size_t allocations();

/// Adds up the parts of a round that count.
class Stopwatch {
 public:
  template <class Work>
  [[gnu::noinline]] void time(Work work) {
    allocations_ -= bench::allocations();
    const auto start = std::chrono::steady_clock::now();
    work();
    seconds_ += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    allocations_ += bench::allocations();
  }
  double seconds() const { return seconds_; }
  std::size_t allocations() const { return allocations_; }

 private:
  double seconds_ = 0;
  std::size_t allocations_ = 0;
};

using Round = std::function<void(Stopwatch&)>;

struct Timing {
  double ours = 0, baseline = 0;  ///< Seconds, or bytes, for one item of a scene.
  double allocations = 0;         ///< Ours, in a round.
};

double median(std::vector<double> values);

/// Runs rounds of the two sides in turn, as many of each, and gives their medians over `items`.
Timing race(double items, const Round& ours, const Round& baseline);

/// Stops the run unless both sides did the same work.
void expect_same(bool same, const char* what);

struct Benchmark {
  std::string id;
  double target;
  std::string unit;  ///< "ns", "us", "ms" or "bytes", then what an item is: "ns/entity".
  /// The worst ratio among these counts. A tenth of the least and ten times the greatest are timed too, if there is
  /// only one and it is 10 or more, to show how cost grows.
  std::vector<std::size_t> sizes;
  Timing (*run)(std::size_t size);
};

/// Call it from a static's initialiser.
bool add(Benchmark benchmark);

}  // namespace orrery::bench
