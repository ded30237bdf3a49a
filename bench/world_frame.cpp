// Seven small systems over entities that have seven components each.

#include <entt/entity/registry.hpp>

#include "entity_scene.hpp"
#include "harness.hpp"
#include "orrery/world/game.hpp"
#include "orrery/world/history.hpp"

namespace orrery::bench {
namespace {

struct Counters {
  std::int32_t ticks = 0;
  float seconds = 0;
  std::uint32_t random = 1;
  bool odd = false;
};
ORRERY_DESCRIBE(Counters, ticks, seconds, random, odd);

struct Kind {
  std::uint32_t index = 0;
};
ORRERY_DESCRIBE(Kind, index);

struct Damage {
  std::int32_t attack = 0, defence = 0;
};
ORRERY_DESCRIBE(Damage, attack, defence);

struct Glyph {
  std::uint8_t letter = ' ';
};
ORRERY_DESCRIBE(Glyph, letter);

constexpr std::int32_t screen_width = 320, screen_height = 240;
using Screen = std::array<std::uint8_t, screen_width * screen_height>;

void count(Counters& counters) {
  ++counters.ticks;
  counters.seconds += 1 / 60.0F;
  counters.random = counters.random * 1664525 + 1013904223;
  counters.odd = !counters.odd;
}

void steer(const Position& position, Speed& speed, const Counters& counters) {
  if (counters.ticks % 10 != 0) return;
  const auto x = static_cast<float>(counters.random >> 28) * 0.125F,
             y = static_cast<float>(counters.random >> 24 & 15) * 0.125F;
  speed = {position.x > screen_width / 2.0F ? -x : x, position.y > screen_height / 2.0F ? -y : y};
}

void respawn(Health& health) {
  if (health.points < 0) {
    health.points = 0;
  } else if (health.points == 0) {
    health.points = health.most;
  }
}

void hurt(Health& health, const Damage& damage) {
  if (health.points > 0 && damage.attack > damage.defence) health.points -= damage.attack - damage.defence;
}

void choose_glyph(Glyph& glyph, const Kind& kind, const Health& health) {
  glyph.letter = health.points <= 0 ? '+' : static_cast<std::uint8_t>("@mn"[kind.index]);
}

void plot(Screen& screen, const Position& position, const Glyph& glyph) {
  const auto x = static_cast<std::int32_t>(position.x), y = static_cast<std::int32_t>(position.y);
  if (x >= 0 && x < screen_width && y >= 0 && y < screen_height) screen[y * screen_width + x] = glyph.letter;
}

Game frame_game(Screen& screen) {
  Game game{"frame"};
  game.system(Phase::move, [](Query<Position, const Speed> all) {
    for (auto [position, speed] : all) move(position, speed);
  });
  game.system(Phase::move, [](Query<Counters> all) {
    for (auto [counters] : all) count(counters);
  });
  game.system(Phase::move, [](Query<const Position, Speed, const Counters> all) {
    for (auto [position, speed, counters] : all) steer(position, speed, counters);
  });
  game.system(Phase::react, [](Query<Health> all) {
    for (auto [health] : all) respawn(health);
  });
  game.system(Phase::react, [](Query<Health, const Damage> all) {
    for (auto [health, damage] : all) hurt(health, damage);
  });
  game.system(Phase::late, [](Query<Glyph, const Kind, const Health> all) {
    for (auto [glyph, kind, health] : all) choose_glyph(glyph, kind, health);
  });
  game.system(Phase::late, [&screen](Query<const Position, const Glyph> all) {
    for (auto [position, glyph] : all) plot(screen, position, glyph);
  });
  return game;
}

void entt_frame(entt::registry& registry, Screen& screen) {
  registry.view<Position, const Speed>().each([](auto&... parts) -> decltype(move(parts...)) { move(parts...); });
  registry.view<Counters>().each([](Counters& counters) { count(counters); });
  registry.view<const Position, Speed, const Counters>().each(
      [](auto&... parts) -> decltype(steer(parts...)) { steer(parts...); });
  registry.view<Health>().each([](Health& health) { respawn(health); });
  registry.view<Health, const Damage>().each([](auto&... parts) -> decltype(hurt(parts...)) { hurt(parts...); });
  registry.view<Glyph, const Kind, const Health>().each(
      [](auto&... parts) -> decltype(choose_glyph(parts...)) { choose_glyph(parts...); });
  registry.view<const Position, const Glyph>().each(
      [&screen](const Position& position, const Glyph& glyph) { plot(screen, position, glyph); });
}

Timing frame(std::size_t size) {
  Screen our_screen{}, entt_screen{};
  const Game game = frame_game(our_screen);
  World world = game.start();
  const History history{world};
  entt::registry registry;

  Random random;
  const auto spawn_in_both = [&](const auto&... components) {
    const entt::entity entity = registry.create();
    (registry.emplace<std::remove_cvref_t<decltype(components)>>(entity, components), ...);
    return std::pair{world.spawn(components...), entity};
  };
  std::vector<std::pair<Entity, entt::entity>> twins;
  for (std::size_t i = 0; i < size; ++i) {
    const Position position{random.range(0, screen_width), random.range(0, screen_height)};
    const Counters counters{.random = static_cast<std::uint32_t>(random.bits())};
    const Damage damage{random.between(3, 9), random.between(0, 5)};
    twins.push_back(spawn_in_both(position, Speed{1, 1}, counters, Kind{random.below(3)}, Health{}, damage, Glyph{}));
  }

  constexpr int ticks = 10;  // One of which picks new velocities.
  const Timing timing = race(
      ticks,
      [&](Stopwatch& watch) {
        for (int i = 0; i < ticks; ++i) watch.time([&] { game.step(world); });
      },
      [&](Stopwatch& watch) {
        for (int i = 0; i < ticks; ++i) watch.time([&] { entt_frame(registry, entt_screen); });
      });
  for (const auto& [ours, theirs] : twins) {
    expect_same(world.get<Position>(ours).x == registry.get<Position>(theirs).x &&
                    world.get<Glyph>(ours).letter == registry.get<Glyph>(theirs).letter,
                "the entities");
  }
  // Where entities share a cell the glyph depends on the order of iteration, which differs.
  expect_same(std::ranges::equal(our_screen, entt_screen, [](int a, int b) { return (a == 0) == (b == 0); }),
              "the screen");
  return timing;
}

[[maybe_unused]] const bool added = add({"world.frame", 2.2, "us/tick", {100'000}, frame});

}  // namespace
}  // namespace orrery::bench
