#pragma once

#include <initializer_list>

#include "orrery/rpg/inventory.hpp"

namespace orrery::rpg {

/// Why something was not done with items.
enum class Refusal : std::uint8_t {
  none,
  no_bag,  ///< One side is gone, or has no Inventory.
  bad_count,
  unknown_item,
  not_held,
  cannot_pay,
  no_room,
  too_many,
  bound,
  unable,
  out_of_reach,
  cannot_use,
  cooling_down,
  cannot_wear,
  no_ammo,
  not_for_sale,
  sold_out,
  not_wanted,
  changed,
  cannot_record,  ///< A server's database is away.
};
ORRERY_DESCRIBE(Refusal, none, no_bag, bad_count, unknown_item, not_held, cannot_pay, no_room, too_many, bound, unable,
                out_of_reach, cannot_use, cooling_down, cannot_wear, no_ammo, not_for_sale, sold_out, not_wanted,
                changed, cannot_record);

/// As a player is told it.
std::string_view words_for(Refusal why);

/// What goods come from when they are made, and go to when they are used up. No entity, dead or alive, has this id.
inline constexpr Entity outside{UINT32_MAX - 1, UINT32_MAX};

/// `to` may be `from`, to put something on or to wear it down.
struct Move {
  Entity from, to;
  Goods goods;           ///< As `from` holds them.
  Ref<kind::slot> slot;  ///< Where they are worn once they arrive.
  std::int32_t added_wear = 0, added_charges_used = 0;
};

/// Makes all of the moves, or none. Everything is taken before anything is given, so full bags can swap, and nothing
/// can be passed on within one transfer. A bag that is over its size may stay so, but not grow. It asks nothing of
/// reach, or of what is bound: that is for commands.
///
/// On a server, goods that pass between two that are saved apart are written in one transaction. Those for a character
/// come by post once it has committed.
Refusal transfer(World& world, std::span<const Move> moves);
inline Refusal transfer(World& world, std::initializer_list<Move> moves) { return transfer(world, std::span{moves}); }
/// What `transfer` would answer.
Refusal why_not_transfer(const World& world, std::span<const Move> moves);
/// Why a player may not drop, store, sell or offer these goods.
Refusal why_not_part_with(const World& world, Entity holder, const Goods& held);

/// An event, fired after each transfer.
struct Transferred {
  std::span<const Move> moves;
};

/// A cue, for each move into a player's bag.
struct Gained {
  Player player;
  Goods goods;
};
ORRERY_DESCRIBE((Gained, seen_by(Audience::owner)), player, goods);

/// A cue, for what a player tried.
struct Refused {
  Player player;
  Refusal why = Refusal::none;
};
ORRERY_DESCRIBE((Refused, seen_by(Audience::owner)), player, why);

/// Cues Refused, if there is a reason and the entity is a player's. Returns whether there is none.
bool tell(World& world, Entity entity, Refusal why);

}  // namespace orrery::rpg
