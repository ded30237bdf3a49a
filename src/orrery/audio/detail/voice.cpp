#include "orrery/audio/detail/voice.hpp"

#include "orrery/audio/audio.hpp"

namespace orrery::audio {
namespace {

/// Catmull-Rom, between `b` and `c`.
float smooth(float a, float b, float c, float d, float t) {
  return b + 0.5F * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

}  // namespace

Voice::Voice(std::unique_ptr<Reader> reader, std::optional<std::int64_t> loop_from)
    : reader_(std::move(reader)), loop_from_(loop_from) {}

void Voice::fade(bool in, float seconds) {
  constexpr float shortest = 0.004F;
  fade_step_ = (in ? 1.0F : -1.0F) / (math::max(seconds, shortest) * Audio::rate);
}

Stereo Voice::next_frame() {
  if (block_place_ == block_size_ && frames_past_end_ == 0) {
    block_place_ = 0;
    block_size_ = reader_->read(block_);
    if (block_size_ == 0 && loop_from_) {
      reader_->seek(*loop_from_);
      block_size_ = reader_->read(block_);
    }
  }
  if (block_place_ < block_size_) return block_[block_place_++];
  ended_ = ++frames_past_end_ >= window_.size();
  return {};
}

void Voice::add_to(std::span<Stereo> mix) {
  const Stereo from = last_gain_.value_or(gain);
  last_gain_ = gain;
  const double stride = static_cast<double>(pitch) * reader_->rate() / Audio::rate;
  for (std::size_t i = 0; i < mix.size() && !is_over(); ++i, between_ += stride) {
    for (; between_ >= 1; between_ -= 1) window_ = {window_[1], window_[2], window_[3], next_frame()};
    level_ = math::clamp(level_ + fade_step_, 0.0F, 1.0F);
    // Two unlike tracks that cross this way keep their loudness.
    const float loudness = level_ < 1 ? math::sin(level_ * math::tau / 4) : 1;
    const float t = static_cast<float>(between_), way = static_cast<float>(i + 1) / static_cast<float>(mix.size());
    const auto& [a, b, c, d] = window_;
    mix[i].left += smooth(a.left, b.left, c.left, d.left, t) * math::lerp(from.left, gain.left, way) * loudness;
    mix[i].right += smooth(a.right, b.right, c.right, d.right, t) * math::lerp(from.right, gain.right, way) * loudness;
  }
}

void Limiter::apply(std::span<Stereo> mix) {
  constexpr float recovery = 1 / (0.25F * Audio::rate);
  for (Stereo& frame : mix) {
    const float peak = math::max(math::max(math::abs(frame.left), math::abs(frame.right)), 1.0F);
    gain_ = math::min(gain_ + recovery, 1 / peak);
    frame = {frame.left * gain_, frame.right * gain_};
  }
}

}  // namespace orrery::audio
