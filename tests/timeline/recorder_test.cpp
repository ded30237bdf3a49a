#include <rapidcheck.h>
#include <sys/resource.h>

#include <bit>
#include <csignal>
#include <nlohmann/json.hpp>
#include <sstream>

#include "archive/scratch_folder.hpp"
#include "orrery/archive/save.hpp"
#include "orrery/timeline/bot.hpp"
#include "orrery/timeline/detail/keyframe_maker.hpp"
#include "timeline/courier.hpp"

namespace orrery::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

struct Recording : testing::Test {
  void start(TimelineOptions options = {}) {
    timeline.emplace(game.start(), options);
    recorder = *Recorder::start(world(), {.path = path, .checksum_ticks = 5, .keyframe_ticks = 20});
    timeline->record_to(&*recorder);
  }
  void play(int ticks) {
    for (int i = 0; i < ticks; ++i) timeline->advance(courier_input(world().tick()));
  }
  const World& world() const { return timeline->world(); }
  std::string finish() { return to_string(recorder->finish(world())); }

  testing::AssertionResult file_leads_to_the_world() const {
    Playback playback = *Playback::open(*Replay::open(path), game);
    if (!playback.play_to(UINT64_MAX)) return testing::AssertionFailure() << to_string(playback.errors());
    if (const auto played = same_state(playback.world(), world()); !played) return played;
    playback.seek(0);
    playback.seek(UINT64_MAX);
    return same_state(playback.world(), world());
  }

  ScratchFolder folder;
  std::string path = folder / "run.replay";
  Game game = couriers();
  std::optional<Recorder> recorder;
  std::optional<Timeline> timeline;
};

TEST_F(Recording, ItCanStartAndFinishInTheBackground) {
  for (const int rewound : {0, 2}) {
    timeline.emplace(game.start(), TimelineOptions{.rewind_ticks = 10});
    recorder = *Recorder::start(world(), {.path = path, .keyframe_ticks = 20, .starts_in_background = true});
    timeline->record_to(&*recorder);
    play(4);
    timeline->rewind(rewound);
    play(30);
    EXPECT_EQ(to_string(recorder->wait()), "");
    EXPECT_TRUE(file_leads_to_the_world());
    recorder->finish_in_background(world());
    EXPECT_EQ(to_string(recorder->wait()), "");
    EXPECT_TRUE(Replay::open(path)->closed());
    EXPECT_TRUE(file_leads_to_the_world());
  }
  Recorder nowhere = *Recorder::start(world(), {.path = folder / "no/such/folder", .starts_in_background = true});
  EXPECT_THAT(to_string(nowhere.wait()), HasSubstr("cannot be written"));
}

TEST_F(Recording, TheFileIsAReplayAfterEveryTickAndClosedAtTheEnd) {
  start();
  for (std::uint64_t tick = 0; tick < 50; ++tick, play(1)) {
    const Replay replay = *Replay::open(path);
    ASSERT_EQ(replay.last_tick(), tick);
    ASSERT_THAT(replay.note(), HasSubstr("not closed"));
  }
  EXPECT_TRUE(file_leads_to_the_world());
  EXPECT_EQ(finish(), "");
  EXPECT_TRUE(Replay::open(path)->closed());
  EXPECT_EQ(Replay::open(path)->note(), "");
  EXPECT_EQ(to_string(Replay::open(path)->verify()), "");
  EXPECT_TRUE(file_leads_to_the_world());
  EXPECT_THAT(folder.names(), ElementsAre("run.replay"));
  EXPECT_THAT(fault_of([&] { play(1); }), HasSubstr("finished"));
}

TEST_F(Recording, AKillLeavesTheTickThatWasRunning) {
  bool is_doomed = false;
  game.on_command<Deliver>([&is_doomed](World& world, Player /*player*/, const Deliver& /*deliver*/) {
    if (is_doomed && world.tick() == 75) std::raise(SIGKILL);
  });
  EXPECT_EXIT((is_doomed = true, start(), play(100)), testing::KilledBySignal(SIGKILL), "");
  const Replay replay = *Replay::open(path);
  EXPECT_EQ(replay.last_tick(), 76U);
  EXPECT_TRUE(same_input(**ReplayInputs{replay}.at(75), courier_input(75)));
  EXPECT_TRUE(Playback::open(replay, game)->play_to(76));
}

TEST_F(Recording, AFaultHappensAgainInItsReplay) {
  game.system(Phase::late, [](Query<const Parcel> parcels) { require(parcels.size() < 5, "too many parcels"); });
  start();
  const std::string fault = fault_of([&] { play(100); });
  recorder.reset();
  Playback playback = *Playback::open(*Replay::open(path), game);
  EXPECT_FALSE(playback.play_to(UINT64_MAX));
  EXPECT_EQ(playback.errors()[0].message, fault);
  EXPECT_TRUE(same_state(playback.world(), world()));
}

TEST_F(Recording, RewindCutsItShort) {
  EXPECT_TRUE(rc::check([this] {
    start({.rewind_ticks = 100});
    for (std::uint64_t stint = 0; stint < 3; ++stint) {
      for (int ticks = *rc::gen::inRange(0, 50); ticks > 0; --ticks) {
        timeline->advance(stint == 1 ? courier_input(world().tick()) : bots_input(game, stint, 2, world().tick()));
      }
      timeline->rewind(*rc::gen::inRange(0U, 30U));
    }
    RC_ASSERT(static_cast<bool>(file_leads_to_the_world()));
    RC_ASSERT(Playback::open(*Replay::read(*recorder->bytes(world())), game)->play_to(UINT64_MAX));
  }));
}

TEST_F(Recording, CorrectedTicksAreRecordedAsCorrected) {
  start({.correctable_ticks = 8});
  for (int round = 0; round < 10; ++round) {
    play(7);
    timeline->correct(world().tick() - 6, bots_input(game, 3, 2, world().tick()));
    play(1);
  }
  EXPECT_TRUE(file_leads_to_the_world());
  EXPECT_EQ(finish(), "");
  EXPECT_TRUE(file_leads_to_the_world());
}

TEST_F(Recording, ItCanBeCarriedOnIntoItsOwnFileAndCutBackFurther) {
  record(game, 200, {.path = path, .keyframe_ticks = 50});
  Playback playback = *Playback::open(*Replay::open(path), game);
  playback.seek(120);
  timeline.emplace(playback.take_over());
  recorder = *Recorder::carry_on(playback.replay(), world(), {.path = path});
  timeline->record_to(&*recorder);
  play(30);
  EXPECT_TRUE(file_leads_to_the_world());

  playback.seek(40);
  timeline.emplace(playback.take_over());
  timeline->record_to(&*recorder);
  timeline->advance({});
  EXPECT_TRUE(file_leads_to_the_world());
}

TEST_F(Recording, ItMayStartFromAnyWorld) {
  World later = game.start({.tick_rate = 30});
  run_ticks(game, later, 33, courier_input);
  timeline.emplace(later);
  recorder = *Recorder::start(world(), {.path = path});
  timeline->record_to(&*recorder);
  play(40);
  EXPECT_EQ(finish(), "");
  const Replay replay = *Replay::open(path);
  EXPECT_EQ(std::tuple(replay.first_tick(), replay.last_tick(), replay.tick_rate()), std::tuple(33U, 73U, 30U));
  EXPECT_TRUE(file_leads_to_the_world());
  EXPECT_THAT(to_string(ReplayInputs{replay}.at(32).errors()), HasSubstr("no input for tick 32"));
}

/// While it lasts, no file can grow past so many bytes.
class FullDisk {
 public:
  explicit FullDisk(std::size_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  FullDisk(const FullDisk&) = delete;
  ~FullDisk() {
    setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  rlimit before_{};
  void (*handler_)(int);
};

TEST_F(Recording, AStartThatFailsLeavesTheOldFile) {
  set_contents(path, "an earlier run");
  const Errors errors = (FullDisk{100}, Recorder::start(game.start(), {.path = path}).errors());
  EXPECT_THAT(to_string(errors), HasSubstr("run.replay: cannot be written"));
  EXPECT_EQ(contents_of(path), "an earlier run");
  EXPECT_FALSE(Recorder::start(game.start(), {.path = folder / "no/such/folder"}));
}

TEST_F(Recording, AFullDiskStopsNeitherPlayNorTheRecording) {
  start();
  play(10);
  (FullDisk{contents_of(path).size() + 45}, play(100));
  const Errors errors = recorder->take_errors();
  ASSERT_EQ(errors.size(), 1U);
  EXPECT_THAT(to_string(errors), HasSubstr("run.replay: cannot be written: File too large"));
  EXPECT_THAT(Replay::open(path)->last_tick(), AllOf(testing::Ge(10U), testing::Lt(20U)));
  EXPECT_EQ(finish(), "");
  EXPECT_TRUE(file_leads_to_the_world());
}

TEST_F(Recording, AFinishThatFailsLeavesWhatWasWritten) {
  start();
  play(60);
  EXPECT_THAT((FullDisk{100}, finish()), HasSubstr("cannot be written"));
  EXPECT_TRUE(file_leads_to_the_world());
}

TEST_F(Recording, ALargeWorldsKeyframesAreMadeAsItPlaysAndRewinds) {
  game.on_start([](World& world) {
    for (int i = 0; i < 3000; ++i) world.spawn(Parcel{world.random().direction()});
  });
  start({.rewind_ticks = 100});
  play(41);
  timeline->rewind(5);
  for (int i = 0; i < 50; ++i) timeline->advance({});
  EXPECT_EQ(finish(), "");
  const Replay replay = *Replay::open(path);
  EXPECT_THAT(replay.keyframe_ticks(), ElementsAre(0, 20, 40, 60, 80));
  for (const TickChecksum& noted : replay.checksums()) {
    if (noted.tick % 20 != 0) continue;
    EXPECT_EQ(load_world(game, *replay.keyframe(noted.tick))->world.checksum(), noted.checksum);
  }
  EXPECT_TRUE(file_leads_to_the_world());
  EXPECT_LT(contents_of(path).size(), 3 * save_world(world())->size() / 2) << "what stands still is stored once";
}

TEST(Keyframes, ComeSoonerWhereTicksCostMoreAndLaterWhereWorldsAreLarger) {
  const auto seconds_apart = [](double work_a_second, std::size_t bytes, std::size_t so_far = 0) {
    double played = 1;
    while (played < 1e6 && !detail::is_keyframe_due(work_a_second * played, played, bytes, so_far)) played *= 1.05;
    return played;
  };
  EXPECT_LT(seconds_apart(0.01, 2000), seconds_apart(0.001, 2000));
  EXPECT_LT(seconds_apart(0.01, 2000), seconds_apart(0.01, 200'000));
  EXPECT_LT(seconds_apart(0.01, 200'000), seconds_apart(0.01, 200'000, 100 << 20));
  EXPECT_GE(seconds_apart(0.01, 200'000, default_most_bytes / 2), 1e6) << "a replay stays small enough to open";
}

TEST(Keyframes, ComeWithoutBeingAskedFor) {
  EXPECT_GT(
      record(Game{"idle"}, 40'000, {}, [](std::uint64_t) { return TickInput{}; }).replay().keyframe_ticks().size(), 1U);
}

float any_float(Random& random) {
  static constexpr std::array edges{0.0F, -0.0F, math::infinity, 1e-30F, 1073741824.0F, -1073741760.0F};
  switch (random.below(4)) {
    case 0: return std::bit_cast<float>(static_cast<std::uint32_t>(random.bits()));
    case 1: return random.pick(edges);
    case 2: return random.range(-500, 500);
    default: return static_cast<float>(random.between(-4000, 4000)) / 8;
  }
}

TEST(ReplayInputs, AnyInputsComeBackBitForBitInAnyOrder) {
  Game game{"inputs"};
  game.settings.max_players = 1;
  EXPECT_TRUE(rc::check([&game](std::uint64_t seed) {
    Random random = Random::seeded(seed);
    std::vector<TickInput> inputs(1);
    for (int tick = 0; tick < 150; ++tick) {
      TickInput& input = inputs.emplace_back(TickInput{inputs.back()});
      for (PlayerInput& each : input.players) each.commands.clear();
      if (random.chance(0.05F)) input.players.resize(random.below(3));
      for (std::uint32_t changes = random.below(5); changes > 0; --changes) {
        PlayerInput& player = input.of({random.chance(0.9F) ? random.below(2) : random.below(40)});
        switch (random.below(5)) {
          case 0: player.frame.buttons = static_cast<std::uint32_t>(random.bits()); break;
          case 1: player.frame.axes[random.below(8)] = static_cast<std::int16_t>(random.bits()); break;
          case 2: std::tie(player.join, player.leave) = std::pair{random.chance(0.5F), random.chance(0.5F)}; break;
          case 3: player.commands.push_back(Any{Deliver{tick}}); break;
          default: player.frame.pointer = {any_float(random), any_float(random)};
        }
      }
    }
    ReplayInputs read{record(game, inputs.size(), {}, [&](std::uint64_t tick) { return inputs[tick]; }).replay()};
    for (std::uint32_t i = 0; i < 200; ++i) {
      const std::uint32_t tick = i < inputs.size() ? i : random.below(150);
      RC_ASSERT(static_cast<bool>(same_input(**read.at(tick), inputs[tick])));
    }
  }));
}

TEST(ReplayInputs, ManyCommandsAreFoundAtAnyTick) {
  const Script script = [](std::uint64_t tick) {
    TickInput input = joining(3);
    for (PlayerInput& player : input.players) player.commands.push_back(Any{Badge{concat(tick)}});
    return input;
  };
  ReplayInputs read{record(Game{"chatter"}, 1500, {}, script).replay()};
  for (const std::uint64_t tick : {1499U, 0U, 682U, 683U, 1366U, 1365U})
    EXPECT_TRUE(same_input(**read.at(tick), script(tick)));
}

TEST(Replay, PrintsAsJsonWithNoGame) {
  std::ostringstream out;
  const Recorded recorded = record(couriers(), 61);
  ASSERT_EQ(to_string(recorded.replay().write_json(out)), "");
  const nlohmann::json json = nlohmann::json::parse(out.str());
  EXPECT_EQ(json["game"], "couriers");
  EXPECT_EQ(json["last_tick"], 61);
  EXPECT_EQ(json["closed"], true);
  EXPECT_EQ(std::stoull(json["checksums"][1]["checksum"].get<std::string>(), nullptr, 16), recorded.checksums[60]);
  EXPECT_EQ(json["inputs"][1], nlohmann::json::parse(R"({"tick": 1, "player": 0, "buttons": 0, "join": true,
      "leave": false, "axes": [0, -32767, 0, 0, 0, 0, 0, 0], "pointer": [0.25, -8]})"));
  EXPECT_EQ(json["messages"][1]["brings"]["Badge"]["name"], "Zoë");
  EXPECT_EQ(json["messages"][2]["commands"][0]["Deliver"]["parcels"], 15);
}

}  // namespace
}  // namespace orrery::test
