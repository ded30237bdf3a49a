#include "timeline/courier.hpp"

#include "orrery/core/reflect.hpp"

namespace orrery::test {

Game couriers(std::string version) {
  Game game{"couriers", std::move(version)};
  game.on_join(
      [](World& world, Player player, const Badge& badge) { world.spawn(player, Courier{.name = badge.name}); });
  game.on_leave([](World& world, Player player) {
    for (const auto [entity, owner] : world.query<Entity, const Player>()) {
      if (owner == player) world.destroy(entity);
    }
  });
  game.on_command<Deliver>([](World& world, Player player, const Deliver& deliver) {
    for (auto [courier, owner] : world.query<Courier, const Player>()) {
      if (owner == player) courier.parcels += deliver.parcels;
    }
    world.spawn(Parcel{deliver.to + world.random().direction()});
  });
  game.system(Phase::control, [](World& world, Query<Courier, const Player> all, const Inputs& inputs) {
    for (auto [courier, player] : all) {
      courier.position += inputs.of(player).axis("move");
      if (inputs.of(player).held("action")) courier.aim = inputs.of(player).pointer();
    }
    world.cue(Footstep{}, world.tick());
    world.cue_when_confirmed(Trophy{});
  });
  return game;
}

TickInput courier_input(std::uint64_t tick) {
  const auto number = static_cast<std::int32_t>(tick);
  TickInput input;
  PlayerInput& first = input.of({0});
  first.join = true;
  if (tick == 0) first.brings = Any{Badge{"Ann"}};
  first.frame.buttons = tick / 7 % 2;
  first.frame.axes = {static_cast<std::int16_t>(number / 5 % 100 * 300), -32767};
  first.frame.pointer = {static_cast<float>(number) / 4, tick % 50 == 3 ? 0.1F : -8};
  if (tick % 30 == 15) first.commands = {Any{Deliver{number, {3, 4}}}, Any{Deliver{1}}};
  if (tick < 10 || tick > 100) return input;

  PlayerInput& second = input.of({2});
  second.join = tick == 10;
  if (second.join) second.brings = Any{Badge{"Zoë"}};
  second.leave = tick == 100;
  second.frame.axes = {0, 256};
  if (tick == 45) second.commands = {Any{Deliver{2, {-1, 0}}}};
  return input;
}

Recorded record(const Game& game, std::uint64_t ticks, const RecorderOptions& options, const Script& script) {
  Timeline timeline{game.start({.seed = 7})};
  Recorder recorder = *Recorder::start(timeline.world(), options);
  timeline.record_to(&recorder);
  Recorded recorded{.checksums = {timeline.world().checksum()}};
  for (std::uint64_t tick = 0; tick < ticks; ++tick) {
    timeline.advance(script(tick));
    timeline.clear_cues();
    recorded.checksums.push_back(timeline.world().checksum());
  }
  recorded.bytes = *recorder.bytes(timeline.world());
  EXPECT_EQ(to_string(recorder.finish(timeline.world())), "");
  return recorded;
}

testing::AssertionResult same_input(TickInput a, TickInput b) {
  const std::size_t players = std::max(a.players.size(), b.players.size());
  a.players.resize(players);
  b.players.resize(players);
  if (hash_value(a) == hash_value(b)) return testing::AssertionSuccess();
  return testing::AssertionFailure() << to_string(a) << " is not " << to_string(b);
}

}  // namespace orrery::test
