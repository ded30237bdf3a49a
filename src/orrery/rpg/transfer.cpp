#include "orrery/rpg/transfer.hpp"

#include <algorithm>

#include "orrery/rpg/detail/deals.hpp"

namespace orrery::rpg {
namespace moving_goods {
namespace {

struct Draft {
  Entity holder;
  List<Goods> items;
};

Refusal lacking(const Goods& wanted) { return wanted.item.name == coins ? Refusal::cannot_pay : Refusal::not_held; }

Refusal why_malformed(const World& world, const Move& move) {
  if (move.goods.count < 1 || move.goods.count > most_count) return Refusal::bad_count;
  for (const Entity side : {move.from, move.to}) {
    if (side != outside && !world.has<Inventory>(side)) return Refusal::no_bag;
    if (side == outside && !rules_of(world).find<ItemRule>(move.goods.item)) return Refusal::unknown_item;
  }
  return Refusal::none;
}

/// Whether it takes goods out of what a server saves as one, and does not use them up.
bool is_exchange(const World& world, const Move& move) {
  const Entity keeper = move.to != outside && is_served(world) ? keeper_of(world, move.from) : Entity{};
  return keeper && keeper != keeper_of(world, move.to);
}

Refusal why_unrecordable(const World& world, const Move& move) {
  if (!is_served(world)) return Refusal::none;
  for (const Entity side : {move.from, move.to}) {
    const auto* persona = world.find<Persona>(keeper_of(world, side));
    if (persona && persona->has_left) return Refusal::no_bag;
  }
  return is_exchange(world, move) && !deals::can_record(world) ? Refusal::cannot_record : Refusal::none;
}

Goods arriving(const Move& move) {
  const auto sum = [](std::int64_t a, std::int32_t b) {
    return static_cast<std::int32_t>(std::clamp<std::int64_t>(a + b, 0, INT32_MAX));
  };
  const Goods& sent = move.goods;
  return {sent.item, sent.count, sum(sent.wear, move.added_wear), sum(sent.charges_used, move.added_charges_used),
          move.slot};
}

/// Makes the moves among copies of the bags.
Refusal draft(const World& world, std::span<const Move> moves, List<Draft>& drafts) {
  const auto bag_of = [&](Entity holder) -> List<Goods>& {
    auto* found = std::ranges::find(drafts, holder, &Draft::holder);
    return (found != drafts.end() ? *found : drafts.push_back({holder, goods_of(world, holder)})).items;
  };
  for (const Move& move : moves) {
    if (const Refusal why = why_malformed(world, move); why != Refusal::none) return why;
    if (const Refusal why = why_unrecordable(world, move); why != Refusal::none) return why;
    if (move.from != outside && !take_from(bag_of(move.from), move.goods)) return lacking(move.goods);
  }
  for (const Move& move : moves) {
    if (move.to != outside && !add_to(bag_of(move.to), arriving(move))) return Refusal::too_many;
  }
  const Rules& rules = rules_of(world);
  for (const auto& [holder, items] : drafts) {
    const auto& before = world.get<Inventory>(holder);
    const std::int64_t used = slots_used(rules, items);
    if (used > before.slots && used > slots_used(rules, before.items)) return Refusal::no_room;
  }
  return Refusal::none;
}

/// The character to whom a move's goods go by post, if they do.
const Persona* addressee_of(const World& world, const Move& move) {
  return is_exchange(world, move) ? world.find<Persona>(keeper_of(world, move.to)) : nullptr;
}

/// Has the server write both sides of each exchange, and keeps what goes by post out of the drafts.
void record(World& world, std::span<const Move> moves, List<Draft>& drafts) {
  for (const Move& move : moves) {
    if (!is_exchange(world, move)) continue;
    if (const Persona* addressee = addressee_of(world, move)) {
      Goods sent = arriving(move);
      take_from(std::ranges::find(drafts, move.to, &Draft::holder)->items, sent);
      sent.slot = {};
      post(world, deals::mail_to(addressee->id, {sent}));
    } else {
      store(world, move.to);
    }
    store(world, move.from);
  }
}

}  // namespace
}  // namespace moving_goods

Refusal why_not_transfer(const World& world, std::span<const Move> moves) {
  List<moving_goods::Draft> drafts;
  return moving_goods::draft(world, moves, drafts);
}

Refusal transfer(World& world, std::span<const Move> moves) {
  List<moving_goods::Draft> drafts;
  if (const Refusal why = moving_goods::draft(world, moves, drafts); why != Refusal::none) return why;
  moving_goods::record(world, moves, drafts);
  for (auto& [holder, items] : drafts) world.edit<Inventory>(holder).items = std::move(items);
  for (const Move& move : moves) {
    const auto* player = move.to != outside && move.to != move.from ? world.find<Player>(move.to) : nullptr;
    if (player && !moving_goods::addressee_of(world, move))
      world.cue(Gained{*player, move.goods}, mix(player->index, move.goods.item.name.hash()));
  }
  if (!moves.empty()) world.fire(Transferred{moves});
  return Refusal::none;
}

Refusal why_not_part_with(const World& world, Entity holder, const Goods& held) {
  const Move move{holder, outside, held};
  if (const Refusal why = why_not_transfer(world, {&move, 1}); why != Refusal::none) return why;
  return rules_of(world).find<ItemRule>(held.item)->bound ? Refusal::bound : Refusal::none;
}

bool tell(World& world, Entity entity, Refusal why) {
  const auto* player = why != Refusal::none ? world.find<Player>(entity) : nullptr;
  if (player) world.cue(Refused{*player, why}, mix(player->index, static_cast<std::uint64_t>(why)));
  return why == Refusal::none;
}

std::string_view words_for(Refusal why) {
  switch (why) {
    case Refusal::none: break;
    case Refusal::no_bag: return "There is no bag for that";
    case Refusal::bad_count: return "That is no amount";
    case Refusal::unknown_item: return "That is no longer part of the game";
    case Refusal::not_held: return "That is no longer there";
    case Refusal::cannot_pay: return "Not enough money";
    case Refusal::no_room: return "There is no room";
    case Refusal::too_many: return "That would be too many";
    case Refusal::bound: return "You cannot part with that";
    case Refusal::unable: return "You cannot do that now";
    case Refusal::out_of_reach: return "Too far away";
    case Refusal::cannot_use: return "That would do nothing now";
    case Refusal::cooling_down: return "Not ready yet";
    case Refusal::cannot_wear: return "You cannot equip that";
    case Refusal::no_ammo: return "Out of ammunition";
    case Refusal::not_for_sale: return "That is not for sale";
    case Refusal::sold_out: return "Sold out";
    case Refusal::not_wanted: return "That is not wanted here";
    case Refusal::changed: return "The offer has changed";
    case Refusal::cannot_record: return "The server cannot record that just now";
  }
  return {};
}

}  // namespace orrery::rpg
