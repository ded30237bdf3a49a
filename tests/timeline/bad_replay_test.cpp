#include "archive/scratch_folder.hpp"
#include "orrery/archive/detail/replay_records.hpp"
#include "orrery/archive/files.hpp"
#include "orrery/archive/save.hpp"
#include "orrery/archive/serialize.hpp"
#include "timeline/courier.hpp"

namespace orrery::test {
namespace {

using archive::Recording;
using archive::ReplayWriter;
using testing::AnyOf;
using testing::HasSubstr;

std::string refusal_of(ByteView bytes, const ReadOptions& options = {}) {
  const Result<Replay> replay = Replay::read(bytes, options);
  return to_string(replay ? replay->verify() : replay.errors());
}

Bytes flipped(Bytes bytes, std::size_t bit) {
  bytes[bit / 8] ^= std::byte{1} << bit % 8;
  return bytes;
}

struct BadReplay : testing::Test {
  /// The file of 50 ticks as a kill would leave it.
  Bytes unclosed() const {
    const ScratchFolder folder;
    Timeline timeline{game.start()};
    Recorder recorder = *Recorder::start(timeline.world(), {.path = folder / "run", .checksum_ticks = 10});
    timeline.record_to(&recorder);
    for (std::uint64_t tick = 0; tick < 50; ++tick) timeline.advance(courier_input(tick));
    return *read_file(folder / "run");
  }

  /// With right checksums.
  std::string refusal_after(void (*change)(Recording&)) const {
    Recording recording = archive::read_replay(closed, {});
    change(recording);
    return refusal_of(ReplayWriter{recording, true, true}.bytes());
  }

  std::string refusal_of_tick(std::initializer_list<std::uint8_t> row) const {
    ReplayWriter writer{archive::read_replay(closed, {}), false, true};
    writer.add_tick(std::as_bytes(std::span{row}));
    return refusal_of(writer.bytes());
  }

  Game game = couriers();
  Bytes closed = record(game, 50, {.keyframe_ticks = 20}).bytes;
};

TEST_F(BadReplay, EveryTruncationOfAClosedOneIsRefused) {
  ASSERT_EQ(refusal_of(closed), "");
  EXPECT_EQ(refusal_of({}), "it is empty");
  for (std::size_t size = 1; size < closed.size(); ++size) {
    ASSERT_THAT(refusal_of(ByteView{closed}.first(size)), HasSubstr("cut short")) << size;
  }
  closed.push_back({});
  EXPECT_THAT(refusal_of(closed), HasSubstr("1 bytes past its end"));
}

TEST_F(BadReplay, EveryFlippedBitOfAClosedOneIsRefused) {
  for (std::size_t bit = 0; bit < 8 * closed.size(); bit += bit < 1024 ? 1 : 7) {
    ASSERT_THAT(to_string(Replay::read(flipped(closed, bit)).errors()), HasSubstr("damaged")) << bit;
  }
}

TEST_F(BadReplay, AnUnclosedOneGivesWhatComesBeforeTheDamage) {
  const Bytes whole = unclosed();
  const auto ticks_in = [](ByteView bytes) -> std::uint64_t {
    const Result<Replay> replay = Replay::read(bytes);
    if (!replay) {
      EXPECT_THAT(to_string(replay.errors()), AnyOf(HasSubstr("cut short"), HasSubstr("damaged")));
      return 0;
    }
    EXPECT_FALSE(replay->closed());
    if (const std::uint64_t last = replay->last_tick(); last > 0) {
      EXPECT_TRUE(same_input(**ReplayInputs{*replay}.at(last - 1), courier_input(last - 1)));
    }
    return replay->last_tick();
  };
  std::uint64_t reached = 0;
  for (std::size_t size = 1; size < whole.size(); ++size) {
    const std::uint64_t ticks = ticks_in(ByteView{whole}.first(size));
    ASSERT_THAT(ticks, AnyOf(reached, reached + 1));
    ASSERT_EQ(ticks_in(flipped(whole, 8 * size + size % 8)), reached = ticks) << size;
  }
  EXPECT_EQ(reached, 49U);

  Bytes after_power_cut = whole;
  after_power_cut.resize(whole.size() + 4096);
  EXPECT_EQ(ticks_in(after_power_cut), 50U);
  EXPECT_THAT(Replay::read(after_power_cut)->note(), HasSubstr("last 4096 bytes cannot be read"));
}

TEST_F(BadReplay, OtherFilesAreNamedForWhatTheyAre) {
  EXPECT_EQ(refusal_of(*save_world(game.start())), "it is a save, not a replay");
  EXPECT_THAT(refusal_of(std::as_bytes(std::span{"PK\3\4 and so on, for a while"})), HasSubstr("not a replay"));
  EXPECT_THAT(to_string(Replay::open("no-such.replay").errors()), HasSubstr("no-such.replay: cannot be read"));
  EXPECT_THAT(refusal_of(closed, {.most_bytes = 100}), HasSubstr("limit"));

  closed[12] = std::byte{2};
  const auto check = static_cast<std::uint16_t>(hash_bytes(closed.data(), 14));
  std::memcpy(&closed[14], &check, sizeof check);
  EXPECT_THAT(refusal_of(closed), HasSubstr("too new"));
}

TEST_F(BadReplay, ImpossibleContentsAreRefusedWithTheCause) {
  EXPECT_EQ(refusal_after([](Recording&) {}), "");
  EXPECT_THAT(refusal_after([](Recording& r) { r.tick_rate = 0; }), HasSubstr("tick rate"));
  EXPECT_THAT(refusal_after([](Recording& r) { r.first_tick = UINT64_MAX; }), HasSubstr("starts at tick"));
  EXPECT_THAT(refusal_after([](Recording& r) { r.keyframes.clear(); }), HasSubstr("no start state"));
  EXPECT_THAT(refusal_after([](Recording& r) { r.keyframes[0].is_base = false; }), HasSubstr("out of place"));
  EXPECT_THAT(refusal_after([](Recording& r) { r.keyframes[2].tick = 20; }), HasSubstr("out of place"));
  EXPECT_THAT(refusal_after([](Recording& r) { r.keyframes[2].tick = 51; }), HasSubstr("outside it"));
  EXPECT_THAT(refusal_after([](Recording& r) { r.keyframes[2].tick = 41; }), HasSubstr("holds the world of tick 40"));
  EXPECT_THAT(refusal_after([](Recording& r) { r.keyframes[1].save.raw_size += 1; }), HasSubstr("unpacks to"));
  EXPECT_THAT(refusal_after([](Recording& r) { r.keyframes[1].save.raw_size = SIZE_MAX; }), HasSubstr("limit"));
  EXPECT_THAT(refusal_after([](Recording& r) { r.checksums[1].tick = 0; }), HasSubstr("out of place"));
  EXPECT_THAT(refusal_after([](Recording& r) { r.batches[0].last_tick = 50; }), HasSubstr("past its end"));
  EXPECT_THAT(refusal_after([](Recording& r) { r.batches[0].first_tick = 1; }), HasSubstr("out of place"));
  EXPECT_THAT(refusal_after([](Recording& r) {
                r.batches[0].data = *serialize(List<archive::ReplayMessage>{{.player = max_players}});
              }),
              HasSubstr("from player 4096"));

  EXPECT_EQ(refusal_of_tick({0}), "");
  EXPECT_THAT(refusal_of_tick({0, 0}), HasSubstr("left over"));
  EXPECT_THAT(refusal_of_tick({0x80, 0x80, 0x20, 0}), HasSubstr("player 4096"));
  EXPECT_THAT(refusal_of_tick({1, 16, 2, 0, 0}), HasSubstr("tilted too far"));
  EXPECT_THAT(refusal_of_tick({32, 60, 2, 0, 0}), HasSubstr("moves too far"));
  EXPECT_THAT(refusal_of_tick({16, 0x80, 0x80, 0x80, 0x80, 0x10, 0}), HasSubstr("buttons"));
}

}  // namespace
}  // namespace orrery::test
