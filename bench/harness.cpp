#include "harness.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>
#include <stdexcept>

namespace orrery::bench {
namespace {

std::vector<Benchmark>& benchmarks() {
  static std::vector<Benchmark> all;
  return all;
}

nlohmann::ordered_json run(const Benchmark& benchmark) {
  std::vector<std::size_t> sizes = benchmark.sizes;
  if (sizes.size() == 1 && sizes[0] >= 10 && !std::getenv("ORRERY_BENCH_ONE_SIZE"))
    sizes = {sizes[0] / 10, sizes[0], sizes[0] * 10};
  const double scale = benchmark.unit.starts_with("ns")   ? 1e9
                       : benchmark.unit.starts_with("us") ? 1e6
                       : benchmark.unit.starts_with("ms") ? 1e3
                                                          : 1;

  nlohmann::ordered_json worst;
  for (const std::size_t size : sizes) {
    const Timing timing = benchmark.run(size);
    const double ours = timing.ours * scale, baseline = timing.baseline * scale, ratio = baseline / ours;
    const bool counts = std::ranges::count(benchmark.sizes, size) > 0;
    const std::string verdict =
        counts ? fmt::format(" {:>7}{}", benchmark.target, ratio >= benchmark.target ? "" : " missed") : "";
    fmt::print("{:<24} {:>8} {:>10.3f} {:>10.3f} {:<10} {:>6} {:>7.2f}{}\n", benchmark.id, size, ours, baseline,
               benchmark.unit, timing.allocations, ratio, verdict);
    std::fflush(stdout);
    if (counts && (worst.is_null() || ratio < worst["ratio"].get<double>())) {
      worst = {
          {"id", benchmark.id}, {"ours", ours}, {"baseline", baseline}, {"unit", benchmark.unit}, {"ratio", ratio}};
    }
  }
  return worst;
}

}  // namespace

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

Timing race(double items, const Round& ours, const Round& baseline) {
  constexpr std::size_t warm_up = 2, fewest = 7, most = 2001;
  constexpr std::chrono::seconds budget{1};
  std::vector<double> our_times, baseline_times, our_allocations;
  const auto end = std::chrono::steady_clock::now() + budget;
  for (std::size_t round = 0; round < warm_up + fewest || (round < most && std::chrono::steady_clock::now() < end);
       ++round) {
    Stopwatch our_watch, baseline_watch;
    ours(our_watch);
    baseline(baseline_watch);
    if (round < warm_up) continue;
    our_times.push_back(our_watch.seconds());
    our_allocations.push_back(static_cast<double>(our_watch.allocations()));
    baseline_times.push_back(baseline_watch.seconds());
  }
  return {median(our_times) / items, median(baseline_times) / items, median(our_allocations)};
}

void expect_same(bool same, const char* what) {
  if (!same) throw std::runtime_error(fmt::format("the two sides disagree on {}", what));
}

bool add(Benchmark benchmark) {
  benchmarks().push_back(std::move(benchmark));
  return true;
}

}  // namespace orrery::bench

/// orrery_bench [PREFIX [JSON-FILE]]
int main(int argc, char** argv) try {
  using namespace orrery::bench;
  const std::string prefix = argc > 1 ? argv[1] : "";
  std::erase_if(benchmarks(), [&](const Benchmark& benchmark) { return !benchmark.id.starts_with(prefix); });
  if (benchmarks().empty()) throw std::runtime_error(fmt::format("no benchmark's id starts with \"{}\"", prefix));
  std::ranges::sort(benchmarks(), {}, &Benchmark::id);

  fmt::print("{:<24} {:>8} {:>10} {:>10} {:<10} {:>6} {:>7} {:>7}\n", "id", "size", "ours", "baseline", "unit",
             "allocs", "ratio", "target");
  nlohmann::ordered_json results = nlohmann::ordered_json::array();
  for (const Benchmark& benchmark : benchmarks()) results.push_back(run(benchmark));
  if (argc > 2 && !(std::ofstream{argv[2]} << results.dump(2) << '\n' << std::flush)) {
    throw std::runtime_error(fmt::format("cannot write {}", argv[2]));
  }
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
