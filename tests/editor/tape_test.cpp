#include "orrery/editor/detail/tape.hpp"

#include <gtest/gtest.h>

#include "orrery/editor/detail/field_history.hpp"
#include "orrery/timeline/bot.hpp"
#include "orrery/timeline/recorder.hpp"

namespace orrery::editor {
namespace {

struct Tally {
  float sum = 0;
  int presses = 0;
};
ORRERY_DESCRIBE(Tally, sum, presses);

Game tallies() {
  Game game{"tallies"};
  game.settings.tick_rate = 2;  // A tape then soon outruns its timeline's minute of rewind.
  game.system(Phase::control,
              [](Tally& tally, Random& random, const Inputs& inputs) {
                tally.sum += inputs.of({0}).axis("move").x + random.range(0.0F, 1.0F);
              })
      .named("add up");
  game.system(Phase::react,
              [](Tally& tally, const Inputs& inputs) { tally.presses += inputs.of({0}).pressed("action"); })
      .named("count");
  return game;
}

TickInput input_at(const Game& game, std::uint64_t seed, std::uint64_t tick) {
  TickInput input = bots_input(game, seed, 1, tick);
  input.of({0}).join = true;
  return input;
}

/// A tape is held to one that keeps every world.
void wander_along_a_tape(std::uint64_t seed) {
  const Game game = tallies();
  Random random{seed};
  std::vector<World> worlds{game.start({.seed = seed})};
  std::vector<TickInput> inputs;
  std::map<std::uint64_t, World> replaced;
  const auto run_on = [&] {
    while (worlds.size() <= inputs.size()) {
      World next = worlds.back();
      game.step(next, inputs[next.tick()]);
      worlds.push_back(replaced.contains(next.tick()) ? replaced.at(next.tick()) : next);
    }
  };

  Timeline timeline{worlds[0]};
  Recorder recorder = *Recorder::start(timeline.world(), {.keyframe_ticks = 70});
  timeline.record_to(&recorder);
  for (std::uint32_t count = random.below(300); inputs.size() < count;)
    timeline.advance(inputs.emplace_back(input_at(game, seed, inputs.size())));
  run_on();
  const Replay replay = *Replay::read(*recorder.bytes(timeline.world()));
  Tape tape{worlds[random.below(static_cast<std::uint32_t>(worlds.size()))], &replay};

  for (int step = 0; step < 20; ++step) {
    tape.seek(random.below(static_cast<std::uint32_t>(worlds.size())));
    ASSERT_TRUE(tape.world().checksum() == worlds.at(tape.tick()).checksum());
    const std::uint32_t choice = random.below(5);
    if (choice > 1) continue;
    while (worlds.size() > tape.tick() + 1) worlds.pop_back();
    replaced.erase(replaced.upper_bound(tape.tick()), replaced.end());
    if (choice == 0) {
      tape.cut();
      inputs.resize(tape.tick());
      for (std::uint32_t more = random.below(200); more > 0; --more)
        tape.record(inputs.emplace_back(input_at(game, seed + step, inputs.size())));
    } else {
      worlds.back().edit<Tally>().sum += 100;
      tape.replace_world(replaced.insert_or_assign(tape.tick(), worlds.back()).first->second);
    }
    run_on();
    ASSERT_TRUE(tape.last_tick() == inputs.size());
    const std::uint64_t other = random.below(static_cast<std::uint32_t>(worlds.size()));
    ASSERT_TRUE(tape.world_at(other).checksum() == worlds[other].checksum());
  }
}

TEST(Tape, ReachesEveryTickAsAStraightRunDoes) {
  for (std::uint64_t seed = 0; seed < 15; ++seed) {
    SCOPED_TRACE(seed);
    wander_along_a_tape(seed);
  }
}

TEST(Tape, ReachesItsStartAfterItsKeyframesHaveBeenThinned) {
  const Game game = tallies();
  Tape tape{game.start()};
  std::vector<std::uint64_t> checksums;
  while (tape.tick() < 20'000) {
    checksums.push_back(tape.world().checksum());
    tape.record(input_at(game, 1, tape.tick()));
  }
  for (const std::uint64_t tick : {19'999U, 3U, 7'001U, 0U}) {
    ASSERT_TRUE(tape.seek(tick));
    EXPECT_EQ(tape.world().checksum(), checksums[tick]);
  }
}

TEST(FieldHistory, NamesTheTickAndSystemOfEachChange) {
  const Game game = tallies();
  Tape tape{game.start()};
  while (tape.tick() < 30) {
    TickInput input;
    input.of({0}).join = true;
    input.of({0}).frame.set_button(game.controls.button_slot("action"), tape.tick() == 9);
    tape.record(input);
  }
  tape.seek(20);
  World changed = tape.world();
  changed.edit<Tally>().presses = 7;
  tape.replace_world(changed);

  FieldHistory history;
  ASSERT_TRUE(history.follow(tape, {{}, {}, &type_of<Tally>(), {"presses"}}, Tape::Clock::time_point::max()));
  std::string told;
  for (const FieldHistory::Change& change : history.changes())
    told += concat(change.tick, ':', change.by, '=', change.numbers[0], ' ');
  EXPECT_EQ(told, "0:=0 1:add up=0 10:count=1 20:the editor=7 ");
}

}  // namespace
}  // namespace orrery::editor
