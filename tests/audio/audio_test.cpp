#include "orrery/audio/audio.hpp"

#include <gmock/gmock.h>
#include <sndfile.h>

#include <cmath>
#include <complex>
#include <cstring>
#include <numbers>
#include <thread>

#include "archive/scratch_folder.hpp"
#include "orrery/content/project.hpp"
#include "orrery/scene/emitter.hpp"
#include "orrery/scene/zone.hpp"
#include "support/worlds.hpp"

namespace orrery::test {
namespace {

using testing::HasSubstr;

constexpr int wav = SF_FORMAT_WAV | SF_FORMAT_PCM_16, ogg = SF_FORMAT_OGG | SF_FORMAT_VORBIS,
              mp3 = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III;
constexpr double tone_height = 0.2, tau = 2 * std::numbers::pi;

/// What was heard: left and right in turn.
struct Take {
  /// Of one frequency in one ear, where 1 is a tone as it was recorded.
  double level(double hertz, std::size_t ear = 0) const {
    std::complex<double> sum;
    for (std::size_t i = ear; i < samples.size(); i += 2) {
      sum += std::polar<double>(1, tau * hertz * static_cast<double>(i - ear) / 2 / Audio::rate) *
             static_cast<double>(samples[i]);
    }
    return std::abs(sum) * 4 / static_cast<double>(samples.size()) / tone_height;
  }

  float peak() const { return math::max(std::ranges::max(samples), -std::ranges::min(samples)); }

  float steepest() const {
    float most = 0;
    for (std::size_t i = 2; i < samples.size(); ++i) most = math::max(most, math::abs(samples[i] - samples[i - 2]));
    return most;
  }

  std::vector<float> samples;
};

class Listening : public testing::Test {
 protected:
  Listening() {
    use_folder(game, folder.path());
    use_sounds(game.content);
    for (const int hertz : {200, 300, 500}) record(concat(hertz, ".wav"), {hertz});
    game.step(world, joining());
  }

  /// A second of each tone in turn. A stereo file has them in its left channel alone.
  void record(const std::string& name, const std::vector<int>& tones, int format = wav, int rate = 44100,
              int channels = 1) const {
    SF_INFO info{.samplerate = rate, .channels = channels, .format = format};
    SNDFILE* file = sf_open((folder / name).c_str(), SFM_WRITE, &info);
    ASSERT_NE(file, nullptr) << sf_strerror(nullptr);
    for (const int hertz : tones) {
      std::vector<float> samples(static_cast<std::size_t>(rate) * channels);
      for (int i = 0; i < rate; ++i)
        samples[i * channels] = static_cast<float>(tone_height * std::sin(tau * hertz * i / rate));
      sf_writef_float(file, samples.data(), rate);
    }
    sf_close(file);
  }

  /// In frames of a hundredth of a second, of which the first begins the sounds.
  Take listen(double seconds, std::vector<Sound> sounds = {}) {
    constexpr std::size_t each_frame = 2 * Audio::rate / 100;
    Take take{std::vector<float>(each_frame * static_cast<std::size_t>(std::lround(seconds * 100)))};
    for (std::size_t at = 0; at < take.samples.size(); at += each_frame, sounds.clear()) {
      audio.update({world, screen, {}, sounds, &volumes, is_paused});
      audio.capture(std::span{take.samples}.subspan(at, each_frame));
    }
    return take;
  }

  static constexpr Box screen{{0, 0}, {400, 200}};
  const ScratchFolder folder;
  Game game{"radio"};
  World world{game};
  Volumes volumes;
  bool is_paused = false;
  Audio audio{{.uses_device = false, .most_voices = 8}};
};

TEST_F(Listening, EveryFormatAndRatePlaysOnceAtItsPitchAndLoudness) {
  record("a.ogg", {440}, ogg, 32000);
  record("a.mp3", {440}, mp3);
  record("a.wav", {440}, SF_FORMAT_WAV | SF_FORMAT_PCM_U8, 8000);
  record("float.WAV", {440}, SF_FORMAT_WAV | SF_FORMAT_FLOAT, 96000);
  for (const char* file : {"a.ogg", "a.mp3", "a.wav", "float.WAV"}) {
    EXPECT_EQ(to_string(*check_sound(game.content, file)), "");
    const Take take = listen(1, {{file}});
    EXPECT_NEAR(take.level(440, 0), 1, 0.06) << file;
    EXPECT_NEAR(take.level(440, 1), 1, 0.06) << file;
    listen(0.1);
    EXPECT_EQ(listen(0.1).peak(), 0) << file;
  }
  EXPECT_EQ(audio.voices(), 0U);
  EXPECT_NEAR(listen(0.5, {{.file = "200.wav", .volume = 0.5F, .pitch = 2}}).level(400), 0.5, 0.01);
  record("left.wav", {440}, wav, 48000, 2);
  const Take stereo = listen(1, {{"left.wav"}});
  EXPECT_NEAR(stereo.level(440, 0), 1, 0.01);
  EXPECT_NEAR(stereo.level(440, 1), 0, 0.01);
}

TEST_F(Listening, APlacedSoundComesFromItsSideFadesWithDistanceAndStaysInItsLevel) {
  const auto from = [&](Vec2 position, Level level = main_level) {
    const Entity bell = world.spawn_in(level, Transform{position});
    play_sound(world, "200.wav", bell);
    const Take take = listen(1.1, {*world.cues().back().value.as<Sound>()});
    return std::pair{take.level(200, 0) * 1.1, take.level(200, 1) * 1.1};
  };
  const auto middle = from({200, 100}), right = from({340, 100}), far_left = from({-200, 100});
  EXPECT_NEAR(middle.first, 1, 0.01);
  EXPECT_NEAR(middle.second, 1, 0.01);
  EXPECT_NEAR(right.first, 0.51, 0.01);
  EXPECT_NEAR(right.second, 1, 0.01);
  EXPECT_NEAR(far_left.first, 0.2, 0.01);
  EXPECT_LT(far_left.second, far_left.first / 3);
  EXPECT_EQ(from({200, 900}).first, 0);
  EXPECT_EQ(from({200, 100}, world.add_level("cellar")).first, 0);
}

TEST_F(Listening, MusicStreamsLoopsPastItsIntroAndCrossFadesWithoutAClick) {
  record("theme.ogg", {200, 300}, ogg);
  world.edit<Music>() = {.file = "theme.ogg", .loop_from_seconds = 1};
  EXPECT_NEAR(listen(1).level(200), 1, 0.05);
  const Take looped = listen(3);
  EXPECT_NEAR(looped.level(300), 1, 0.05);
  EXPECT_LT(looped.level(200), 0.01);

  world.edit<Music>() = {.file = "500.wav", .fade_seconds = 2};
  const Take start = listen(0.95), middle = listen(0.1), end = listen(1);
  EXPECT_NEAR(middle.level(300), 0.707, 0.05);
  EXPECT_NEAR(middle.level(500), 0.707, 0.05);
  EXPECT_LT(math::max(start.steepest(), end.steepest()), 0.025);
  EXPECT_EQ(audio.voices(), 1U);
  world.edit<Music>() = {};
  listen(2.1);
  EXPECT_EQ(listen(0.1).peak(), 0);
}

TEST_F(Listening, AChangeOfMusicThatIsUndoneGoesBackToWhereTheTrackWas) {
  record("theme.wav", {200, 300, 300});
  world.edit<Music>().file = "theme.wav";
  listen(1);
  const World before = world;
  world.edit<Music>().file = "500.wav";
  listen(0.15);
  world = before;
  listen(0.25);
  const Take after = listen(0.5);
  EXPECT_NEAR(after.level(300), 1, 0.01);
  EXPECT_LT(after.level(200) + after.level(500), 0.01);
}

TEST_F(Listening, MusicThatDoesNotLoopEndsForGood) {
  world.edit<Music>() = {.file = "200.wav", .loops = false};
  EXPECT_NEAR(listen(1).level(200), 1, 0.01);
  listen(0.1);
  EXPECT_EQ(listen(2).peak(), 0);
}

TEST_F(Listening, AZoneHasItsOwnAmbienceAndMayHaveSilence) {
  world.edit<Ambience>(main_level) = {"200.wav", 1, 0.1F};
  world.edit<Music>() = {"500.wav", 1, 0.1F};
  world.spawn(Zone{{{100, 0}, {200, 100}}}, Ambience{"300.wav", 0.5F, 0.1F}, Music{});
  const Entity hero = world.spawn(Player{0}, Transform{{50, 50}});
  listen(0.2);
  const Take outside = listen(0.5);
  world.edit<Transform>(hero).position.x = 150;
  listen(0.2);
  const Take inside = listen(0.5);
  EXPECT_THAT((std::array{outside.level(200), outside.level(300), outside.level(500), inside.level(200),
                          inside.level(300), inside.level(500)}),
              testing::Pointwise(testing::DoubleNear(0.01), {1.0, 0.0, 1.0, 0.0, 0.5, 0.0}));
  EXPECT_TRUE(resumes_exactly(game, world, 3));
}

TEST_F(Listening, APauseSilencesLoopsButNotMusic) {
  world.edit<Music>() = {"500.wav", 1, 0.1F};
  world.spawn(Transform{{200, 100}}, SoundLoop{"200.wav"});
  for (const bool pauses : {false, true, false}) {
    is_paused = pauses;
    listen(0.3);
    const Take take = listen(0.2);
    EXPECT_NEAR(take.level(200), pauses ? 0 : 1, 0.01);
    EXPECT_NEAR(take.level(500), 1, 0.01);
  }
}

TEST_F(Listening, ALoopFollowsItsEntityAndAnEmitterBringsItsOwn) {
  set_contents(folder / "fire.toml", "sound = '300.wav'\nvolume = 0.5");
  const Entity engine = world.spawn(Transform{{200, 100}}, SoundLoop{"200.wav"});
  world.spawn(Transform{{200, 100}}, Emitter{"fire.toml"});
  listen(0.1);
  const Take both = listen(3);
  EXPECT_NEAR(both.level(200), 1, 0.01);
  EXPECT_NEAR(both.level(300), 0.5, 0.01);
  EXPECT_LT(both.steepest(), 0.012);
  world.edit<Transform>(engine).position.x = 60;
  world.edit<SoundLoop>(engine).pitch = 2;
  listen(0.1);
  EXPECT_NEAR(listen(0.5).level(400, 1), 0.51, 0.01);
  world.destroy(engine);
  listen(0.1);
  EXPECT_EQ(audio.voices(), 1U);
}

TEST_F(Listening, EachBusHasAVolumeUnderTheMasters) {
  world.edit<Music>().file = "200.wav";
  volumes.set("music", 0.1F);
  volumes.set("music", 0.5F);
  volumes.set("voices", 0);
  volumes.set("master", 0.8F);
  const Take take = listen(1, {{"300.wav"}, {.file = "500.wav", .bus = "voices"}});
  EXPECT_NEAR(take.level(200), 0.4, 0.01);
  EXPECT_NEAR(take.level(300), 0.8, 0.01);
  EXPECT_NEAR(take.level(500), 0, 0.01);
}

TEST_F(Listening, VoicesAreLimitedTheQuietestGiveWayAndNothingClips) {
  EXPECT_NEAR(listen(1, std::vector<Sound>(500, {"200.wav"})).level(200), 1, 0.01);
  for (int count = 0; count < 10; ++count) listen(0.02, {{.file = "300.wav", .most = 3}});
  EXPECT_EQ(audio.voices(), 3U);

  listen(1);
  std::vector<Sound> crowd{{.file = "500.wav", .volume = 0.5F}};
  for (int i = 0; i < 8; ++i)
    crowd.push_back({.file = "200.wav", .volume = 9, .pitch = 1 + static_cast<float>(i) / 10, .most = 99});
  const Take loud = listen(0.5, crowd);
  EXPECT_EQ(audio.voices(), 8U);
  EXPECT_NEAR(loud.peak(), 1, 1e-5);

  listen(1);
  for (int i = 0; i < 100; ++i)
    world.spawn(Transform{{200, 100 + 5 * static_cast<float>(i)}},
                SoundLoop{i < 8 ? "200.wav" : "300.wav", true, i < 8 ? 0.1F : 0.05F});
  listen(0.1);
  EXPECT_EQ(audio.voices(), 8U);
  EXPECT_LT(listen(0.5).level(300), 0.001);
}

TEST_F(Listening, CopiesInOneFramePlayAsOneHoweverTheirPitchVaries) {
  const Take take = listen(0.5, std::vector<Sound>(20, {.file = "200.wav", .pitch_variation = 0.05F}));
  EXPECT_EQ(audio.voices(), 1U);
  EXPECT_NEAR(take.peak(), tone_height, 0.01);
}

TEST_F(Listening, ABadFileIsNamedOnceAndTheRestPlaysOn) {
  record("whole.ogg", {200, 300, 500, 700}, ogg);
  record("surround.wav", {200}, wav, 8000, 6);
  record("empty.wav", {});
  std::string holed = contents_of(folder / "whole.ogg");
  holed.replace(holed.size() - 1500, 300, 300, 'x');
  set_contents(folder / "holed.ogg", holed);
  set_contents(folder / "text.mp3", "not a sound");
  set_contents(folder / "nothing.wav", "");
  const auto errors_in = [&](Name file) { return to_string(*check_sound(game.content, file)); };
  EXPECT_THAT(errors_in("text.mp3"), HasSubstr("text.mp3: it is no WAV, Ogg or MP3 file"));
  EXPECT_THAT(errors_in("nothing.wav"), HasSubstr("nothing.wav: it is no WAV"));
  EXPECT_THAT(errors_in("holed.ogg"), HasSubstr("holed.ogg: it is damaged or cut short"));
  EXPECT_THAT(errors_in("surround.wav"), HasSubstr("it has 6 channels"));
  EXPECT_THAT(errors_in("empty.wav"), HasSubstr("it holds no sound"));
  EXPECT_FALSE(check_sound(game.content, "picture.png"));

  world.edit<Music>().file = "text.mp3";
  EXPECT_NEAR(listen(1, {{"absent.wav"}, {.file = "300.wav", .volume = std::nanf("")}, {"200.wav"}}).level(200), 1,
              0.01);
  EXPECT_EQ(game.content.take_reports().size(), 2U);
}

TEST_F(Listening, ADeviceGetsTheMixAndWithNoneTheGameGoesOn) {
  const auto play_on = [&](const char* driver, const std::function<bool(const Audio&)>& is_done) {
    setenv("SDL_AUDIODRIVER", driver, 1);
    Audio device;
    for (int frame = 0; frame < 6000 && (frame < 3 || !is_done(device)); ++frame) {
      device.update({world, screen});
      std::this_thread::sleep_for(std::chrono::milliseconds{10});
    }
    unsetenv("SDL_AUDIODRIVER");
    return device.voices();
  };
  world.edit<Music>().file = "500.wav";
  EXPECT_EQ(play_on("none such", [](const Audio&) { return true; }), 0U);

  const std::string captured = folder / "captured.raw";
  setenv("SDL_DISKAUDIOFILE", captured.c_str(), 1);
  Take take{std::vector<float>(Audio::rate / 5)};
  const std::size_t bytes = take.samples.size() * sizeof(float);
  const auto has_sound = [&](const Audio&) {
    const std::string raw = contents_of(captured);
    const std::size_t first = raw.find_first_not_of('\0');
    if (first == std::string::npos || raw.size() < first + bytes) return false;
    std::memcpy(take.samples.data(), raw.data() + first / 8 * 8, bytes);
    return true;
  };
  EXPECT_EQ(play_on("disk", has_sound), 1U);
  EXPECT_NEAR(take.level(500), 1, 0.02);
}

}  // namespace
}  // namespace orrery::test
