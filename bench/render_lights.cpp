#include <epoxy/gl.h>
#include <fmt/core.h>

#include <cstdlib>

#include "harness.hpp"
#include "orrery/render/renderer.hpp"
#include "orrery/world/game.hpp"

namespace orrery::bench {
namespace {

// The camera shows 640x360 of the level in a window of 1280x720. Everything is on the screen, and moves in each frame.
constexpr Box area{{0, 0}, {640, 360}};

void add_plain(World& world, std::size_t count) {
  Random random = Random::seeded(1);
  for (std::size_t index = 0; index < count; ++index) {
    const Color color = Color::rgb(static_cast<std::uint32_t>(random.bits()));
    world.spawn(Transform{random.point_in(area)},
                Light{.color = color, .radius = random.range(8, 24), .intensity = 0.1F, .flicker = 0.2F});
  }
}

void add_shadowed(World& world, std::size_t count) {
  Random random = Random::seeded(2);
  for (std::size_t index = 0; index < count; ++index) {
    world.spawn(Transform{random.point_in(area)},
                Light{.radius = random.range(32, 64), .intensity = 0.2F, .shadows = true});
  }
  for (int index = 0; index < 1000; ++index) {
    const Transform at{random.point_in(area), Rotation::from_radians(random.angle())};
    world.spawn(at, ShadowCaster{.size = {random.range(2, 8), random.range(2, 8)}});
  }
}

/// There is no peer to race, so the baseline is the same frame with no Ambient, in which lights are left out.
template <void (*add_lights)(World&, std::size_t), bool submits_only>
Timing lights(std::size_t count) {
  setenv("GALLIUM_NOOP", submits_only ? "1" : "0", 1);
  Window window = *Window::open({.size = {1280, 720}, .hidden = true});
  const Game game{"lights"};
  World world{game};
  add_lights(world, count);
  const World unlit = world;
  world.edit<Ambient>(main_level).color = Color::rgb(0x202030);
  View view;
  view.background = Color{};
  Renderer renderer{window, view};

  const auto draw = [&renderer](const World& shown) {
    renderer.draw({.world = shown});
    glFinish();
  };
  float step = 0.25F;
  const Timing timing = race(
      1,
      [&](Stopwatch& watch) {
        step = -step;
        for (auto [at] : world.query<Transform>()) at.position.x += step;
        watch.time([&] { draw(world); });
      },
      [&](Stopwatch& watch) { watch.time([&] { draw(unlit); }); });
  draw(world);
  expect_same(renderer.stats().lights == count, "how many lights were drawn");
  fmt::print("  {} draw calls on {}:\n", renderer.stats().draw_calls, window.gpu().name);
  return timing;
}

const bool added = add({"lights.plain.submit", 0, "ms/frame", {10'000}, lights<add_plain, true>}) &&
                   add({"lights.plain.frame", 0, "ms/frame", {10'000}, lights<add_plain, false>}) &&
                   add({"lights.shadowed.submit", 0, "ms/frame", {256}, lights<add_shadowed, true>}) &&
                   add({"lights.shadowed.frame", 0, "ms/frame", {256}, lights<add_shadowed, false>});

}  // namespace
}  // namespace orrery::bench
