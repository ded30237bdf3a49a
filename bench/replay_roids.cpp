// An hour of roids, recorded: how big it is, and how long the slowest seek takes. The baselines are the goals.

#include <map>

#include "../examples/roids/roids.hpp"
#include "harness.hpp"
#include "orrery/content/project.hpp"
#include "orrery/platform/coarsen.hpp"
#include "orrery/timeline/bot.hpp"
#include "orrery/timeline/playback.hpp"
#include "orrery/timeline/recorder.hpp"

namespace orrery::bench {
namespace {

enum class Hands : std::uint8_t { keys, stick, mouse, bot };

/// A busy player who never takes a break. They tap fire four times a second, and turn about as often.
class Human {
 public:
  explicit Human(Hands hands) : hands_(hands) {}

  TickInput next() {
    if (random_.chance(8 / 60.0F)) frame_.set_button(0, !frame_.button(0));
    hands_ == Hands::stick ? tilt_stick() : press_keys();
    if (hands_ == Hands::mouse) move_mouse();
    coarsen_axes(frame_);
    return {{{.frame = frame_, .join = true}}};
  }

 private:
  void press_keys() {
    if (!random_.chance(4 / 60.0F)) return;
    const Int2 way{random_.between(-1, 1), random_.between(-1, 1)};
    frame_.set_axis(0, to_vec2(way));
  }

  /// The thumb swings to each new aim and trembles, so nearly every tick differs.
  void tilt_stick() {
    if (random_.chance(4 / 60.0F))
      aim_ = random_.chance(0.9F) ? random_.direction() * random_.range(0.5F, 1.3F) : Vec2{};
    thumb_ += (aim_ - thumb_) * 0.25F + random_.direction() * random_.range(0, 0.015F);
    frame_.set_axis(0, length(thumb_) > 0.2F ? thumb_ : Vec2{});
  }

  /// The hand reaches for a new place twice a second, under a camera that glides after the keys.
  void move_mouse() {
    constexpr float window_pixel = 0.3F;
    if (random_.chance(2 / 60.0F)) aim_ = random_.point_in({{}, {1920, 1080}});
    pace_ += (aim_ - hand_) * 0.03F - pace_ * 0.3F + random_.direction() * (length(pace_) * 0.05F);
    hand_ += pace_;
    glide_ += (frame_.axis(0) * 3 - glide_) * 0.1F;
    camera_ += glide_;
    frame_.pointer = coarse_pointer(camera_ + to_vec2(floor_to_int2(hand_)) * window_pixel, window_pixel);
  }

  Hands hands_;
  Random random_ = Random::seeded(1);
  InputFrame frame_;
  Vec2 aim_, thumb_, hand_, pace_, glide_, camera_;
};

const Game& game() {
  static Game made{"roids"};
  [[maybe_unused]] static const bool is_set_up = (made.add(roids::rules), use_folder(made, ROIDS_ASSETS), true);
  return made;
}

const Bytes& recording(Hands hands, std::size_t minutes) {
  static std::map<std::pair<Hands, std::size_t>, Bytes> made;
  Bytes& bytes = made[{hands, minutes}];
  if (!bytes.empty()) return bytes;
  Timeline timeline{game().start()};
  Recorder recorder = *Recorder::start(timeline.world());
  timeline.record_to(&recorder);
  Human human{hands};
  for (std::uint64_t tick = 0; tick < minutes * 60 * 60; ++tick) {
    timeline.advance(hands == Hands::bot ? bots_input(game(), 0, 1, tick) : human.next());
    timeline.clear_cues();
  }
  return bytes = *recorder.bytes(timeline.world());
}

template <Hands hands>
Timing size(std::size_t minutes) {
  return {static_cast<double>(recording(hands, minutes).size()) * 60 / static_cast<double>(minutes), 1e6};
}

/// The slowest are to the tick before each keyframe. Each is timed with the opening of the replay, so nothing is warm.
Timing seek(std::size_t minutes) {
  const Bytes& bytes = recording(Hands::stick, minutes);
  std::vector<std::uint64_t> ends = Replay::read(bytes)->keyframe_ticks();
  ends.front() = Replay::read(bytes)->last_tick();
  double slowest = 0;
  for (const std::uint64_t end : ends) {
    Stopwatch watch;
    watch.time([&] { expect_same(Playback::open(*Replay::read(bytes), game())->seek(end - 1), "a replay"); });
    slowest = std::max(slowest, watch.seconds());
  }
  return {slowest, 0.1};
}

const std::vector<std::size_t> minutes{10, 60};

const bool added = add({"replay.seek", 1, "ms/seek", minutes, seek}) &&
                   add({"replay.size.keys", 2, "bytes/hour", minutes, size<Hands::keys>}) &&
                   add({"replay.size.stick", 1.5, "bytes/hour", minutes, size<Hands::stick>}) &&
                   add({"replay.size.mouse", 1.5, "bytes/hour", minutes, size<Hands::mouse>}) &&
                   add({"replay.size.bot", 2, "bytes/hour", minutes, size<Hands::bot>});

}  // namespace
}  // namespace orrery::bench
