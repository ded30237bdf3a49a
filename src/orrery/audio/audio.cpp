#include "orrery/audio/audio.hpp"

#include <algorithm>
#include <chrono>
#include <list>
#include <mutex>

#include "orrery/audio/detail/score.hpp"
#include "orrery/audio/detail/speaker.hpp"
#include "orrery/audio/detail/voice.hpp"
#include "orrery/scene/file.hpp"
#include "orrery/world/world.hpp"

namespace orrery {

using namespace audio;

float Volumes::of(Name bus) const {
  const BusVolume* found = std::ranges::find(buses, bus, &BusVolume::bus);
  return found != buses.end() ? found->volume : 1;
}

void Volumes::set(Name bus, float volume) {
  buses.erase_if([bus](const BusVolume& each) { return each.bus == bus; });
  buses.push_back({bus, volume});
}

void use_sounds(Content& content) {
  content.set_loader<Track>(load_track);
  content.set_loader<Clip>(load_clip);
  content.set_releasable<Track>();
  content.set_releasable<Clip>();
}

void prefetch_sound(const Content& content, Name file, bool is_streamed) {
  is_streamed ? content.prefetch<Track>(file) : content.prefetch<Clip>(file);
}

std::optional<Errors> check_sound(const Content& content, Name file) {
  if (!has_extension(file, {".wav", ".ogg", ".mp3"})) return std::nullopt;
  return check_track(content, file);
}

class Audio::State {
 public:
  explicit State(const AudioOptions& options) : options_(options) {}

  void update(const AudioFrame& frame) {
    find_parts(frame, options_.most_voices, parts_);
    const bool has_any =
        !frame.sounds.empty() || std::ranges::any_of(parts_, [](const Part& part) { return !part.file.empty(); });
    if (options_.uses_device && !speaker_ && has_any)
      speaker_.emplace(Delegate<void(std::span<float>)>::of<&State::capture>(*this));
    if (options_.uses_device && !(speaker_ && speaker_->is_open())) return;

    // All that may take time is done before the device's thread is held up.
    Plays fresh;
    open_parts(frame.world.content(), fresh);
    open_sounds(frame, fresh);
    Plays over;
    const std::scoped_lock lock{mutex_};
    while (!fresh.empty()) admit(fresh);
    for (auto next = plays_.begin(); next != plays_.end();) {
      const auto play = next++;
      if (!steer(*play, frame)) over.splice(over.end(), plays_, play);
    }
  }

  void capture(std::span<float> samples) {
    const std::scoped_lock lock{mutex_};
    for (; samples.size() >= 2; samples = samples.subspan(2 * mix_.size())) {
      mix_.assign(std::min<std::size_t>(samples.size() / 2, 512), {});
      for (Play& play : plays_) play.voice.add_to(mix_);
      limiter_.apply(mix_);
      for (std::size_t i = 0; i < mix_.size(); ++i) {
        samples[2 * i] = mix_[i].left;
        samples[2 * i + 1] = mix_[i].right;
      }
    }
  }

  std::size_t voices() const {
    const std::scoped_lock lock{mutex_};
    return static_cast<std::size_t>(
        std::ranges::count_if(plays_, [](const Play& play) { return !play.voice.is_over(); }));
  }

 private:
  using Clock = std::chrono::steady_clock;

  /// The device's thread touches only `voice`.
  struct Play {
    Voice voice;
    Part part;
    const void* content = nullptr;  ///< The voice holds it, so another address means that the file has been edited.
    std::uint8_t most = 0;          ///< Of a Sound; 0 for what lasts.
  };
  using Plays = std::list<Play>;

  struct Waiting {
    Sound sound;
    Clock::time_point since;
  };

  static float tame(float number, float least, float most) {
    return math::is_finite(number) ? math::clamp(number, least, most) : least;
  }

  template <class T>
  void open_part(const Content& content, const Part& part, Plays& fresh) {
    const std::shared_ptr<const T> piece = content.fetch<T>(part.file).value;
    contents_.push_back(piece.get());
    const auto is_it = [&](const Play& play) {
      return play.most == 0 && play.content == piece.get() && play.part.is_same(part);
    };
    if (!piece || std::ranges::any_of(plays_, is_it)) return;
    const auto loop_from =
        static_cast<std::int64_t>(tame(part.loop_from_seconds, 0, 1e6F) * static_cast<float>(piece->rate));
    Voice voice{reader_of(piece), part.loops ? std::optional{loop_from < piece->frames ? loop_from : 0} : std::nullopt};
    // Music that follows silence starts as it was written.
    const bool follows_another =
        std::ranges::any_of(plays_, [&](const Play& play) { return play.part.bus == part.bus; });
    if (part.bus != Name{"music"} || follows_another) voice.start_silent();
    fresh.push_back({std::move(voice), part, piece.get()});
  }

  void open_parts(const Content& content, Plays& fresh) {
    contents_.clear();
    for (const Part& part : parts_) {
      if (part.file.empty()) {
        contents_.push_back(nullptr);
      } else {
        part.is_streamed ? open_part<Track>(content, part, fresh) : open_part<Clip>(content, part, fresh);
      }
    }
  }

  void open_sounds(const AudioFrame& frame, Plays& fresh) {
    // One that took longer to load would no longer belong to what is seen.
    constexpr std::chrono::milliseconds latest{250};
    const Clock::time_point now = Clock::now();
    for (const Sound& sound : frame.sounds) waiting_.push_back({sound, now});
    std::erase_if(waiting_, [&](const Waiting& waiting) {
      const Sound& sound = waiting.sound;
      const bool is_here = !sound.is_placed || sound.level == frame.world.level_of(frame.player);
      const Stereo gain = sound.is_placed ? gain_at(frame, sound.position, sound.reach, sound.volume)
                                          : Stereo{sound.volume, sound.volume};
      if (!is_here || !(loudness_of(gain) > 0) || sound.file.empty() || now - waiting.since > latest) return true;
      const auto [clip, is_loading] = frame.world.content().fetch<Clip>(sound.file);
      if (!clip) return !is_loading;

      const Part part{.file = sound.file,
                      .bus = bus_or_default(sound.bus),
                      .gain = gain,
                      .pitch = sound.pitch * (1 + (2 * random_.unit() - 1) * sound.pitch_variation)};
      // Copies that start together would only add up to one that is far too loud.
      const auto twin = std::ranges::find_if(fresh, [&](const Play& play) {
        return play.most > 0 && play.part.is_same(part) &&
               math::abs(play.part.pitch - sound.pitch) <= sound.pitch * sound.pitch_variation + 1e-4F;
      });
      if (twin != fresh.end()) {
        twin->part.gain = {math::max(twin->part.gain.left, gain.left), math::max(twin->part.gain.right, gain.right)};
      } else if (fresh.size() < 8 * options_.most_voices) {
        fresh.push_back({{reader_of(clip), std::nullopt}, part, clip.get(), math::max<std::uint8_t>(sound.most, 1)});
      }
      return true;
    });
  }

  /// Takes the first of them in, and makes room for it.
  void admit(Plays& fresh) {
    plays_.splice(plays_.end(), fresh, fresh.begin());
    const Play& added = plays_.back();
    Play *oldest_alike = nullptr, *quietest = nullptr;
    std::size_t alike = 0, all = 0;
    for (Play& play : plays_) {
      if (added.most == 0 || play.most == 0 || play.voice.is_fading_out() || play.voice.is_over()) continue;
      ++all;
      if (!quietest || loudness_of(play.part.gain) < loudness_of(quietest->part.gain)) quietest = &play;
      if (play.part.file == added.part.file && ++alike == 1) oldest_alike = &play;
    }
    Play* const ousted = alike > added.most ? oldest_alike : all > options_.most_voices ? quietest : nullptr;
    if (!ousted) return;
    ousted->voice.fade(false, 0);
    if (!ousted->voice.has_begun()) ousted->voice.start_silent();
  }

  /// Returns whether to keep it.
  bool steer(Play& play, const AudioFrame& frame) {
    bool is_wanted = false;
    if (play.most == 0) {
      const auto wanted = std::ranges::find_if(parts_, [&](const Part& part) { return part.is_same(play.part); });
      is_wanted =
          wanted != parts_.end() && contents_[static_cast<std::size_t>(wanted - parts_.begin())] == play.content;
      if (is_wanted) play.part = *wanted;
      // A track goes out in the time that the next comes in.
      const auto next =
          std::ranges::find_if(parts_, [&](const Part& part) { return part.is_streamed && part.bus == play.part.bus; });
      play.voice.fade(is_wanted,
                      play.part.is_streamed && !next->file.empty() ? next->fade_seconds : play.part.fade_seconds);
    }
    const float volume = frame.volumes ? frame.volumes->of("master") * frame.volumes->of(play.part.bus) : 1;
    play.voice.gain = {tame(play.part.gain.left * volume, 0, 100), tame(play.part.gain.right * volume, 0, 100)};
    play.voice.pitch = tame(play.part.pitch, 0.05F, 16);
    // A track that has played to its end stays, so that it does not begin again.
    return is_wanted || !play.voice.is_over();
  }

  AudioOptions options_;
  Random random_;
  std::vector<Part> parts_;
  std::vector<const void*> contents_;  ///< Of each part, where it has loaded.
  std::vector<Waiting> waiting_;

  mutable std::mutex mutex_;  ///< Held to change `plays_`, and to use a voice or what follows.
  Plays plays_;
  std::vector<Stereo> mix_;
  Limiter limiter_;

  std::optional<Speaker> speaker_;  ///< Last, so that its thread ends first.
};

Audio::Audio(const AudioOptions& options) : state_(std::make_unique<State>(options)) {}
Audio::~Audio() = default;

void Audio::update(const AudioFrame& frame) { state_->update(frame); }
void Audio::capture(std::span<float> samples) { state_->capture(samples); }
std::size_t Audio::voices() const { return state_->voices(); }

}  // namespace orrery
