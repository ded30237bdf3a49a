#include "support/worlds.hpp"

#include "orrery/archive/save.hpp"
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

World through_a_save(const World& world) {
  LoadedWorld loaded = *load_world(world.game(), *save_world(world));
  for (const Dropped& dropped : loaded.dropped) ADD_FAILURE() << "loading dropped " << to_string(dropped);
  return std::move(loaded.world);
}

testing::AssertionResult resumes_exactly(const Game& game, World& world, int ticks, const Script& script) {
  const std::uint64_t start = world.tick();
  const World saved = world;
  History history{world, {.snapshots = static_cast<std::size_t>(ticks) + 1}};
  for (const char* pass : {"after a restore into a fresh world", "after a rollback"}) {
    if (!history.restore(start)) return testing::AssertionFailure() << "the first snapshot is gone";
    World fresh{game};
    fresh = saved;
    World reloaded = through_a_save(saved);
    if (reloaded.checksum() != world.checksum()) return same_state(world, reloaded) << "\non loading a save";
    for (int i = 0; i < ticks; ++i) {
      run_ticks(game, world, 1, script);
      history.save();
      run_ticks(game, fresh, 1, script);
      if (world.checksum() != fresh.checksum()) return same_state(world, fresh) << "\n" << pass;
      run_ticks(game, reloaded, 1, script);
      if (world.checksum() != reloaded.checksum()) return same_state(world, reloaded) << "\nafter loading a save";
    }
  }
  return same_state(world, through_a_save(world));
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
