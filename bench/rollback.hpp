#pragma once

#include "harness.hpp"
#include "orrery/world/game.hpp"
#include "orrery/world/history.hpp"

namespace orrery::bench {

/// The median of 120 frames, beside one at 60 Hz. A frame is a tick with its snapshot and checksum; or with a depth, a
/// restore and so many of those.
inline Timing time_frames(const Game& game, World& world, std::uint64_t depth) {
  History history{world};
  std::vector<double> times, allocated;
  for (std::uint64_t frame = 0; frame < 120 + depth; ++frame) {
    Stopwatch watch;
    const auto tick = [&] {
      game.step(world);
      history.save();
      return world.checksum();
    };
    std::uint64_t expected = 0, checksum = 0;
    if (depth == 0) watch.time(tick);
    if (depth > 0) expected = tick();
    if (frame < depth) continue;
    watch.time([&] {
      if (depth > 0) expect_same(history.restore(world.tick() - depth), "the history's depth");
      for (std::uint64_t left = depth; left > 0; --left) checksum = tick();
    });
    expect_same(checksum == expected, "the world after a rollback");
    times.push_back(watch.seconds());
    allocated.push_back(static_cast<double>(watch.allocations()));
  }
  return {median(times), 1 / 60.0, median(allocated)};
}

}  // namespace orrery::bench
