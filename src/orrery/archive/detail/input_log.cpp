#include "orrery/archive/detail/input_log.hpp"

#include <algorithm>
#include <numeric>

#include "orrery/archive/detail/byte_stream.hpp"
#include "orrery/archive/detail/refusal.hpp"

namespace orrery::archive {
namespace {

using Lane = InputLane;

/// The low bits of a head say what has changed. The rest count the players passed over.
constexpr std::uint64_t one_player = 1 << change_bits;

void take_tick(TakeNumber take, InputLog::Cursor& cursor) {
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
    const HeldInput held = player < end_.players.size() ? end_.players[player] : HeldInput{};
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
  const std::size_t gap = 1024 + end_.players.size() * sizeof(HeldInput);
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
