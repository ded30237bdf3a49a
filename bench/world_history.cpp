// The rollback frame, less its steps: restore the world of 8 ticks ago, then 8 times take a snapshot and a checksum.

#include <xxh_x86dispatch.h>

#include <cstring>
#include <entt/entity/registry.hpp>
#include <entt/entity/snapshot.hpp>

#include "actor_scene.hpp"
#include "harness.hpp"
#include "orrery/world/game.hpp"
#include "orrery/world/history.hpp"

namespace orrery::bench {
namespace {

constexpr std::uint64_t depth = 8;

struct Scene {
  std::size_t size;
  std::size_t mover_spacing;  ///< Every so-manyth entity moves.
  std::size_t replaced;       ///< Movers, on each tick.
};

/// Plays the scene on either engine. The list of movers' ids is the benchmark's own, and is rolled back off the clock.
template <class Engine>
class Rollbacks {
 public:
  explicit Rollbacks(const Scene& scene) : scene_(scene) {
    Random random;
    for (std::size_t i = 0; i < scene.size; ++i) {
      const bool moves = i % scene.mover_spacing == 0;
      const auto id = engine.spawn(random_actor(random), moves);
      if (moves) movers_.push_back(id);
    }
    engine.save(0);
    Stopwatch unused;
    run_ticks(unused, depth);
  }

  /// Each frame starts one tick later than the last, as in a match.
  void frame(Stopwatch& watch) {
    Stopwatch unused;
    run_ticks(unused, 1);
    tick_ -= depth;
    watch.time([&] { engine.restore(tick_); });
    movers_ = past_movers_[tick_ % past_movers_.size()];
    run_ticks(watch, depth);
  }

  Engine engine;

 private:
  void run_ticks(Stopwatch& watch, std::uint64_t count) {
    for (; count > 0; --count) {
      past_movers_[tick_ % past_movers_.size()] = movers_;
      Random random = Random::seeded(tick_++);
      for (std::size_t i = 0; i < scene_.replaced; ++i) {
        auto& id = random.pick(movers_);
        engine.destroy(id);
        id = engine.spawn(random_actor(random), true);
      }
      engine.step();
      watch.time([&] { engine.save(tick_); });
    }
  }

  Scene scene_;
  std::uint64_t tick_ = 0;
  std::vector<typename Engine::Id> movers_;
  std::array<std::vector<typename Engine::Id>, depth + 1> past_movers_;
};

/// A sum over the entities that does not depend on their order.
std::uint64_t fingerprint(const Pose& pose, const Stats& stats) {
  return mix(std::bit_cast<std::uint64_t>(pose.position), stats.health);
}

struct Ours {
  using Id = Entity;

  static Game make_game() {
    Game game{"history"};
    game.system(Phase::move, [](Query<Pose, const Motion> movers) {
      for (auto [pose, motion] : movers) pose.position += motion.linear;
    });
    return game;
  }

  Id spawn(const Actor& actor, bool moves) {
    return moves ? world.spawn(actor.pose, actor.motion, actor.stats, actor.look)
                 : world.spawn(actor.pose, actor.stats, actor.look);
  }
  void destroy(Id id) { world.destroy(id); }
  void step() { game.step(world); }
  void save(std::uint64_t /*tick*/) {
    history.save();
    checksums += world.checksum();
  }
  void restore(std::uint64_t tick) { expect_same(history.restore(tick), "the snapshots kept"); }
  std::uint64_t total() const {
    std::uint64_t sum = 0;
    for (const auto [pose, stats] : world.query<const Pose, const Stats>()) sum += fingerprint(pose, stats);
    return sum;
  }

  const Game game = make_game();
  World world = game.start();
  History history{world, {.snapshots = depth + 1}};
  std::uint64_t checksums = 0;
};

struct Entt {
  using Id = entt::entity;

  struct Writer {
    std::byte* at;
    template <class T>
    void operator()(const T& value) {
      std::memcpy(std::exchange(at, at + sizeof value), &value, sizeof value);
    }
  };
  struct Reader {
    const std::byte* at;
    template <class T>
    void operator()(T& value) {
      std::memcpy(&value, std::exchange(at, at + sizeof value), sizeof value);
    }
  };

  Id spawn(const Actor& actor, bool moves) {
    const Id id = registry.create();
    registry.emplace<Pose>(id, actor.pose);
    if (moves) registry.emplace<Motion>(id, actor.motion);
    registry.emplace<Stats>(id, actor.stats);
    registry.emplace<Look>(id, actor.look);
    return id;
  }
  void destroy(Id id) { registry.destroy(id); }
  void step() {
    registry.view<Pose, const Motion>().each([](Pose& pose, const Motion& motion) { pose.position += motion.linear; });
  }
  void save(std::uint64_t tick) {
    std::vector<std::byte>& bytes = snapshots[tick % snapshots.size()];
    bytes.resize(64 + registry.storage<Id>().size() * (sizeof(Actor) + 5 * sizeof(Id)));
    Writer writer{bytes.data()};
    transfer(entt::snapshot{registry}, writer);
    checksums += XXH3_64bits(bytes.data(), static_cast<std::size_t>(writer.at - bytes.data()));
  }
  void restore(std::uint64_t tick) {
    // Clearing pool by pool is the quickest way to an empty registry that keeps its memory.
    for (auto [id, pool] : registry.storage()) pool.clear();
    registry.storage<Id>().clear();
    Reader reader{snapshots[tick % snapshots.size()].data()};
    transfer(entt::snapshot_loader{registry}, reader);
  }
  static void transfer(auto snapshot, auto& archive) {
    snapshot.template get<Id>(archive);
    snapshot.template get<Pose>(archive).template get<Motion>(archive);
    snapshot.template get<Stats>(archive).template get<Look>(archive);
  }
  std::uint64_t total() const {
    std::uint64_t sum = 0;
    for (const auto [id, pose, stats] : registry.view<const Pose, const Stats>().each())
      sum += fingerprint(pose, stats);
    return sum;
  }

  entt::registry registry;
  std::array<std::vector<std::byte>, depth + 1> snapshots;
  std::uint64_t checksums = 0;
};

Timing rollback(const Scene& scene) {
  Rollbacks<Ours> ours{scene};
  Rollbacks<Entt> baseline{scene};
  const Timing timing =
      race(1, [&](Stopwatch& watch) { ours.frame(watch); }, [&](Stopwatch& watch) { baseline.frame(watch); });
  expect_same(ours.engine.total() == baseline.engine.total(), "the entities");
  return timing;
}

[[maybe_unused]] const bool added = add({"world.history.busy",
                                         2.5,
                                         "ms/frame",
                                         {100'000},
                                         [](std::size_t size) { return rollback({size, 1, size / 100}); }}) &&
                                    add({"world.history.calm", 25, "ms/frame", {100'000}, [](std::size_t size) {
                                           return rollback({size, 10, size / 1000});
                                         }});

}  // namespace
}  // namespace orrery::bench
