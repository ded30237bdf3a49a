#include "orrery/timeline/bot.hpp"

#include "orrery/core/reflect.hpp"
#include "orrery/core/text.hpp"
#include "orrery/world/game.hpp"

namespace orrery {
namespace {

struct CommandMaker {
  Random random;
  Box area;

  void fill(const TypeInfo& type, void* value, const Attributes& attributes, int depth) {
    if (&type == &type_of<Vec2>() && !attributes.has_range) {
      *static_cast<Vec2*>(value) = random.point_in(area);
      return;
    }
    if (&type == &type_of<Rotation>()) {
      *static_cast<Rotation*>(value) = Rotation::from_radians(random.angle());
      return;
    }
    const auto low = static_cast<float>(attributes.has_range ? attributes.low : 0);
    const auto high = static_cast<float>(attributes.has_range ? attributes.high : type.kind == TypeKind::real ? 1 : 7);
    switch (type.kind) {
      case TypeKind::boolean: *static_cast<bool*>(value) = random.chance(0.5F); break;
      case TypeKind::signed_integer:
      case TypeKind::unsigned_integer:
        set_integer(type, value, random.between(math::to_int(low), math::to_int(high)));
        break;
      case TypeKind::real: set_real(type, value, random.range(low, high)); break;
      case TypeKind::enumeration: set_integer(type, value, random.pick(type.members).value); break;
      case TypeKind::text: *static_cast<Text*>(value) = concat("bot ", random.below(100)); break;
      case TypeKind::list: reset_list(type, value, depth < 4 ? random.below(3) : 0); [[fallthrough]];
      case TypeKind::array:
        for (std::size_t i = 0; i < item_count(type, value); ++i)
          fill(type.item(), item_of(type, value, i), attributes, depth + 1);
        break;
      case TypeKind::structure:
        for (const MemberInfo& field : type.members) {
          fill(*field.type, field_of(value, field), field.attributes.has_range ? field.attributes : attributes,
               depth + 1);
        }
        break;
      case TypeKind::name:  // A name that the bot made up would mean nothing to the game.
      case TypeKind::any: break;
    }
  }
};

}  // namespace

PlayerInput bot_input(const Game& game, std::uint64_t seed, Player player, std::uint64_t tick) {
  // Each control draws from a stream that stays the same for some ticks, and changes out of step with the others.
  const auto stream = [&](std::string_view control, std::uint64_t held_ticks) {
    Random own = Random::seeded(mix(seed, player.index), control);
    const std::uint64_t period = (tick + own.bits() % held_ticks) / held_ticks;
    return Random::seeded(mix(own.bits(), period));
  };

  PlayerInput input;
  for (std::uint32_t slot = 0; const Control& button : game.controls.buttons()) {
    input.frame.set_button(slot++, stream(button.name, 9).chance(0.5F));
  }
  for (std::uint32_t slot = 0; const Control& axis : game.controls.axes()) {
    Random random = stream(axis.name, 32);
    input.frame.set_axis(slot++, random.chance(0.85F) ? random.direction() : Vec2{});
  }
  input.frame.pointer = stream(".pointer", 24).point_in(game.settings.bot_area);

  for (const TypeInfo* type : game.command_types()) {
    CommandMaker maker{stream(type->name, 1), game.settings.bot_area};
    if (maker.random.chance(1 / 30.0F)) maker.fill(*type, input.commands.push_back(Any{*type}).data(), {}, 0);
  }
  return input;
}

TickInput bots_input(const Game& game, std::uint64_t seed, std::uint32_t players, std::uint64_t tick) {
  TickInput input;
  for (std::uint32_t index = 0; index < players; ++index)
    input.players.push_back(bot_input(game, seed, {index}, tick)).join = true;
  return input;
}

}  // namespace orrery
