#include "orrery/app/detail/commands/swarm_command.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <numeric>
#include <thread>

#include "orrery/app/detail/commands/swarm_bot.hpp"
#include "orrery/app/detail/online/server_link.hpp"
#include "orrery/platform/program.hpp"
#include "orrery/server/detail/metrics.hpp"
#include "orrery/world/game.hpp"

namespace orrery::app {
namespace {

/// A server hashes one password at a time, so more would only wait for it.
constexpr std::ptrdiff_t most_getting_in = 48;
constexpr double settling_seconds = 3, fresh_seconds = 0.25;

void sleep_until(double time) {
  std::this_thread::sleep_for(std::chrono::duration<double>{std::max(time - steady_seconds(), 0.0)});
}

class Swarm {
 public:
  explicit Swarm(const Launch& launch)
      : launch_(launch),
        options_(
            client_options(launch, launch.request.online.address, launch.request.online.key, {.parting_seconds = 0})),
        round_seconds_(1.0 / std::min(launch.game.settings.tick_rate, 20U)) {
    options_.replica.keeps_world = false;
    // The key is checked against the file of known servers once, and not for each bot.
    for (auto* check : {&options_.doubts, &options_.pin}) {
      *check = [first = *check, known = std::make_shared<std::string>()](const std::string& key) {
        std::string doubts = key == *known ? "" : first(key);
        if (doubts.empty()) *known = key;
        return doubts;
      };
    }
    const char* given = std::getenv("ORRERY_PASSWORD");
    password_ = given && *given != 0 ? given : user_token("swarm");
  }

  /// Returns false if it is interrupted first.
  bool bring_in() {
    const ServerRequest& asked = launch_.request.server;
    while (!StopSignals::have_come()) {
      std::ptrdiff_t coming = std::ranges::count(bots_, false, &SwarmBot::is_in);
      if (coming == 0 && bots_.size() == asked.clients) return true;
      for (; coming < most_getting_in && bots_.size() < asked.clients; ++coming) {
        const std::string name = concat(asked.account.empty() ? "Bot" : asked.account, bots_.size() + 1);
        bots_.emplace_back(launch_.game, options_, name, password_);
      }
      play_round();
    }
    return false;
  }

  /// Returns how long it did, which the tally then covers.
  double play(double seconds) {
    tally = {};
    const double began_at = steady_seconds();
    do {
      play_round();
    } while (steady_seconds() - began_at < seconds && !StopSignals::have_come());
    return steady_seconds() - began_at;
  }

  std::vector<std::uint64_t> counts(std::uint64_t (Client::*count)() const) const {
    std::vector<std::uint64_t> all;
    all.reserve(bots_.size());
    for (const SwarmBot& bot : bots_) all.push_back((bot.client().*count)());
    return all;
  }

  SwarmTally tally;

 private:
  /// Each bot has its own moment of the round, as people's packets come at all times.
  void play_round() {
    const double began_at = std::max(next_round_at_, steady_seconds() - round_seconds_);
    const double since_last = std::max(steady_seconds() - std::exchange(last_round_at_, steady_seconds()), 0.0);
    for (std::size_t index = 0; index < bots_.size(); ++index) {
      const double due = began_at + round_seconds_ * static_cast<double>(index) / static_cast<double>(bots_.size());
      if (due - steady_seconds() > 0.001) sleep_until(due);
      bots_[index].update(steady_seconds(), std::max(since_last, round_seconds_), tally);
    }
    next_round_at_ = began_at + round_seconds_;
    sleep_until(next_round_at_);
  }

  const Launch& launch_;
  ClientOptions options_;
  std::string password_;
  double round_seconds_, next_round_at_ = 0, last_round_at_ = steady_seconds();
  std::deque<SwarmBot> bots_;
};

void print_traffic(const char* name, std::vector<std::uint64_t> bytes, const std::vector<std::uint64_t>& before,
                   double seconds) {
  std::ranges::transform(bytes, before, bytes.begin(), std::minus{});
  const auto total = static_cast<double>(std::reduce(bytes.begin(), bytes.end()));
  fmt::print("{} {:.0f} B/s a client, {:.0f} at most\n", name, total / static_cast<double>(bytes.size()) / seconds,
             static_cast<double>(std::ranges::max(bytes)) / seconds);
}

void print_tally(const SwarmTally& tally, double seconds) {
  const auto each_look = [&](auto sum) {
    return static_cast<double>(sum) / static_cast<double>(std::max<std::uint64_t>(tally.looks, 1));
  };
  fmt::print("moving {:.0f}% of the time, fighting {:.0f}%; {:.1f} foes felled a second\n",
             100 * each_look(tally.looks_moving), 100 * each_look(tally.looks_fighting),
             static_cast<double>(tally.felled) / seconds);
  fmt::print("sees {:.1f} others, {:.1f} of them players\n", each_look(tally.others), each_look(tally.players));
  fmt::print("round trip {:.0f} ms\n", 1000 * each_look(tally.round_trips));
  if (tally.others == 0) return;

  auto younger = tally.ages;
  std::partial_sum(younger.begin(), younger.end(), younger.begin());
  const auto bucket = std::ranges::lower_bound(younger, tally.others - tally.others / 100) - younger.begin();
  const auto fresh = younger[static_cast<std::size_t>(math::round(fresh_seconds / SwarmTally::seconds_a_bucket)) - 1];
  fmt::print("age 99% {} {:.0f} ms; {:.2f}% under {:.0f} ms\n", bucket + 1 < std::ssize(younger) ? "under" : "over",
             1000 * SwarmTally::seconds_a_bucket * static_cast<double>(bucket + 1),
             100 * static_cast<double>(fresh) / static_cast<double>(tally.others), 1000 * fresh_seconds);
}

void print_ticks(serving::Metrics now, const serving::Metrics& before, double seconds) {
  serving::Histogram& ticks = now.tick_seconds;
  std::ranges::transform(ticks.counts, before.tick_seconds.counts, ticks.counts.begin(), std::minus{});
  std::partial_sum(ticks.counts.begin(), ticks.counts.end(), ticks.counts.begin());
  const std::uint64_t count = ticks.counts.back();
  fmt::print("server {} players, {} entities, {:.1f} ticks a second\n", now.players, now.entities,
             static_cast<double>(count) / seconds);
  if (count == 0) return;
  const auto bucket =
      static_cast<std::size_t>(std::ranges::lower_bound(ticks.counts, count - count / 100) - ticks.counts.begin());
  const auto& bounds = serving::Histogram::bounds;
  fmt::print("tick {:.1f} ms, 99% {} {:g} ms\n",
             1000 * (ticks.sum - before.tick_seconds.sum) / static_cast<double>(count),
             bucket < bounds.size() ? "under" : "over", 1000 * bounds[std::min(bucket, bounds.size() - 1)]);
}

}  // namespace

void run_swarm(const Launch& launch) {
  const ServerRequest& asked = launch.request.server;
  const auto read_metrics = [&] {
    return asked.metrics.empty() ? serving::Metrics{} : *serving::read_page(asked.metrics);
  };
  read_metrics();  // So that a wrong address shows at once.
  if (!allow_open_files(asked.clients + 64))
    fail(concat("each bot needs a socket, and the system does not allow ", asked.clients, "; see ulimit -n"));

  Swarm swarm{launch};
  const double began_at = steady_seconds();
  require(swarm.bring_in(), "interrupted");
  fmt::print("clients {}, all in after {:.0f} s\n", asked.clients, steady_seconds() - began_at);
  std::fflush(stdout);
  swarm.play(std::min<double>(settling_seconds, *asked.seconds / 4));

  const auto received = swarm.counts(&Client::bytes_received), sent = swarm.counts(&Client::bytes_sent);
  const serving::Metrics before = read_metrics();
  const double seconds = swarm.play(*asked.seconds);
  const serving::Metrics after = read_metrics();
  print_tally(swarm.tally, seconds);
  print_traffic("received", swarm.counts(&Client::bytes_received), received, seconds);
  print_traffic("sent", swarm.counts(&Client::bytes_sent), sent, seconds);
  if (!asked.metrics.empty()) print_ticks(after, before, seconds);
}

}  // namespace orrery::app
