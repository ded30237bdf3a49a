#include "orrery/archive/detail/input_log.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <optional>

#include "orrery/archive/detail/byte_stream.hpp"
#include "orrery/archive/detail/refusal.hpp"
#include "orrery/core/delegate.hpp"

namespace orrery::archive {
namespace {

using Lane = InputLog::Lane;
using Pair = InputLog::Pair;
using Held = InputLog::Held;
using Take = Delegate<std::uint64_t(Lane)>;

// The low bits of a head say what has changed. The rest count the players passed over.
constexpr std::uint64_t first_axis_bit = 1, buttons_bit = 1 << max_axes, pointer_bit = buttons_bit << 1,
                        presence_bit = pointer_bit << 1, one_player = presence_bit << 1;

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
    put_varint(row, static_cast<std::uint64_t>(number >> shift) << 1 ^ static_cast<std::uint64_t>(number >> 63));
  }
}

Pair take_pair(Take take, Lane steps, std::uint64_t shift) {
  constexpr std::uint64_t most_bits = 52;
  Pair pair{};
  for (std::int64_t& number : pair) {
    const std::uint64_t zigzag = take(steps);
    if (shift >= most_bits || zigzag >> (most_bits - shift) != 0) impossible("an input moves too far");
    number = (static_cast<std::int64_t>(zigzag >> 1) ^ -static_cast<std::int64_t>(zigzag & 1)) << shift;
  }
  return pair;
}

/// A hand or a camera that is moving mostly keeps its pace.
Pair expected_pointer(const Held& held, std::uint64_t tick) {
  const Pair last = to_fixed(held.frame.pointer).value_or(Pair{});
  return held.after_step == tick ? Pair{last[0] + held.step[0], last[1] + held.step[1]} : last;
}

void move_pointer(Held& held, Vec2 pointer, std::uint64_t tick) {
  const std::optional<Pair> from = to_fixed(held.frame.pointer), to = to_fixed(pointer);
  held.step = from && to ? Pair{(*to)[0] - (*from)[0], (*to)[1] - (*from)[1]} : Pair{};
  held.after_step = tick + 1;
  held.frame.pointer = pointer;
}

Pair tilt_between(const InputFrame& from, const InputFrame& to, std::size_t axis) {
  return {to.axes[2 * axis] - from.axes[2 * axis], to.axes[2 * axis + 1] - from.axes[2 * axis + 1]};
}

std::uint64_t changes_to(const Held& held, const PlayerInput& input) {
  std::uint64_t changes = 0;
  for (std::size_t axis = 0; axis < max_axes; ++axis) {
    if (tilt_between(held.frame, input.frame, axis) != Pair{}) changes |= first_axis_bit << axis;
  }
  if (held.frame.buttons != input.frame.buttons) changes |= buttons_bit;
  if (bits_of(held.frame.pointer) != bits_of(input.frame.pointer)) changes |= pointer_bit;
  if (held.join != input.join || held.leave != input.leave) changes |= presence_bit;
  return changes;
}

void put_changes(Bytes& row, std::uint64_t changes, const Held& held, const PlayerInput& input, std::uint64_t tick) {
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

Vec2 take_pointer(Take take, Pair expected) {
  const std::uint64_t shift = take(Lane::pointer_shifts);
  if (shift == raw_pointer) return std::bit_cast<Vec2>(take(Lane::pointer_steps));
  const Pair miss = take_pair(take, Lane::pointer_steps, shift);
  return from_fixed({expected[0] + miss[0], expected[1] + miss[1]});
}

void take_changes(Take take, std::uint64_t changes, Held& held, std::uint64_t tick) {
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

void take_tick(Take take, InputLog::Cursor& cursor) {
  for (std::uint64_t head = 0, player = 0; (head = take(Lane::heads)) != 0; ++player) {
    player += head / one_player;
    if (player >= max_players) impossible("it has the input of player ", player, ", and the limit is ", max_players);
    const auto index = static_cast<std::size_t>(player);
    if (index >= cursor.players.size()) cursor.players.resize(index + 1);
    take_changes(take, head, cursor.players[index], cursor.ticks);
    cursor.players[index].changed_at = cursor.ticks + 1;
  }
  ++cursor.ticks;
}

std::size_t bytes_before(const InputLog::Cursor& cursor) {
  return std::accumulate(cursor.offsets.begin(), cursor.offsets.end(), std::size_t{0});
}

}  // namespace

InputLog::InputLog(Lanes lanes) : lanes_(std::move(lanes)) {
  while (end_.offsets[heads] < lanes_[heads].size()) {
    read_tick(end_);
    mark_if_due();
  }
  if (!std::ranges::equal(end_.offsets, lanes_, {}, {}, &Bytes::size)) impossible("its inputs have numbers left over");
}

ByteView InputLog::append(const TickInput& input) {
  static const PlayerInput idle;
  row_.clear();
  const std::size_t count = std::max(end_.players.size(), std::min<std::size_t>(input.players.size(), max_players));
  for (std::size_t player = 0, next = 0; player < count; ++player) {
    const Held held = player < end_.players.size() ? end_.players[player] : Held{};
    const PlayerInput& given = player < input.players.size() ? input.players[player] : idle;
    const std::uint64_t changes = changes_to(held, given);
    if (changes == 0) continue;
    put_varint(row_, (player - std::exchange(next, player + 1)) * one_player + changes);
    put_changes(row_, changes, held, given, end_.ticks);
  }
  put_varint(row_, 0);
  append(row_);
  return row_;
}

void InputLog::append(ByteView row) {
  ByteReader reader{row};
  take_tick(
      [&](Lane lane) {
        const std::uint64_t number = reader.varint();
        put_varint(lanes_[lane], number);
        end_.offsets[lane] = lanes_[lane].size();
        return number;
      },
      end_);
  if (reader.left() > 0) impossible("a tick has numbers left over");
  mark_if_due();
}

void InputLog::mark_if_due() {
  // So the marks never take more memory than the lanes.
  const std::size_t gap = 1024 + end_.players.size() * sizeof(Held);
  if (bytes_before(end_) - bytes_before(marks_.back()) >= gap) marks_.push_back(end_);
}

void InputLog::cut(std::uint64_t ticks) {
  if (ticks >= size()) return;
  move(end_, ticks);
  for (std::size_t lane = 0; lane < lane_count; ++lane) lanes_[lane].resize(end_.offsets[lane]);
  while (marks_.back().ticks > ticks) marks_.pop_back();
}

void InputLog::move(Cursor& cursor, std::uint64_t ticks) const {
  if (ticks != cursor.ticks + 1) {
    const Cursor& mark = std::ranges::upper_bound(marks_, ticks, {}, &Cursor::ticks)[-1];
    if (cursor.ticks > ticks || cursor.ticks < mark.ticks) cursor = mark;
  }
  while (cursor.ticks < ticks) read_tick(cursor);
}

void InputLog::read_tick(Cursor& cursor) const {
  take_tick(
      [&](Lane lane) {
        ByteReader reader{ByteView{lanes_[lane]}.subspan(cursor.offsets[lane])};
        const std::uint64_t number = reader.varint();
        cursor.offsets[lane] = lanes_[lane].size() - reader.left();
        return number;
      },
      cursor);
}

}  // namespace orrery::archive
