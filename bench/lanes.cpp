// A rollback frame of lanes with thousands of units. The baseline is the goal: one frame at 60 Hz.

#include <algorithm>

#include "../examples/lanes/lanes.hpp"
#include "harness.hpp"
#include "orrery/timeline/memory_network.hpp"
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

constexpr std::uint64_t depth = 8, warm_up_ticks = 1200, frames = 120;

void set_up(Game& game, std::size_t size, std::size_t lane_count) {
  game.on_start([lane_count](Field& field) { field.lanes = static_cast<std::uint16_t>(lane_count); });
  game.add(rules);
  game.add(scene);
  game.system(Phase::late, [size](World& world) { keep_the_battle_going(world, size); });
  use_folder(game, LANES_ASSETS);
}

Timing rollback(std::size_t size, std::size_t lane_count) {
  Game game{"lanes"};
  set_up(game, size, lane_count);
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

/// All that a peer does in a frame but draw, when the other's input belies every guess. It gives the 95th percentile.
Timing online(std::size_t size) {
  Game game{"lanes"};
  set_up(game, size, size / 100);
  World world = game.start();
  while (world.tick() < warm_up_ticks) game.step(world, {{{.join = true}, {.join = true}}});

  MemoryNetwork network;
  const NetworkConditions lag{.lag_seconds = (depth + 0.5F) / 60};
  const MatchOptions options{.delay_ticks = 0, .folder = ""};
  OnlineMatch host = OnlineMatch::host(std::move(world), network.host(lag), options);
  OnlineMatch guest = OnlineMatch::join(game, network.guest(lag), options);
  std::vector<double> times;
  for (float frame = 0; times.size() < 5 * frames; ++frame) {
    const auto fidget = [frame](std::uint32_t, Player, PlayerInput& input) { input.frame.pointer.x = frame; };
    const MatchStats before = host.stats();
    Stopwatch watch;
    watch.time([&] { host.update(1 / 60.0F, fidget); });
    guest.update(1 / 60.0F, fidget);
    host.clear_cues();
    guest.clear_cues();
    if (host.stats().ticks_rerun >= before.ticks_rerun + depth) times.push_back(watch.seconds());
    expect_same(frame < 20 * frames && host.stats().desyncs == 0, "whether the match rolled back and agreed");
  }
  std::ranges::sort(times);
  return {times[times.size() * 95 / 100], 1 / 60.0};
}

/// The field grows with the army: a lane for each hundred units.
Timing wide(std::size_t size) { return rollback(size, size / 100); }
/// The game's own field, where 5,000 units stand on top of each other.
Timing crush(std::size_t size) { return rollback(size, Field{}.lanes); }

const bool added = add({"lanes.rollback", 2, "ms/frame", {5000}, wide}) &&
                   add({"lanes.crush", 1, "ms/frame", {500, 5000}, crush}) &&
                   add({"lanes.online", 1, "ms/frame", {500, 5000}, online});

}  // namespace
}  // namespace orrery::bench
