#pragma once

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "orrery/scene/motion.hpp"
#include "orrery/scene/scene.hpp"
#include "support/worlds.hpp"

namespace orrery::test {

/// A game with a feature, and a world of it. A tick is 1/64 of a second, so that sums of them are exact.
template <Game::Feature feature>
struct Fixture : testing::Test {
  Fixture() { game.add(feature); }

  void step(int ticks = 1) { run_ticks(game, world, ticks); }
  Vec2 position_of(Entity entity) const { return world.get<Transform>(entity).position; }

  Game game{"test"};
  World world{game, {.tick_rate = 64}};
};

inline testing::AssertionResult is_near(Vec2 actual, Vec2 wanted, float tolerance = 1e-3F) {
  if (distance(actual, wanted) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << concat("(", actual.x, ", ", actual.y, ") is not (", wanted.x, ", ", wanted.y,
                                               ")");
}

}  // namespace orrery::test
