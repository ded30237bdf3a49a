#include "orrery/timeline/playback.hpp"

#include <algorithm>
#include <chrono>
#include <map>

#include "orrery/archive/detail/json_lines.hpp"
#include "orrery/archive/save.hpp"
#include "orrery/world/game.hpp"

namespace orrery {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::milliseconds;

/// How many ticks can be stepped back before they must be run again.
constexpr std::uint32_t remembered_ticks = 256;
constexpr TimelineOptions timeline_options{.rewind_ticks = remembered_ticks + 1,
                                           .rewind_bytes = std::size_t{256} << 20};

/// Copies of worlds that a long seek has passed, so that the next one nearby is short.
class Bookmarks {
 public:
  /// Null if there is none at or before the tick.
  const World* before(std::uint64_t tick) const {
    const auto after = worlds_.upper_bound(tick);
    return after == worlds_.begin() ? nullptr : &std::prev(after)->second;
  }

  void add(const World& world) {
    const std::size_t most = std::clamp<std::size_t>(2'000'000 / (world.entity_count() + 1), 2, 32);
    const auto distance = [&](const auto& kept) {
      return std::max(kept.first, world.tick()) - std::min(kept.first, world.tick());
    };
    while (worlds_.size() >= most) worlds_.erase(std::ranges::max_element(worlds_, {}, distance));
    worlds_.try_emplace(world.tick(), world);
  }

 private:
  std::map<std::uint64_t, World> worlds_;
};

}  // namespace

class Playback::State {
 public:
  State(const Replay& played, const Game& game)
      : replay(played), game_(game), inputs_(played, &game), keyframe_ticks_(played.keyframe_ticks()) {}

  std::uint64_t tick() const { return timeline->world().tick(); }
  std::uint64_t within(std::uint64_t wanted) const {
    return std::clamp(wanted, replay.first_tick(), replay.last_tick());
  }

  bool step(bool with_cues) {
    if (!errors.empty() || tick() == replay.last_tick()) return false;
    const bool is_sound = run_tick(timeline->world(), [this](const TickInput& input) { timeline->advance(input); });
    for (const Cue& cue : timeline->cues()) {
      if (with_cues && !cue.waits_for_confirmation) cues.push_back(cue);
    }
    timeline->clear_cues();
    return is_sound;
  }

  bool play_to(std::uint64_t target) {
    constexpr std::uint64_t few_ticks = 8;
    if (errors.empty() && target > tick() + few_ticks && !run_from(timeline->world(), target - 1)) return false;
    return step_to(target);
  }

  /// It arrives with up to `lead` ticks that can be stepped back through.
  bool seek(std::uint64_t target, std::uint64_t lead) {
    const bool was_sound = timeline && !bad_tick;
    errors.clear();
    bad_tick.reset();
    if (was_sound && target <= tick() && tick() - target <= timeline->rewindable_ticks()) {
      timeline->rewind(static_cast<std::uint32_t>(tick() - target));
      return true;
    }

    for (;;) {
      const auto keyframe = std::ranges::upper_bound(keyframe_ticks_, target) - 1;
      const std::uint64_t lead_from = target - std::min(lead, target - *keyframe);
      const World* nearest = bookmarks_.before(lead_from);
      if (nearest && nearest->tick() < *keyframe) nearest = nullptr;
      if (was_sound && tick() <= target && tick() >= (nearest ? nearest->tick() : *keyframe)) return play_to(target);

      if (std::optional<World> start = nearest ? std::optional{*nearest} : load_keyframe(*keyframe)) {
        return run_from(std::move(*start), lead_from) && step_to(target);
      }
      if (keyframe == keyframe_ticks_.begin()) return false;
      // Loading may mend a world that the game was about to mend itself. The earlier keyframes still lead here.
      keyframe_ticks_.erase(keyframe);
      errors.clear();
    }
  }

  Replay replay;
  std::optional<Timeline> timeline;
  std::vector<Cue> cues;
  Errors errors;
  std::optional<std::uint64_t> bad_tick;
  float ticks_due = 1;  ///< It is also how far the view is from the previous tick to this one.

 private:
  bool step_to(std::uint64_t target) {
    while (tick() < target && step(false)) {
    }
    return errors.empty();
  }

  void refuse(const std::string& place, const std::string& message) {
    errors.push_back({.file = replay.name(), .place = place, .message = message});
  }

  std::optional<World> load_keyframe(std::uint64_t keyframe) {
    const std::string place = concat("the keyframe of tick ", keyframe);
    const Result<Bytes> bytes = replay.keyframe(keyframe);
    Result<LoadedWorld> loaded = bytes ? load_world(game_, *bytes) : bytes.errors();
    for (const Error& error : loaded.errors()) refuse(place, error.message);
    if (!loaded) return std::nullopt;

    const World& world = loaded->world;
    const TickChecksum* noted = checksum_of(keyframe);
    if (world.tick() == keyframe && (!noted || noted->checksum == world.checksum())) return std::move(loaded->world);
    refuse(place, loaded->dropped.empty() ? "it does not load as it was recorded; does an on_load hook change it?"
                                          : "it does not load as it was recorded: " + to_string(loaded->dropped[0]));
    return std::nullopt;
  }

  const TickChecksum* checksum_of(std::uint64_t wanted) const {
    const auto found = std::ranges::lower_bound(replay.checksums(), wanted, {}, &TickChecksum::tick);
    return found != replay.checksums().end() && found->tick == wanted ? &*found : nullptr;
  }

  template <class Advance>
  bool run_tick(const World& world, Advance advance) {
    const Result<const TickInput*> input = inputs_.at(world.tick());
    if (!input) {
      errors = input.errors();
      return false;
    }
    try {
      advance(**input);
    } catch (const Fault& fault) {
      refuse({}, fault.what());
      return false;
    }
    const TickChecksum* noted = checksum_of(world.tick());
    if (!noted || noted->checksum == world.checksum()) return true;
    bad_tick = world.tick();
    const std::uint64_t agreed = noted == replay.checksums().data() ? replay.first_tick() : noted[-1].tick;
    refuse({},
           concat("it goes out of step at tick ", world.tick(), ": the checksum is ", archive::hex_of(world.checksum()),
                  " and was recorded as ", archive::hex_of(noted->checksum), "; they last agreed at tick ", agreed,
                  ". Either the game's code has changed, or it is not deterministic: try synctest"));
    return false;
  }

  /// Steps a world with no snapshots, and makes it the timeline's. After an error it is as `step` would have left it.
  bool run_from(World world, std::uint64_t target) {
    const World start = world;
    const auto advance = [&](const TickInput& input) { game_.step(world, input); };
    for (Clock::time_point next_bookmark = Clock::now() + milliseconds{30}; world.tick() < target;) {
      const std::uint64_t from = world.tick();
      if (!run_tick(world, advance)) {
        if (bad_tick) break;
        // A Fault leaves half a tick, so go there again and stop short of it.
        const World* nearest = bookmarks_.before(from);
        world = nearest && nearest->tick() > start.tick() ? *nearest : start;
        target = from;
        errors.resize(1);
      } else if (const Clock::time_point now = Clock::now(); now >= next_bookmark) {
        bookmarks_.add(world);
        next_bookmark = now + std::max<Clock::duration>(milliseconds{30}, 10 * (Clock::now() - now));
      }
    }
    timeline.emplace(std::move(world), timeline_options);
    timeline->clear_cues();
    return errors.empty();
  }

  const Game& game_;
  ReplayInputs inputs_;
  std::vector<std::uint64_t> keyframe_ticks_;
  Bookmarks bookmarks_;
};

Result<Playback> Playback::open(const Replay& replay, const Game& game) {
  if (Errors errors = check_identity(replay.identity(), game, replay.name()); !errors.empty()) return errors;
  auto state = std::make_unique<State>(replay, game);
  if (!state->seek(replay.first_tick(), 0)) return state->errors;
  return Playback{std::move(state)};
}

Playback::Playback(std::unique_ptr<State> state) : state_(std::move(state)) {}
Playback::Playback(Playback&&) noexcept = default;
Playback& Playback::operator=(Playback&&) noexcept = default;
Playback::~Playback() = default;

void Playback::pass_time(float seconds) {
  constexpr float ticks_with_cues = 4, most_ticks = 1 << 20;
  const float ticks = seconds * math::abs(speed) * static_cast<float>(world().tick_rate());
  if (paused || !(ticks > 0)) return;
  const Clock::time_point deadline = Clock::now() + milliseconds{25};
  float& due = state_->ticks_due;
  for (due = math::min(due + ticks, most_ticks); due >= 1;) {
    const bool with_cues = speed <= 1 || due <= ticks_with_cues;
    const bool has_moved = speed > 0 ? state_->step(with_cues)
                                     : tick() > replay().first_tick() && state_->seek(tick() - 1, remembered_ticks);
    if (!has_moved) break;
    due -= 1;
    if (Clock::now() >= deadline) break;
  }
  due = math::min(due, 1.0F);
}

bool Playback::step() {
  state_->ticks_due = 1;
  return state_->step(true);
}

bool Playback::step_back() {
  state_->ticks_due = 1;
  return tick() > replay().first_tick() && state_->seek(tick() - 1, remembered_ticks);
}

bool Playback::play_to(std::uint64_t tick) {
  if (tick < this->tick()) return seek(tick);
  state_->ticks_due = 1;
  return state_->play_to(state_->within(tick));
}

bool Playback::seek(std::uint64_t tick) {
  state_->ticks_due = 1;
  clear_cues();
  return state_->seek(state_->within(tick), 1);
}

const Replay& Playback::replay() const { return state_->replay; }
const Errors& Playback::errors() const { return state_->errors; }
std::optional<std::uint64_t> Playback::bad_tick() const { return state_->bad_tick; }
const World& Playback::world() const { return state_->timeline->world(); }
const World& Playback::previous() const { return state_->timeline->previous(); }
float Playback::blend() const { return speed < 0 ? 1 : state_->ticks_due; }
std::span<const Cue> Playback::cues() const { return state_->cues; }
void Playback::clear_cues() { state_->cues.clear(); }

}  // namespace orrery
