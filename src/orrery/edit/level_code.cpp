#include "orrery/edit/level_code.hpp"

#include <algorithm>

#include "orrery/archive/identity.hpp"
#include "orrery/core/hash.hpp"
#include "orrery/edit/detail/code_text.hpp"
#include "orrery/edit/detail/packer.hpp"

namespace orrery::edit {
namespace {

constexpr int stamp_bits = 10;

void require_sound(const LevelRules& rules) {
  require(rules.level && rules.is_solved, "LevelRules need a level and is_solved");
  require(std::ranges::count(rules.commands, rules.level) == 0, "a solution may not send the level's own command");
}

/// Whether the stamp in the code is that of `hash`.
bool pack_stamp(Packer& packer, std::uint64_t hash) {
  const std::uint64_t stamp = hash >> (64 - stamp_bits);
  return packer.fixed(stamp, stamp_bits) == stamp;
}

std::uint64_t hash_of_types(const LevelRules& rules) {
  std::uint64_t hash = mix(hash_of_packing(*rules.level), rules.has_controls ? 1 : 0);
  for (const TypeInfo* command : rules.commands) hash = mix(hash, hash_of_packing(*command));
  return hash;
}

void pack_frame(Packer& packer, InputFrame& frame, const InputFrame& before) {
  frame.buttons = before.buttons ^ static_cast<std::uint32_t>(packer.open(frame.buttons ^ before.buttons, 2));
  const bool have_axes_moved = packer.flag(frame.axes != before.axes);
  for (std::size_t i = 0; i < frame.axes.size(); ++i) {
    std::int16_t& axis = frame.axes[i];
    const bool has_moved = have_axes_moved && packer.flag(axis != before.axes[i]);
    axis = has_moved ? static_cast<std::int16_t>(packer.fixed(static_cast<std::uint16_t>(axis), 16)) : before.axes[i];
  }
  if (packer.flag(frame.pointer != before.pointer)) return packer.value(type_of<Vec2>(), &frame.pointer);
  frame.pointer = before.pointer;
}

void pack_commands(Packer& packer, const LevelRules& rules, List<Any>& commands) {
  for (std::size_t i = 0; !rules.commands.empty() && packer.flag(i < commands.size()); ++i) {
    if (packer.is_reading()) commands.push_back({});
    const auto known = std::ranges::find(rules.commands, commands[i].type()) - rules.commands.begin();
    const std::uint64_t index = packer.bounded(static_cast<std::uint64_t>(known), rules.commands.size() - 1);
    const TypeInfo& type = *rules.commands[static_cast<std::size_t>(index)];
    if (packer.is_reading()) commands[i] = Any{type};
    packer.value(type, commands[i].data());
  }
}

std::uint32_t pack_ticks(Packer& packer, std::uint32_t tick, std::uint32_t since) {
  const std::uint64_t wait = packer.open(tick - since, 6);
  if (wait >= UINT32_MAX - since) throw Packer::Refused{"its solution takes too long"};
  return since + static_cast<std::uint32_t>(wait);
}

void pack_level(Packer& packer, const Game& game, const LevelRules& rules, SharedLevel& shared) {
  shared.is_from_another_version = !pack_stamp(packer, mix(hash_text(game.version), simulation_version));
  packer.value(*rules.level, shared.level.data());
  shared.moves.resize(packer.count(shared.moves.size(), sizeof(Move)));
  std::uint32_t next_tick = 0;
  InputFrame held;
  for (Move& move : shared.moves) {
    move.tick = pack_ticks(packer, move.tick, next_tick);
    next_tick = move.tick + 1;
    if (rules.has_controls) pack_frame(packer, move.frame, held);
    held = move.frame;
    pack_commands(packer, rules, move.commands);
  }
  shared.ticks = pack_ticks(packer, shared.ticks, next_tick);
}

std::string fault_of(const Game& game, const LevelRules& rules, const SharedLevel& shared) {
  if (shared.level.type() != rules.level) return "it is of the wrong type";
  if (static_cast<float>(shared.ticks) > rules.most_seconds * static_cast<float>(game.settings.tick_rate))
    return concat("its solution takes more than ", rules.most_seconds, " seconds");
  for (std::uint32_t next_tick = 0; const Move& move : shared.moves) {
    if (move.tick < next_tick || move.tick >= shared.ticks) return "the moves of its solution are out of order";
    next_tick = move.tick + 1;
    const auto is_allowed = [&](const Any& command) { return std::ranges::count(rules.commands, command.type()) > 0; };
    if (!std::ranges::all_of(move.commands, is_allowed) || (!rules.has_controls && move.frame != InputFrame{}))
      return "its solution does what none may";
  }
  return rules.fault_of ? rules.fault_of(shared.level) : "";
}

Error not_allowed(const std::string& why) { return {.message = concat("The level is not allowed: ", why, '.')}; }

}  // namespace

Result<std::string> write_level_code(const Game& game, const LevelRules& rules, const SharedLevel& shared) {
  require_sound(rules);
  if (const std::string fault = fault_of(game, rules, shared); !fault.empty()) return not_allowed(fault);
  Packer packer;
  try {
    SharedLevel copy = shared;
    pack_stamp(packer, hash_of_types(rules));
    pack_level(packer, game, rules, copy);
  } catch (const Packer::Refused& refused) {
    return not_allowed(refused.why);
  }
  return to_code_text(game.name, packer.bits());
}

Result<SharedLevel> read_level_code(const Game& game, const LevelRules& rules, std::string_view text) {
  require_sound(rules);
  Result<std::vector<bool>> bits = from_code_text(game.name, text);
  if (!bits) return bits.errors();
  Packer packer{*std::move(bits)};
  SharedLevel shared{Any{*rules.level}};
  try {
    if (!pack_stamp(packer, hash_of_types(rules)))
      return Error{.message = "The code was made with another version of the game, whose levels are different."};
    pack_level(packer, game, rules, shared);
  } catch (const Packer::Refused& refused) {
    return not_allowed(refused.why);
  }
  if (packer.bits_left() > 4) return not_allowed("more follows its end");
  if (const std::string fault = fault_of(game, rules, shared); !fault.empty()) return not_allowed(fault);
  return shared;
}

Proof::Proof(const Game& game, LevelRules rules, SharedLevel shared)
    : rules_(std::move(rules)), shared_(std::move(shared)), world_(game.start()) {
  require_sound(rules_);
  if (const std::string fault = fault_of(game, rules_, shared_); !fault.empty()) errors_ = {not_allowed(fault)};
}

bool Proof::run(std::uint32_t ticks) {
  for (; ticks > 0 && !is_solved_ && errors_.empty(); --ticks) {
    try {
      step();
      is_solved_ = rules_.is_solved(world_);
      if (!is_solved_ && world_.tick() > shared_.ticks) give_up("it does not solve the level");
    } catch (const Fault& fault) {
      give_up(concat("it stops the game with an error (", fault.what(), ')'));
    }
  }
  return is_solved_ || !errors_.empty();
}

float Proof::progress() const {
  return is_solved_ ? 1 : static_cast<float>(world_.tick()) / (static_cast<float>(shared_.ticks) + 1);
}

void Proof::step() {
  TickInput input;
  PlayerInput& player = input.of({0});
  if (world_.tick() == 0) {
    player.join = true;
    player.commands = {shared_.level};
  } else if (next_move_ < shared_.moves.size() && shared_.moves[next_move_].tick == world_.tick() - 1) {
    player.commands = shared_.moves[next_move_++].commands;
  }
  if (next_move_ > 0) player.frame = shared_.moves[next_move_ - 1].frame;
  world_.game().step(world_, input);
}

void Proof::give_up(const std::string& why) {
  errors_ = {{.message = shared_.is_from_another_version
                             ? "The code was made with another version of the game, and its solution fails in this one."
                             : concat("The solution was played from a fresh start, and ", why, '.')}};
}

}  // namespace orrery::edit
