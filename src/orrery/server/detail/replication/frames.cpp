#include "orrery/server/detail/replication/frames.hpp"

namespace orrery::replication {
namespace {

/// A frame that is later than this, in ticks, gets a tick of its own after all.
constexpr std::int64_t most_lateness = 2;

void put_frame(BitWriter& out, const InputFrame& frame, const InputFrame& before) {
  if (!out.put_flag(frame != before)) return;
  if (out.put_flag(frame.buttons != before.buttons)) out.put_number(frame.buttons);
  for (std::size_t i = 0; i < frame.axes.size(); ++i) {
    if (out.put_flag(frame.axes[i] != before.axes[i])) out.put(static_cast<std::uint16_t>(frame.axes[i]), 16);
  }
  if (out.put_flag(frame.pointer != before.pointer)) out.put(std::bit_cast<std::uint64_t>(frame.pointer), 64);
}

InputFrame take_frame(BitReader& in, InputFrame frame) {
  if (!in.flag()) return frame;
  if (in.flag()) frame.buttons = static_cast<std::uint32_t>(in.number());
  for (std::int16_t& axis : frame.axes) {
    if (in.flag()) axis = static_cast<std::int16_t>(in.take(16));
  }
  if (in.flag()) frame.pointer = std::bit_cast<Vec2>(in.take(64));
  return harmless(frame);
}

}  // namespace

InputFrame harmless(InputFrame frame) {
  constexpr float furthest = 1e9F;
  if (!(math::abs(frame.pointer.x) <= furthest && math::abs(frame.pointer.y) <= furthest)) frame.pointer = {};
  return frame;
}

void ClientPacket::put(BitWriter& out) const {
  out.put(visit, out.put_flag(receipt.has_value()) ? 8 : 32);
  if (receipt) {
    out.put(static_cast<std::uint64_t>(receipt->latest), number_bits);
    out.put_number(~receipt->earlier);
  }
  out.put(static_cast<std::uint64_t>(first_frame), number_bits);
  out.put_count(frame_count);
  for (std::size_t i = 0; i < frame_count; ++i) put_frame(out, frames[i], i > 0 ? frames[i - 1] : InputFrame{});
}

void ClientPacket::take(BitReader& in, std::int64_t packet, std::int64_t frame) {
  const bool has_receipt = in.flag();
  visit = static_cast<std::uint32_t>(in.take(has_receipt ? 8 : 32));
  receipt.reset();
  if (has_receipt)
    receipt = {widened(in.take(number_bits), number_bits, packet), ~static_cast<std::uint32_t>(in.number())};
  first_frame = widened(in.take(number_bits), number_bits, frame);
  frame_count = in.count();
  if (frame_count > most_frames) refuse("too many frames in a packet");
  for (std::size_t i = 0; i < frame_count; ++i) frames[i] = take_frame(in, i > 0 ? frames[i - 1] : InputFrame{});
  if (in.left() >= 8) refuse("a packet with bytes left over");
}

void FrameBuffer::hold(const InputFrame& frame) {
  presses_ |= frame.buttons & ~held_.buttons;
  held_ = frame;
}

void FrameBuffer::hold_next() {
  hold(waiting_.front());
  waiting_.erase(waiting_.begin());
  ++next_;
}

void FrameBuffer::add(std::int64_t number, const InputFrame& frame) {
  if (number <= newest_) return;
  while (number > newest_ + 1 && !waiting_.empty()) hold_next();
  newest_ = number;
  guesses_ = 0;
  if (number < next_ && next_ - number <= most_lateness) return hold(frame);
  if (waiting_.empty()) next_ = number;
  waiting_.push_back(frame);
  if (waiting_.size() > patience_) hold_next();
}

InputFrame FrameBuffer::take() {
  consumed_.spare = static_cast<unsigned>(waiting_.size());
  if (!waiting_.empty()) {
    hold_next();
  } else if (newest_ > 0 && guesses_ < patience_) {
    ++guesses_;
    ++next_;
  } else {
    held_ = {.pointer = held_.pointer};
  }
  consumed_.frame = next_ - 1;
  // A button that is down already must come up for a tick, or its new press would not show.
  const std::uint32_t postponed = presses_ & given_;
  InputFrame frame = held_;
  frame.buttons = given_ = (held_.buttons | presses_) & ~postponed;
  presses_ = postponed;
  return frame;
}

}  // namespace orrery::replication
