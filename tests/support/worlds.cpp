#include "support/worlds.hpp"

#include "orrery/world/diff.hpp"
#include "orrery/world/history.hpp"

namespace orrery::test {

TickInput joining(std::uint32_t players) {
  TickInput input;
  input.players.resize(players, {.join = true});
  return input;
}

void run_ticks(const Game& game, World& world, int ticks, const Script& script) {
  for (int i = 0; i < ticks; ++i) game.step(world, script ? script(world.tick()) : TickInput{});
}

testing::AssertionResult same_state(const World& a, const World& b) {
  const std::vector<Difference> differences = diff(a, b, 5);
  if (differences.empty() && a.checksum() == b.checksum()) return testing::AssertionSuccess();
  auto failure = testing::AssertionFailure() << "the worlds differ at tick " << a.tick();
  for (const Difference& difference : differences) failure << "\n  " << to_string(difference);
  return failure;
}

testing::AssertionResult resumes_exactly(const Game& game, World& world, int ticks, const Script& script) {
  const std::uint64_t start = world.tick();
  const World saved = world;
  History history{world, {.snapshots = static_cast<std::size_t>(ticks) + 1}};
  for (const char* pass : {"after a restore into a fresh world", "after a rollback"}) {
    if (!history.restore(start)) return testing::AssertionFailure() << "the first snapshot is gone";
    World fresh{game};
    fresh = saved;
    for (int i = 0; i < ticks; ++i) {
      run_ticks(game, world, 1, script);
      history.save();
      run_ticks(game, fresh, 1, script);
      if (world.checksum() != fresh.checksum()) return same_state(world, fresh) << "\n" << pass;
    }
  }
  return same_state(world, World{world});
}

std::string fault_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Fault& fault) {
    return fault.what();
  }
  return "no fault";
}

}  // namespace orrery::test
