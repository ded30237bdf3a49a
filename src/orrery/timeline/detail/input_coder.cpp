#include "orrery/timeline/detail/input_coder.hpp"

#include <algorithm>

#include "orrery/core/sort.hpp"
#include "orrery/world/game.hpp"

namespace orrery::online {

using namespace archive;

namespace {

// The low bits of an input's first byte are its player.
constexpr std::uint8_t has_changes = max_match_players, has_brings = has_changes << 1, has_commands = has_brings << 1;

void take_frame(ByteReader& in, HeldInput& held, std::uint64_t inputs) {
  const std::size_t changes = in.up_to((1 << change_bits) - 1, "what an input changes");
  take_changes([&in](InputLane) { return in.varint(); }, changes, held, inputs);
}

}  // namespace

InputCoder::InputCoder(const Game& game) : commands_(game.command_types()) {
  sort_by(commands_, [](const TypeInfo* type) { return std::string_view{type->name}; });
}

void InputCoder::put(Bytes& out, Player player, const PlayerInput& input) {
  auto& [held, inputs] = seats_[player.index];
  const std::uint64_t changes = changes_to(held, input);
  put_fixed(out, static_cast<std::uint8_t>(player.index | (changes != 0 ? has_changes : 0) |
                                           (input.brings.empty() ? 0 : has_brings) |
                                           (input.commands.empty() ? 0 : has_commands)));
  if (const std::size_t start = out.size(); changes != 0) {
    put_varint(out, changes);
    put_changes(out, changes, held, input, inputs);
    ByteReader written{ByteView{out}.subspan(start)};
    take_frame(written, held, inputs);
  }
  ++inputs;

  if (!input.brings.empty()) put_value(out, input.brings);
  if (!input.commands.empty()) put_varint(out, input.commands.size());
  for (const Any& command : input.commands) {
    put_varint(out, static_cast<std::size_t>(std::ranges::find(commands_, command.type()) - commands_.begin()));
    put_value(out, *command.type(), command.data());
  }
}

Player InputCoder::take(ByteReader& in, ValueReader& values, PlayerInput& input) {
  const auto head = in.fixed<std::uint8_t>();
  require(head < has_commands << 1, "an input begins wrongly");
  const Player player{head % max_match_players};
  auto& [held, inputs] = seats_[player.index];
  if ((head & has_changes) != 0) take_frame(in, held, inputs);
  ++inputs;

  input = {held.frame, held.join, held.leave};
  if ((head & has_brings) != 0) input.brings = values.take<Any>(in);
  if ((head & has_commands) == 0) return player;
  constexpr std::size_t most_commands = CommandAllowance::most / CommandAllowance::each_command;
  for (std::size_t left = in.up_to(most_commands, "the number of commands in a tick"); left > 0; --left) {
    const std::uint64_t kind = in.varint();
    require(kind < commands_.size(), "the game has no such command");
    values.take(in, *commands_[kind], input.commands.push_back(Any{*commands_[kind]}).data());
  }
  return player;
}

std::size_t CommandAllowance::cost_of(const Any& value) {
  if (value.empty()) return 0;
  thread_local Bytes bytes;
  bytes.clear();
  put_value(bytes, *value.type(), value.data());
  return bytes.size() + each_command;
}

bool CommandAllowance::spend(std::size_t cost) {
  if (cost > left_) return false;
  left_ -= cost;
  return true;
}

}  // namespace orrery::online
