#include <entt/signal/dispatcher.hpp>

#include "harness.hpp"
#include "orrery/world/game.hpp"

namespace orrery::bench {
namespace {

struct Hit {
  Entity target;
  std::uint32_t damage = 0;
};
ORRERY_DESCRIBE(Hit, target, damage);

struct Tally {
  std::uint64_t total = 0;

  void add(const Hit& hit) { total += hit.damage; }
  bool operator==(const Tally&) const = default;
};

/// Ten listeners on each side.
struct Audiences {
  std::array<Tally, 10> ours, theirs;
  Game game{"events"};
  entt::dispatcher dispatcher;

  Audiences() {
    for (Tally& tally : theirs) dispatcher.sink<Hit>().connect<&Tally::add>(tally);
  }

  Timing race_sending(std::size_t events, auto send_ours, auto finish_ours, auto send_theirs, auto finish_theirs) {
    const auto round = [events](Stopwatch& watch, auto send, auto finish) {
      watch.time([&] {
        for (std::uint32_t i = 0; i < events; ++i) send(Hit{{i, 1}, i});
        finish();
      });
    };
    const Timing timing = race(
        static_cast<double>(events), [&](Stopwatch& watch) { round(watch, send_ours, finish_ours); },
        [&](Stopwatch& watch) { round(watch, send_theirs, finish_theirs); });
    expect_same(ours == theirs && ours.back().total > 0, "the events heard");
    return timing;
  }
};

Timing fire(std::size_t events) {
  Audiences both;
  for (Tally& tally : both.ours) both.game.on<Hit>([&tally](World& /*world*/, const Hit& hit) { tally.add(hit); });
  World world = both.game.start();
  return both.race_sending(
      events, [&](Hit hit) { world.fire(hit); }, [] {}, [&](Hit hit) { both.dispatcher.trigger(hit); }, [] {});
}

Timing queue(std::size_t events) {
  Audiences both;
  for (Tally& tally : both.ours) {
    both.game.on<Hit>([&tally](World& /*world*/, std::span<const Hit> hits) {
      for (const Hit& hit : hits) tally.add(hit);
    });
  }
  World world = both.game.start();
  return both.race_sending(
      events, [&](Hit hit) { world.queue(hit); }, [&] { both.game.step(world); },
      [&](Hit hit) { both.dispatcher.enqueue(hit); }, [&] { both.dispatcher.update(); });
}

[[maybe_unused]] const bool added = add({"world.events.fire", 1, "ns/event", {10'000}, fire}) &&
                                    add({"world.events.queue", 2.5, "ns/event", {10'000}, queue});

}  // namespace
}  // namespace orrery::bench
