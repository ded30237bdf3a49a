#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "orrery/audio/detail/sound_file.hpp"

namespace orrery::audio {

/// One thing that is playing. Each change of its loudness is a ramp, so that nothing clicks.
class Voice {
 public:
  /// With `loop_from`, a frame, it goes back there at its end.
  Voice(std::unique_ptr<Reader> reader, std::optional<std::int64_t> loop_from);

  /// Adds its next frames to the mix.
  void add_to(std::span<Stereo> mix);
  /// Fades towards full or nothing, over so long for the whole way. At nothing it is over.
  void fade(bool in, float seconds);
  void start_silent() { level_ = 0; }
  bool has_begun() const { return last_gain_.has_value(); }
  bool is_fading_out() const { return fade_step_ < 0; }
  bool is_over() const { return ended_ || (level_ == 0 && is_fading_out()); }

  Stereo gain;  ///< What it is to be by the end of the next frames.
  float pitch = 1;

 private:
  Stereo next_frame();

  std::unique_ptr<Reader> reader_;
  std::optional<std::int64_t> loop_from_;
  std::array<Stereo, 256> block_{};
  std::size_t block_size_ = 0, block_place_ = 0, frames_past_end_ = 0;
  std::array<Stereo, 4> window_{};  ///< It is between the middle two.
  double between_ = 3;
  std::optional<Stereo> last_gain_;
  float level_ = 1, fade_step_ = 0;
  bool ended_ = false;
};

/// Turns a loud mix down for a moment, in place of clipping it.
class Limiter {
 public:
  void apply(std::span<Stereo> mix);

 private:
  float gain_ = 1;
};

}  // namespace orrery::audio
