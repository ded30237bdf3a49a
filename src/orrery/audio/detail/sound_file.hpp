#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "orrery/world/content.hpp"

namespace orrery::audio {

struct Stereo {
  float left = 0, right = 0;
};

/// Content: a file that opens, to be decoded as it plays.
struct Track {
  std::string bytes;
  int rate = 0;
  std::int64_t frames = 0;
};

/// Content: a file, decoded.
struct Clip {
  int rate = 0;
  bool is_stereo = false;
  std::int64_t frames = 0;
  std::vector<std::int16_t> samples{};
};

/// A place in a Track or a Clip.
class Reader {
 public:
  virtual ~Reader() = default;
  /// Returns how many it filled, which is fewer at the end.
  virtual std::size_t read(std::span<Stereo> frames) = 0;
  virtual void seek(std::int64_t frame) = 0;
  virtual int rate() const = 0;
};

std::unique_ptr<Reader> reader_of(std::shared_ptr<const Track> track);
std::unique_ptr<Reader> reader_of(std::shared_ptr<const Clip> clip);

Result<Track> load_track(const Content& content, Name file);
Result<Clip> load_clip(const Content& content, Name file);
/// Whether all of it decodes.
Errors check_track(const Content& content, Name file);

}  // namespace orrery::audio
