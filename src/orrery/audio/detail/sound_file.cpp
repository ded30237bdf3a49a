#include "orrery/audio/detail/sound_file.hpp"

#include <sndfile.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <mutex>

#include "orrery/core/math.hpp"
#include "orrery/scene/file.hpp"

namespace orrery::audio {
namespace {

constexpr int most_channels = 2, least_rate = 1000, most_rate = 384'000;
constexpr std::int64_t most_clip_frames = std::int64_t{1} << 24;

/// libsndfile over bytes in memory, which must outlive it.
class Decoder : public Reader {
 public:
  explicit Decoder(std::string_view bytes) : bytes_(bytes) {
    static SF_VIRTUAL_IO io{[](void* self) { return std::ssize(of(self).bytes_); },
                            [](sf_count_t offset, int whence, void* self) {
                              Decoder& own = of(self);
                              const sf_count_t size = std::ssize(own.bytes_), from = whence == SEEK_SET   ? 0
                                                                                     : whence == SEEK_CUR ? own.place_
                                                                                                          : size;
                              return own.place_ = from + std::clamp(offset, -from, size - from);
                            },
                            [](void* into, sf_count_t count, void* self) {
                              Decoder& own = of(self);
                              count = std::clamp<sf_count_t>(count, 0, std::ssize(own.bytes_) - own.place_);
                              std::memcpy(into, own.bytes_.data() + own.place_, static_cast<std::size_t>(count));
                              own.place_ += count;
                              return count;
                            },
                            nullptr, [](void* self) { return of(self).place_; }};
    // The library keeps the reason for a failed opening in a global.
    static std::mutex opening;
    const std::scoped_lock lock{opening};
    file_.reset(sf_open_virtual(&io, SFM_READ, &info, this));
    if (!file_) {
      fault = concat("it is no WAV, Ogg or MP3 file that can be read (", sf_strerror(nullptr), "); export it again");
    } else if (info.channels > most_channels) {
      fault = concat("it has ", info.channels, " channels; export it as mono or stereo");
    } else if (info.samplerate < least_rate || info.samplerate > most_rate) {
      fault = concat("its rate is ", info.samplerate, " Hz, and must be from ", least_rate, " to ", most_rate);
    }
  }
  Decoder(const Decoder&) = delete;

  std::size_t read(std::span<Stereo> frames) override {
    if (!fault.empty()) return 0;
    samples_.resize(frames.size() * static_cast<std::size_t>(info.channels));
    const auto count = static_cast<std::size_t>(
        std::max<sf_count_t>(sf_readf_float(file_.get(), samples_.data(), std::ssize(frames)), 0));
    // A file of floats may hold any number.
    const auto tame = [](float sample) { return math::is_finite(sample) ? math::clamp(sample, -1.0F, 1.0F) : 0; };
    for (std::size_t i = 0; i < count; ++i) {
      frames[i] = {tame(samples_[i * info.channels]), tame(samples_[(i + 1) * info.channels - 1])};
    }
    return count;
  }

  void seek(std::int64_t frame) override { sf_seek(file_.get(), frame, SEEK_SET); }
  int rate() const override { return info.samplerate; }

  /// Calls `take` with all the rest, piece by piece, for as long as it returns true, and notes any fault in it.
  template <class Take>
  void read_all(Take take) {
    std::vector<Stereo> frames(4096);
    std::int64_t total = 0;
    while (const std::size_t count = read(frames)) {
      total += static_cast<std::int64_t>(count);
      if (!take(std::span{frames}.first(count))) return;
    }
    if (!fault.empty()) return;
    // An MP3 with no header of its own has only an estimate of its length.
    const bool is_short = total < info.frames && (info.format & SF_FORMAT_TYPEMASK) != SF_FORMAT_MPEG;
    if (total == 0) fault = "it holds no sound; export it again";
    if (sf_error(file_.get()) != SF_ERR_NO_ERROR || is_short) fault = "it is damaged or cut short; export it again";
  }

  SF_INFO info{};
  std::string fault;

 private:
  static Decoder& of(void* self) { return *static_cast<Decoder*>(self); }

  std::string_view bytes_;
  sf_count_t place_ = 0;
  std::unique_ptr<SNDFILE, decltype(&sf_close)> file_{nullptr, sf_close};
  std::vector<float> samples_;
};

struct TrackHolder {
  std::shared_ptr<const Track> track;
};

class TrackReader : TrackHolder, public Decoder {
 public:
  explicit TrackReader(std::shared_ptr<const Track> held) : TrackHolder{std::move(held)}, Decoder(track->bytes) {}
};

class ClipReader : public Reader {
 public:
  explicit ClipReader(std::shared_ptr<const Clip> clip) : clip_(std::move(clip)) {}

  std::size_t read(std::span<Stereo> frames) override {
    const std::size_t count = std::min(frames.size(), static_cast<std::size_t>(clip_->frames - place_));
    const std::size_t step = clip_->is_stereo ? 2 : 1;
    const std::int16_t* samples = clip_->samples.data() + static_cast<std::size_t>(place_) * step;
    for (std::size_t i = 0; i < count; ++i)
      frames[i] = {samples[i * step] / 32767.0F, samples[(i + 1) * step - 1] / 32767.0F};
    place_ += static_cast<std::int64_t>(count);
    return count;
  }

  void seek(std::int64_t frame) override { place_ = std::clamp<std::int64_t>(frame, 0, clip_->frames); }
  int rate() const override { return clip_->rate; }

 private:
  std::shared_ptr<const Clip> clip_;
  std::int64_t place_ = 0;
};

/// Returns what `use` makes of the opened file, unless it has a fault by then.
template <class T, class Use>
Result<T> decode(const Content& content, Name file, Use use) {
  const Result<const FileBytes*> read = content.load<FileBytes>(file);
  if (!read) return read.errors();
  Decoder decoder{(*read)->bytes};
  T made = decoder.fault.empty() ? use(decoder, (*read)->bytes) : T{};
  if (!decoder.fault.empty()) return Error{.file = std::string{file.view()}, .message = decoder.fault};
  return made;
}

}  // namespace

std::unique_ptr<Reader> reader_of(std::shared_ptr<const Track> track) {
  return std::make_unique<TrackReader>(std::move(track));
}
std::unique_ptr<Reader> reader_of(std::shared_ptr<const Clip> clip) {
  return std::make_unique<ClipReader>(std::move(clip));
}

Result<Track> load_track(const Content& content, Name file) {
  return decode<Track>(content, file, [](Decoder& decoder, const std::string& bytes) {
    decoder.read_all([](std::span<const Stereo>) { return false; });
    return Track{bytes, decoder.rate(), decoder.info.frames};
  });
}

Result<Clip> load_clip(const Content& content, Name file) {
  return decode<Clip>(content, file, [](Decoder& decoder, const std::string&) {
    Clip clip{decoder.rate(), decoder.info.channels == 2};
    const auto add = [&clip](float sample) {
      clip.samples.push_back(static_cast<std::int16_t>(math::round(sample * 32767)));
    };
    decoder.read_all([&](std::span<const Stereo> frames) {
      for (const Stereo frame : frames) {
        add(frame.left);
        if (clip.is_stereo) add(frame.right);
      }
      clip.frames += std::ssize(frames);
      if (clip.frames > most_clip_frames)
        decoder.fault = concat("it has over ", most_clip_frames, " samples; play it as Music or Ambience");
      return decoder.fault.empty();
    });
    clip.samples.shrink_to_fit();
    return clip;
  });
}

Errors check_track(const Content& content, Name file) {
  return decode<Track>(content, file,
                       [](Decoder& decoder, const std::string&) {
                         decoder.read_all([](std::span<const Stereo>) { return true; });
                         return Track{};
                       })
      .errors();
}

}  // namespace orrery::audio
