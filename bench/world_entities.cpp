#include <entt/entity/registry.hpp>

#include "entity_scene.hpp"
#include "harness.hpp"
#include "orrery/world/history.hpp"

namespace orrery::bench {
namespace {

struct Burning {
  float damage = 1, seconds = 2;
};
ORRERY_DESCRIBE(Burning, damage, seconds);

Position position_of(std::size_t i) { return {static_cast<float>(i % 1024), static_cast<float>(i % 7)}; }

/// The same entities, with three components each, in both engines.
struct Crowds {
  World world;
  History history{world};
  std::vector<Entity> ids;
  entt::registry registry;
  std::vector<entt::entity> entt_ids;

  explicit Crowds(std::size_t size) : ids(size), entt_ids(size) {}

  void create_ours() {
    for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = world.spawn(position_of(i), Speed{1, 2}, Health{});
  }
  void create_entt() {
    for (std::size_t i = 0; i < entt_ids.size(); ++i) {
      const entt::entity entity = entt_ids[i] = registry.create();
      registry.emplace<Position>(entity, position_of(i));
      registry.emplace<Speed>(entity, Speed{1, 2});
      registry.emplace<Health>(entity);
    }
  }
  void destroy_ours() {
    for (const Entity entity : ids) world.destroy(entity);
  }
  void destroy_entt() {
    for (const entt::entity entity : entt_ids) registry.destroy(entity);
  }
  void create_both() {
    create_ours();
    create_entt();
    history.save();
  }

  template <class T>
  void expect_count(std::size_t count) {
    expect_same(world.query<const T>().size() == count && registry.storage<T>().size() == count,
                "the number of entities");
  }
};

Timing iterate(std::size_t size) {
  World world;
  const History history{world};
  std::vector<Position> positions;
  const std::vector<Speed> speeds(size, {1, 2});
  Entity last;
  for (std::size_t i = 0; i < size; ++i) last = world.spawn(positions.emplace_back(position_of(i)), speeds[i]);

  const std::size_t passes = 1 + 200'000 / size;
  const Timing timing = race(
      static_cast<double>(size * passes),
      [&](Stopwatch& watch) {
        watch.time([&] {
          for (std::size_t pass = 0; pass < passes; ++pass) {
            for (auto [position, speed] : world.query<Position, const Speed>()) move(position, speed);
          }
        });
      },
      [&](Stopwatch& watch) {
        watch.time([&] {
          for (std::size_t pass = 0; pass < passes; ++pass) {
            for (std::size_t i = 0; i < size; ++i) move(positions[i], speeds[i]);
            asm volatile("" ::: "memory");  // Passes stand for ticks, which the compiler cannot merge.
          }
        });
      });
  expect_same(world.get<Position>(last).y == positions.back().y, "positions");
  return timing;
}

// Both engines keep their memory from one round to the next, as they do in a running game.
Timing create_and_destroy(std::size_t size, bool timing_creation) {
  Crowds crowds{size};
  const auto round = [timing_creation](Stopwatch& watch, auto create, auto destroy) {
    timing_creation ? watch.time(create) : create();
    timing_creation ? destroy() : watch.time(destroy);
  };
  const Timing timing = race(
      static_cast<double>(size),
      [&](Stopwatch& watch) { round(watch, [&] { crowds.create_ours(); }, [&] { crowds.destroy_ours(); }); },
      [&](Stopwatch& watch) { round(watch, [&] { crowds.create_entt(); }, [&] { crowds.destroy_entt(); }); });
  crowds.expect_count<Health>(0);
  crowds.create_both();
  crowds.expect_count<Health>(size);
  return timing;
}

Timing toggle(std::size_t size) {
  Crowds crowds{size};
  crowds.create_both();
  std::size_t our_removals = 0, entt_removals = 0;
  const Timing timing = race(
      static_cast<double>(size),
      [&](Stopwatch& watch) {
        watch.time([&] {
          std::size_t removed = 0;
          for (const Entity entity : crowds.ids) crowds.world.add<Burning>(entity);
          for (const Entity entity : crowds.ids) removed += crowds.world.remove<Burning>(entity) ? 1 : 0;
          our_removals += removed;
        });
      },
      [&](Stopwatch& watch) {
        watch.time([&] {
          std::size_t removed = 0;
          for (const entt::entity entity : crowds.entt_ids) crowds.registry.emplace<Burning>(entity);
          for (const entt::entity entity : crowds.entt_ids) removed += crowds.registry.remove<Burning>(entity);
          entt_removals += removed;
        });
      });
  expect_same(our_removals == entt_removals && our_removals >= size, "removals");
  crowds.expect_count<Burning>(0);
  return timing;
}

Timing get(std::size_t size) {
  Crowds crowds{size};
  crowds.create_both();
  Random{}.shuffle(crowds.ids);
  Random{}.shuffle(crowds.entt_ids);
  const auto sum_over = [](Stopwatch& watch, const auto& ids, const auto& engine, float& result) {
    watch.time([&] {
      float sum = 0;
      for (const auto entity : ids) sum += engine.template get<Position>(entity).x;
      result = sum;
    });
  };
  float our_sum = 0, entt_sum = 1;
  const Timing timing = race(
      static_cast<double>(size), [&](Stopwatch& watch) { sum_over(watch, crowds.ids, crowds.world, our_sum); },
      [&](Stopwatch& watch) { sum_over(watch, crowds.entt_ids, crowds.registry, entt_sum); });
  expect_same(our_sum == entt_sum, "the values read");
  return timing;
}

[[maybe_unused]] const bool added =
    add({"world.iterate", 0.9, "ns/entity", {1'000, 100'000, 1'000'000}, iterate}) &&
    add({"world.create", 3, "ns/entity", {100'000}, [](std::size_t size) { return create_and_destroy(size, true); }}) &&
    add({"world.destroy",
         4,
         "ns/entity",
         {100'000},
         [](std::size_t size) { return create_and_destroy(size, false); }}) &&
    add({"world.toggle", 1, "ns/entity", {100'000}, toggle}) && add({"world.get", 1, "ns/entity", {100'000}, get});

}  // namespace
}  // namespace orrery::bench
