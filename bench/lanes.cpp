// A rollback frame of lanes with thousands of units. The baseline is the goal: one frame at 60 Hz.

#include "../examples/lanes/lanes.hpp"
#include "harness.hpp"
#include "orrery/world/history.hpp"

namespace orrery::bench {
namespace {

using namespace lanes;

/// Replaces the fallen with cards of every kind, and keeps the towers up and the clock from running out.
void keep_the_battle_going(World& world, std::size_t size) {
  const List<Stats>& kinds = kinds_of(world);
  const Field field = world.get<Field>();
  Battle& battle = world.edit<Battle>();
  battle.clock = world.timer(battle_seconds);
  const auto mend = [&](Entity tower) { world.edit<Unit>(tower).health = 1'000'000; };
  for (const Commander& commander : battle.commanders) {
    mend(commander.core);
    for (const Entity turret : commander.turrets) mend(turret);
  }
  for (Random& random = world.random(); world.query<With<Unit>>().size() < size;) {
    const auto kind = static_cast<Kind>(first_card + random.below(kinds.size() - first_card));
    for (const Side side : sides) deploy(world, side, kind, random.point_in(field.deck_of(side)));
  }
}

Timing rollback(std::size_t size, std::size_t lane_count) {
  constexpr std::uint64_t depth = 8, warm_up_ticks = 1200, frames = 120;
  Game game{"lanes"};
  game.on_start([lane_count](Field& field) { field.lanes = static_cast<std::uint16_t>(lane_count); });
  game.add(rules);
  game.add(scene);
  game.system(Phase::late, [size](World& world) { keep_the_battle_going(world, size); });
  use_folder(game, LANES_ASSETS);

  World world = game.start();
  const TickInput input{{{.join = true}, {.join = true}}};
  while (world.tick() < warm_up_ticks) game.step(world, input);
  History history{world};
  std::vector<double> times, allocated;
  std::size_t shots = 0, deaths = 0, marching = 0;
  while (times.size() < frames) {
    game.step(world, input);
    history.save();
    if (world.tick() < warm_up_ticks + 4 * depth) continue;

    const std::uint64_t expected = world.checksum();
    std::uint64_t checksum = 0;
    Stopwatch watch;
    watch.time([&] {
      expect_same(history.restore(world.tick() - depth), "the history's depth");
      for (std::uint64_t step = 0; step < depth; ++step) {
        game.step(world, input);
        history.save();
        checksum = world.checksum();
      }
    });
    times.push_back(watch.seconds());
    allocated.push_back(static_cast<double>(watch.allocations()));

    expect_same(checksum == expected, "the world after a rollback");
    expect_same(world.query<With<Unit>>().size() >= size, "the number of units");
    for (auto [unit] : world.query<const Unit>()) marching += unit.is_marching;
    for (const Cue& cue : world.cues()) {
      shots += cue.value.as<Fired>() != nullptr;
      deaths += cue.value.as<Wrecked>() != nullptr;
    }
  }
  expect_same(shots > size / 5 && deaths > size / 20 && marching > frames * size / 5, "whether there was a battle");
  return {median(times), 1 / 60.0, median(allocated)};
}

/// The field grows with the army: a lane for each hundred units.
Timing wide(std::size_t size) { return rollback(size, size / 100); }
/// The game's own field, where 5,000 units stand on top of each other.
Timing crush(std::size_t size) { return rollback(size, Field{}.lanes); }

const bool added =
    add({"lanes.rollback", 2, "ms/frame", {5000}, wide}) && add({"lanes.crush", 1, "ms/frame", {500, 5000}, crush});

}  // namespace
}  // namespace orrery::bench
