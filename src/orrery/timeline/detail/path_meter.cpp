#include "orrery/timeline/detail/path_meter.hpp"

#include "orrery/core/math.hpp"

namespace orrery::online {
namespace {

/// In milliseconds, and it wraps.
std::uint16_t stamp_of(double seconds) {
  return static_cast<std::uint16_t>(static_cast<std::uint64_t>(seconds * 1000));
}

constexpr std::uint8_t has_echo = 0x80;
constexpr float loss_steps = 127;

/// An average of all samples while there are few, and of the latest `span` or so from then on.
void blend_in(float& average, float sample, std::uint32_t count, std::uint32_t span) {
  average += (sample - average) / static_cast<float>(math::min(count, span));
}

}  // namespace

void PathMeter::put(Bytes& packet, double now) {
  const bool echoes = stamp_came_at_ >= 0;
  archive::put_fixed(packet, sent_++);
  archive::put_fixed(packet, static_cast<std::uint8_t>(math::to_int(math::round(incoming_loss_ * loss_steps)) |
                                                       (echoes ? has_echo : 0)));
  archive::put_fixed(packet, stamp_of(now));
  if (echoes) archive::put_fixed(packet, static_cast<std::uint16_t>(their_stamp_ + stamp_of(now - stamp_came_at_)));
}

bool PathMeter::take(archive::ByteReader& packet, double now) {
  const auto number = packet.fixed<std::uint16_t>();
  const auto flags = packet.fixed<std::uint8_t>();
  const auto stamp = packet.fixed<std::uint16_t>();
  if ((flags & has_echo) != 0) {
    const auto milliseconds = static_cast<std::int16_t>(stamp_of(now) - packet.fixed<std::uint16_t>());
    note_round_trip(math::max(static_cast<float>(milliseconds), 0.0F) / 1000);
  }

  const auto ahead = static_cast<std::int16_t>(number - newest_);
  if (ahead <= 0) {
    if (ahead > -64) seen_ |= std::uint64_t{1} << -ahead;
    return false;
  }
  // A packet counts as lost once so many later ones have been sent.
  constexpr int patience = 15;
  for (int step = 0; step < math::min<int>(ahead, 64); ++step, seen_ <<= 1) {
    if (++judged_ > patience + 1) blend_in(incoming_loss_, (seen_ >> patience & 1) != 0 ? 0 : 1, judged_, 256);
  }
  seen_ |= 1;
  newest_ = number;
  outgoing_loss_ = static_cast<float>(flags & ~has_echo) / loss_steps;
  their_stamp_ = stamp;
  stamp_came_at_ = now;
  return true;
}

void PathMeter::note_round_trip(float seconds) {
  // A machine that stalls for a moment says little about the network.
  if (++samples_ > 1) {
    seconds = math::min(seconds, round_trip_ + 4 * jitter_ + 0.05F);
    blend_in(jitter_, math::abs(seconds - round_trip_), samples_, 32);
  }
  blend_in(round_trip_, math::min(seconds, 2.0F), samples_, 32);
}

float PathMeter::loss() const { return math::max(incoming_loss_, outgoing_loss_); }

float PathMeter::reach(float packet_seconds) const {
  constexpr float rarely = 0.01F;
  int packets = 1;
  for (float all_lost = loss(); all_lost > rarely && packets < 6; all_lost *= loss()) ++packets;
  return math::min(round_trip_ / 2 + 1.5F * jitter_ + static_cast<float>(packets) * packet_seconds, 2.0F);
}

}  // namespace orrery::online
