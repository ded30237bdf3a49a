// The CPU time of a frame of live particles. There is no peer to race, so the baseline is one frame at 60 Hz.

#include <cstdlib>

#include "harness.hpp"
#include "orrery/render/renderer.hpp"
#include "orrery/scene/particle_effect.hpp"
#include "orrery/world/game.hpp"

namespace orrery::bench {
namespace {

/// A hundred moving fountains, half of whose particles spin and half stretch. All are on the screen.
Timing particles(std::size_t count) {
  constexpr int emitters = 100;
  setenv("GALLIUM_NOOP", "1", 1);
  Window window = *Window::open({.size = {1280, 720}, .hidden = true});
  Game game{"particles"};
  const Particles spinning{.rate = static_cast<float>(count) / emitters / 2,
                           .speed = 60,
                           .gravity = {0, 40},
                           .drag = 1,
                           .sizes = {0.5F, 1, 0},
                           .spin = 180,
                           .vary = {.life = 0}};
  Particles streaks = spinning;
  streaks.stretch = 0.05F;
  streaks.adds = true;
  game.content.add("fountain", ParticleEffect{{spinning, streaks}});
  World world{game};
  for (int i = 0; i < emitters; ++i)
    world.spawn(Transform{world.random().point_in({{100, 100}, {500, 260}})}, Emitter{"fountain"});
  Renderer renderer{window};

  // For longer than the dead are kept, so that forgetting them is part of it.
  std::vector<double> times, allocated;
  while (world.tick() < 1800) {
    game.step(world);
    for (auto [at] : world.query<Transform>()) at.position.x += world.tick() / 20 % 2 == 0 ? 1.0F : -1.0F;
    Stopwatch watch;
    watch.time([&] { renderer.draw({.world = world}); });
    if (world.tick() <= 60) continue;
    times.push_back(watch.seconds());
    allocated.push_back(static_cast<double>(watch.allocations()));
    expect_same(renderer.stats().quads + 4 * emitters >= count, "how many particles were drawn");
  }
  return {median(times), 1 / 60.0, median(allocated)};
}

const bool added = add({"render.particles", 4, "ms/frame", {100'000}, particles});

}  // namespace
}  // namespace orrery::bench
