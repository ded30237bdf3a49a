#include "orrery/archive/detail/input_coding.hpp"

#include <bit>
#include <optional>

#include "orrery/archive/detail/byte_stream.hpp"
#include "orrery/archive/detail/refusal.hpp"

namespace orrery::archive {
namespace {

using Lane = InputLane;
using Pair = HeldInput::Pair;
using Take = TakeNumber;

constexpr std::uint64_t first_axis_bit = 1, buttons_bit = 1 << max_axes, pointer_bit = buttons_bit << 1,
                        presence_bit = pointer_bit << 1;
static_assert(presence_bit << 1 == 1 << change_bits);

/// Pointers are coded in 65536ths of a pixel where that is exact. Otherwise this stands in place of a shift.
constexpr std::uint64_t raw_pointer = 63;
constexpr double pointer_scale = 65536;
constexpr std::int64_t farthest = std::int64_t{1} << 46;

std::uint64_t bits_of(Vec2 point) { return std::bit_cast<std::uint64_t>(point); }

Vec2 from_fixed(Pair fixed) {
  const auto pixels = [](std::int64_t units) { return static_cast<float>(static_cast<double>(units) / pointer_scale); };
  return {pixels(fixed[0]), pixels(fixed[1])};
}

std::optional<Pair> to_fixed(Vec2 point) {
  const double x = point.x * pointer_scale, y = point.y * pointer_scale;
  if (!(math::abs(x) < static_cast<double>(farthest) && math::abs(y) < static_cast<double>(farthest))) return {};
  const Pair fixed{static_cast<std::int64_t>(x), static_cast<std::int64_t>(y)};
  return bits_of(from_fixed(fixed)) == bits_of(point) ? std::optional{fixed} : std::nullopt;
}

/// Devices give multiples of some power of two, so the zeros that both numbers end in are written once.
void put_pair(Bytes& row, Pair pair) {
  const auto both = static_cast<std::uint64_t>(pair[0] | pair[1]);
  const int shift = both == 0 ? 0 : std::countr_zero(both);
  put_varint(row, static_cast<std::uint64_t>(shift));
  for (const std::int64_t number : pair) {
    put_varint(row, zigzag(number >> shift));
  }
}

Pair take_pair(Take take, Lane steps, std::uint64_t shift) {
  constexpr std::uint64_t most_bits = 52;
  Pair pair{};
  for (std::int64_t& number : pair) {
    const std::uint64_t bits = take(steps);
    if (shift >= most_bits || bits >> (most_bits - shift) != 0) impossible("an input moves too far");
    number = unzigzag(bits) << shift;
  }
  return pair;
}

/// A hand or a camera that is moving mostly keeps its pace.
Pair expected_pointer(const HeldInput& held, std::uint64_t tick) {
  const Pair last = to_fixed(held.frame.pointer).value_or(Pair{});
  return held.after_step == tick ? Pair{last[0] + held.step[0], last[1] + held.step[1]} : last;
}

void move_pointer(HeldInput& held, Vec2 pointer, std::uint64_t tick) {
  const std::optional<Pair> from = to_fixed(held.frame.pointer), to = to_fixed(pointer);
  held.step = from && to ? Pair{(*to)[0] - (*from)[0], (*to)[1] - (*from)[1]} : Pair{};
  held.after_step = tick + 1;
  held.frame.pointer = pointer;
}

Pair tilt_between(const InputFrame& from, const InputFrame& to, std::size_t axis) {
  return {to.axes[2 * axis] - from.axes[2 * axis], to.axes[2 * axis + 1] - from.axes[2 * axis + 1]};
}

Vec2 take_pointer(Take take, Pair expected) {
  const std::uint64_t shift = take(Lane::pointer_shifts);
  if (shift == raw_pointer) return std::bit_cast<Vec2>(take(Lane::pointer_steps));
  const Pair miss = take_pair(take, Lane::pointer_steps, shift);
  return from_fixed({expected[0] + miss[0], expected[1] + miss[1]});
}

}  // namespace

std::uint64_t changes_to(const HeldInput& held, const PlayerInput& input) {
  std::uint64_t changes = 0;
  for (std::size_t axis = 0; axis < max_axes; ++axis) {
    if (tilt_between(held.frame, input.frame, axis) != Pair{}) changes |= first_axis_bit << axis;
  }
  if (held.frame.buttons != input.frame.buttons) changes |= buttons_bit;
  if (bits_of(held.frame.pointer) != bits_of(input.frame.pointer)) changes |= pointer_bit;
  if (held.join != input.join || held.leave != input.leave) changes |= presence_bit;
  return changes;
}

void put_changes(Bytes& row, std::uint64_t changes, const HeldInput& held, const PlayerInput& input,
                 std::uint64_t tick) {
  for (std::size_t axis = 0; axis < max_axes; ++axis) {
    if ((changes & first_axis_bit << axis) == 0) continue;
    put_pair(row, tilt_between(held.frame, input.frame, axis));
  }
  if ((changes & buttons_bit) != 0) put_varint(row, held.frame.buttons ^ input.frame.buttons);
  if ((changes & pointer_bit) != 0) {
    if (const std::optional<Pair> fixed = to_fixed(input.frame.pointer)) {
      const Pair expected = expected_pointer(held, tick);
      put_pair(row, {(*fixed)[0] - expected[0], (*fixed)[1] - expected[1]});
    } else {
      put_varint(row, raw_pointer);
      put_varint(row, bits_of(input.frame.pointer));
    }
  }
  if ((changes & presence_bit) != 0) put_varint(row, (input.join ? 1U : 0U) | (input.leave ? 2U : 0U));
}

void take_changes(Take take, std::uint64_t changes, HeldInput& held, std::uint64_t tick) {
  for (std::size_t axis = 0; axis < max_axes; ++axis) {
    if ((changes & first_axis_bit << axis) == 0) continue;
    const Pair step = take_pair(take, Lane::axis_steps, take(Lane::axis_shifts));
    for (std::size_t way = 0; way < step.size(); ++way) {
      std::int16_t& tilt = held.frame.axes[2 * axis + way];
      if (!std::in_range<std::int16_t>(tilt + step[way])) impossible("an axis is tilted too far");
      tilt = static_cast<std::int16_t>(tilt + step[way]);
    }
  }
  if ((changes & buttons_bit) != 0) {
    const std::uint64_t flipped = take(Lane::buttons);
    if (flipped >> max_buttons != 0) impossible("an input has more than ", max_buttons, " buttons");
    held.frame.buttons ^= static_cast<std::uint32_t>(flipped);
  }
  if ((changes & pointer_bit) != 0) move_pointer(held, take_pointer(take, expected_pointer(held, tick)), tick);
  if ((changes & presence_bit) != 0) {
    const std::uint64_t presence = take(Lane::buttons);
    if (presence > 3) impossible("a player does something other than join or leave");
    held.join = (presence & 1) != 0;
    held.leave = (presence & 2) != 0;
  }
}

}  // namespace orrery::archive
