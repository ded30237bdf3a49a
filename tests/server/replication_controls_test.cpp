// A client's frames on their way to the server, prediction and interpolation.

#include <gmock/gmock.h>

#include "orrery/logic/actor.hpp"
#include "orrery/physics/character.hpp"
#include "orrery/physics/collider.hpp"
#include "orrery/rpg/rpg.hpp"
#include "orrery/rpg/stats.hpp"
#include "orrery/scene/edit_map.hpp"
#include "orrery/server/detail/replication/frames.hpp"
#include "orrery/timeline/bot.hpp"
#include "replication_rig.hpp"
#include "support/worlds.hpp"

namespace orrery::test {
namespace {

using replication::FrameBuffer;

struct Drifting {
  float speed = 0;
};
ORRERY_DESCRIBE((Drifting, seen_by(Audience::everyone)), speed);

InputFrame pointing(float x, std::uint32_t buttons = 0) { return {.buttons = buttons, .pointer = {x, 0}}; }

TEST(Frames, OneIsConsumedEachTickHoweverManyCome) {
  Replicated rig;
  rig.game.add(actors);
  const Entity body = rig.join();
  rig.world().add(body, parts::Walker{80});
  rig.guests[0].clock_rate = 10;
  rig.guests[0].play = [](PlayerInput& input) { input.frame.set_axis(0, {1, 0}); };
  rig.run_seconds(1);
  const float start = rig.world().get<Transform>(body).position.x;
  rig.run_seconds(2);
  EXPECT_NEAR(rig.world().get<Transform>(body).position.x - start, 160, 0.01);
}

TEST(Frames, APressSurvivesABurstAndALateFrame) {
  FrameBuffer buffer{20};
  for (std::int64_t number = 1; number <= 30; ++number) buffer.add(number, pointing(0, number == 3 ? 1 : 0));
  EXPECT_EQ(buffer.take().buttons, 1U);
  for (int tick = 0; tick < 5; ++tick) EXPECT_EQ(buffer.take().buttons, 0U);
  EXPECT_EQ(buffer.consumed().frame, 31);
  buffer.add(31, pointing(0, 2));
  buffer.add(32, pointing(0));
  EXPECT_EQ(buffer.take().buttons, 2U);
  EXPECT_EQ(buffer.take().buttons, 0U);
}

TEST(Frames, ASilentClientSoonHoldsNothing) {
  FrameBuffer buffer{20};
  buffer.add(1, pointing(7, 1));
  for (int tick = 0; tick < 6; ++tick) EXPECT_EQ(buffer.take(), pointing(7, 1));
  EXPECT_EQ(buffer.take(), pointing(7));
}

TEST(Frames, NoPressIsLostOnABadLine) {
  for (const std::uint32_t tick_rate : {20, 60}) {
    Replicated rig{tick_rate};
    int pressed = 0, made = 0, ticks = 0;
    rig.game.system(Phase::control, [&](const Inputs& inputs) { pressed += inputs.of({0}).pressed("action") ? 1 : 0; });
    rig.join();
    rig.line = {.lag = 0.05, .jitter = 0.08, .loss = 0.25F, .duplication = 0.1F};
    rig.guests[0].play = [&](PlayerInput& input) {
      input.frame.buttons = ++ticks % (tick_rate / 2) == 0 ? 1 : 0;
      made += static_cast<int>(input.frame.buttons);
    };
    rig.run_seconds(20);
    rig.guests[0].play = {};
    rig.run_seconds(1);
    EXPECT_GT(made, 35);
    EXPECT_EQ(pressed, made);
  }
}

TEST(Frames, TheClientKeepsToTheServersPace) {
  for (const double clock_rate : {0.97, 1.03}) {
    Replicated rig;
    rig.join();
    rig.line.lag = 0.04;
    float made = 0, last = 0;
    rig.guests[0].clock_rate = clock_rate;
    rig.guests[0].play = [&](PlayerInput& input) { input.frame = pointing(++made); };
    rig.run_seconds(5, [&] { last = Inputs{rig.world()}.of({0}).pointer().x; });
    rig.run_seconds(20, [&] {
      ASSERT_EQ(Inputs{rig.world()}.of({0}).pointer().x, ++last);
      ASSERT_LE(made - last, 5);
    });
  }
}

TEST(Frames, ImpossibleOnesDoNoHarm) {
  Replicated rig;
  rig.world();
  rig.replicator->add({0});
  const auto send = [&](const replication::ClientPacket& packet) {
    replication::BitWriter out;
    packet.put(out);
    return fault_of([&] { rig.replicator->receive({0}, out.bytes()); });
  };
  replication::ClientPacket packet{.visit = 1, .first_frame = 1, .frame_count = 2};
  packet.frames[0] = pointing(std::numeric_limits<float>::quiet_NaN());
  packet.frames[1] = pointing(3e38F);
  EXPECT_EQ(send(packet), "no fault");
  for (int tick = 0; tick < 2; ++tick) EXPECT_EQ(rig.replicator->next_frame({0}), InputFrame{});
  packet.receipt = {.latest = 50};
  EXPECT_THAT(send(packet), testing::HasSubstr("never sent"));
  EXPECT_THAT(fault_of([&] { rig.replicator->receive({0}, {}); }), testing::HasSubstr("cut short"));
}

/// A room of solid tiles with a pillar and a slanted wall in it.
void build_room(World& world) {
  const Entity map = make_map(world, {.cells = {{-6, -6}, {7, 7}}, .layers = {{.name = "walls", .solid = true}}});
  const Tile wall = tile_of(world, map, "tiles", 0);
  each_cell(IntBox{{-6, -6}, {7, 7}}, [&](Int2 cell) {
    if (math::abs(cell.x) == 6 || math::abs(cell.y) == 6 || cell == Int2{2, 1}) set_tile(world, map, 0, cell, wall);
  });
  world.spawn(Transform{{-40, 32}}, Collider{.size = {64, 8}});
  world.spawn(Transform{{16, -48}}, Collider{.radius = 14});
}

/// Plays at random, and returns how many corrections there were once it had got going.
std::uint64_t corrections_in_play(Replicated& rig, Entity body) {
  build_room(rig.world());
  rig.line = {.lag = 0.1, .jitter = 0.01};
  rig.run_seconds(3);
  const std::uint64_t before = rig.guests[0].replica->stats().corrections;
  std::uint64_t tick = 0;
  rig.guests[0].play = [&](PlayerInput& input) { input.frame = bot_input(rig.game, 3, {0}, ++tick).frame; };
  float travelled = 0;
  Vec2 last = rig.world().get<Transform>(body).position;
  rig.run_seconds(15, [&] {
    const Vec2 at = rig.world().get<Transform>(body).position;
    travelled += distance(std::exchange(last, at), at);
  });
  rig.guests[0].play = {};
  rig.run_seconds(2);
  EXPECT_GT(travelled, 300);
  EXPECT_TRUE((Box{{-80, -80}, {96, 96}}.contains(last)));
  EXPECT_EQ(rig.seen_by().get<Transform>(rig.seen(1000)), rig.world().get<Transform>(body));
  return rig.guests[0].replica->stats().corrections - before;
}

void add_tiles(Game& game) { game.content.add("tiles", Tileset{.tiles = std::vector<TileInfo>(1)}); }

TEST(Predicting, AWalkerAmongWallsNeedsNoCorrection) {
  for (const std::uint32_t tick_rate : {20, 60}) {
    Replicated rig{tick_rate};
    rig.game.add(rpg::stats);
    add_tiles(rig.game);
    const Entity body = rig.join();
    rig.world().add(body, parts::Walker{});
    rig.world().add(body, rpg::Actor{.stats = {{{"pace"}, 1.25F}}});
    rig.world().add(body, Collider{.radius = 5});
    EXPECT_EQ(corrections_in_play(rig, body), 0U);
  }
}

TEST(Predicting, NorDoesACharacterThatRunsAndJumps) {
  Replicated rig{60};
  add_tiles(rig.game);
  rig.game
      .system(Phase::control,
              [](Query<const Player, Character> all, const Inputs& inputs) {
                for (auto [player, character] : all) {
                  character.steer = inputs.of(player).axis("move");
                  character.jump = inputs.of(player).pressed_within("action", 0.3F);
                }
              })
      .predicted();
  const Entity body = rig.join();
  rig.world().add(body, Collider{.size = {10, 14}});
  rig.world().add<Character>(body);
  EXPECT_EQ(corrections_in_play(rig, body), 0U);
}

class Lagging : public testing::Test, public Replicated {
 public:
  Lagging() {
    most_at_full_rate = 1;
    game.add(actors);
    game.system(Phase::forces,
                [](Query<const Drifting, Transform> all, const Inputs& inputs) {
                  for (auto [drifting, at] : all) at.position.x += drifting.speed * inputs.dt;
                })
        .predicted();
    body = join();
    world().add(body, parts::Walker{80});
    line.lag = 0.15;
    run_seconds(2);
  }

  float shown_x(std::int32_t badge) const { return seen_by().get<Transform>(seen(badge)).position.x; }
  float step_x(std::int32_t badge) const {
    return shown_x(badge) - guests[0].replica->previous().get<Transform>(seen(badge)).position.x;
  }

  Entity body;
};

TEST_F(Lagging, TheCharacterAnswersAtOnce) {
  guests[0].play = [](PlayerInput& input) { input.frame.set_axis(0, {1, 0}); };
  run(2);
  EXPECT_GE(shown_x(1000), 4);
  EXPECT_EQ(world().get<Transform>(body).position.x, 0);
  EXPECT_EQ(Inputs{seen_by()}.of({0}).axis("move"), (Vec2{1, 0}));
}

TEST_F(Lagging, AShoveIsSmoothedAndATeleportIsNot) {
  world().edit<Transform>(body).position.x = 30;
  run_seconds(1.5F, [&] { EXPECT_LT(step_x(1000), 15); });
  EXPECT_EQ(shown_x(1000), 30);
  EXPECT_EQ(guests[0].replica->stats().corrections, 1U);

  world().edit<Transform>(body).position.x = 330;
  run_seconds(1, [&] { EXPECT_EQ(step_x(1000), 0); });
  EXPECT_EQ(shown_x(1000), 330);
}

TEST_F(Lagging, OthersGlideEvenlyBehindTheServerAndAreNotPredicted) {
  const Entity other = place(1, {-300, 0});
  world().add(other, Drifting{60});
  line.jitter = 0.03;
  run_seconds(3);
  run_seconds(5, [&] {
    EXPECT_NEAR(step_x(1), 3, 0.5);
    EXPECT_NEAR(world().get<Transform>(other).position.x - shown_x(1), 60 * 0.3, 60 * 0.1);
  });
}

TEST_F(Lagging, OthersGlideEvenlyWhenPlayersTakeTurns) {
  const Entity other = place(1, {-300, 0});
  world().add(other, Drifting{20});
  while (guests.size() < 4) {
    join({5000, 0});
    run_seconds(5);
    run_seconds(2, [&] { EXPECT_NEAR(step_x(1), 1, 0.25) << guests.size() << " players"; });
  }
}

TEST_F(Lagging, NoneGlidesAcrossATeleport) {
  const Entity other = place(1, {-200, 0});
  run_seconds(1);
  world().edit<Transform>(other).position.x = 200;
  run_seconds(1, [&] {
    EXPECT_EQ(math::abs(shown_x(1)), 200);
    EXPECT_EQ(step_x(1), 0);
  });
  EXPECT_EQ(shown_x(1), 200);
}

}  // namespace
}  // namespace orrery::test
