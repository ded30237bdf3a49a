#include "orrery/timeline/detail/local_inputs.hpp"

#include <algorithm>

#include "orrery/timeline/bot.hpp"
#include "orrery/world/game.hpp"

namespace orrery::online {

LocalInputs::LocalInputs(const World& world, std::span<const Player> players, std::uint64_t first_tick,
                         const MatchOptions& options)
    : options_(options), commands_(world.game().command_types()), first_tick_(first_tick), next_tick_(first_tick) {
  for (const Player player : players)
    seats_.push_back({.player = player, .allowance = CommandAllowance{world.tick_rate()}});
}

void LocalInputs::read(const World& world, std::uint64_t wanted_tick, std::uint64_t stop_tick,
                       OnlineMatch::InputSource source, Emit emit) {
  if (world.tick() < unread_tick_ || wanted_tick < first_tick_) return;
  unread_tick_ = world.tick() + 1;

  for (std::uint32_t index = 0; index < seats_.size() && !options_.bots; ++index) {
    PlayerInput input{.join = true};
    if (source) source(index, seats_[index].player, input);
    // Leaving out every slight change in a row would make a stick or a pointer jerk.
    const Change most_unfelt = world.tick() % 4 == 0 ? Change::slight : Change::none;
    if (take(seats_[index], std::move(input)) > most_unfelt) wanted_tick = std::max(wanted_tick, next_tick_);
  }
  for (; next_tick_ <= wanted_tick && next_tick_ < stop_tick; ++next_tick_) {
    for (Seat& seat : seats_) {
      if (options_.bots) {
        PlayerInput input = bot_input(world.game(), world.seed(), seat.player, next_tick_);
        input.join = true;
        take(seat, std::move(input));
      }
      emit_next(seat, emit);
    }
  }
}

LocalInputs::Change LocalInputs::take(Seat& seat, PlayerInput input) {
  const InputFrame& before = seat.latest.frame;
  const auto is_near = [](int a, int b) { return math::abs(a - b) < INT16_MAX / 4; };
  const bool is_vital = input.frame.buttons != before.buttons ||
                        !std::ranges::equal(input.frame.axes, before.axes, is_near) || input.join != seat.latest.join ||
                        input.leave || !input.commands.empty();
  const Change change = is_vital ? Change::vital : input.frame != before ? Change::slight : Change::none;
  for (Any& command : input.commands) {
    // As in solo play, nothing comes of a command that the game has no handler for.
    if (std::ranges::count(commands_, command.type()) == 0 || !would_be_taken(command)) continue;
    const std::size_t cost = CommandAllowance::cost_of(command);
    if (seat.waiting_cost + cost > 4 * CommandAllowance::most) {
      warn(command, "too many commands are waiting to be sent");
      continue;
    }
    seat.waiting_cost += cost;
    seat.waiting.push_back(std::move(command));
  }
  seat.latest = {input.frame, input.join, input.leave};
  return change;
}

void LocalInputs::emit_next(Seat& seat, Emit emit) {
  PlayerInput input = seat.latest;
  seat.latest.leave = false;
  seat.allowance.begin_tick();
  if (next_tick_ == first_tick_ && !options_.brings.empty() && would_be_taken(options_.brings)) {
    input.brings = options_.brings;
    seat.allowance.spend(CommandAllowance::cost_of(input.brings));
  }
  for (Any& command : seat.waiting) {
    const std::size_t cost = CommandAllowance::cost_of(command);
    if (!seat.allowance.spend(cost)) break;
    seat.waiting_cost -= cost;
    input.commands.push_back(std::move(command));
  }
  seat.waiting.erase_if([](const Any& command) { return command.empty(); });
  emit(seat.player, input);
}

bool LocalInputs::would_be_taken(const Any& value) try {
  require(CommandAllowance::cost_of(value) <= CommandAllowance::most, "it takes more than 16 KiB");
  scratch_.clear();
  // A command goes by its number among the game's, and anything else by its name.
  const bool is_command = &value != &options_.brings;
  is_command ? put_value(scratch_, *value.type(), value.data()) : put_value(scratch_, value);
  archive::ByteReader in{scratch_};
  is_command ? checker_.take(in, *value.type(), Any{*value.type()}.data()) : void(checker_.take<Any>(in));
  return true;
} catch (const Fault& fault) {
  warn(value, fault.what());
  return false;
}

void LocalInputs::warn(const Any& value, const std::string& cause) {
  if (std::ranges::count(warned_of_, value.type()) > 0) return;
  warned_of_.push_back(value.type());
  warnings_.push_back(concat(value.type()->name, " was not sent: ", cause));
}

}  // namespace orrery::online
