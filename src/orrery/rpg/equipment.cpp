#include "orrery/rpg/equipment.hpp"

#include <algorithm>

#include "orrery/core/sort.hpp"
#include "orrery/rpg/detail/deals.hpp"
#include "orrery/rpg/looks.hpp"
#include "orrery/rpg/weapons.hpp"

namespace orrery::rpg {
namespace wearing {

/// An event: the actor wears something that it no longer may.
struct WearsMisfit {
  Entity wearer;
};
ORRERY_DESCRIBE(WearsMisfit, wearer);

namespace {

const Name hand{"hand"}, off_hand{"off_hand"}, physical{"physical"};
constexpr std::int32_t most_alike = 10;

/// One by one, from the latest to be put on. Items that the rules have lost are left out.
List<Goods> worn_by(const Sheet& sheet) {
  List<Goods> pieces;
  for (const Goods& each : goods_of(sheet.world(), sheet.entity())) {
    if (!each.slot || !sheet.rules().find<ItemRule>(each.item)) continue;
    for (std::int32_t i = 0; i < std::min(each.count, most_alike + 1); ++i) pieces.push_back(each.times(1));
  }
  std::ranges::reverse(pieces);
  return pieces;
}

void add_piece(Sheet& sheet, const Goods& piece) {
  const auto* slot = sheet.rules().find<SlotRule>(piece.slot);
  if (const auto* rule = sheet.rules().find<ItemRule>(piece.item); rule && slot) {
    sheet.add({.trait = &rule->gives, .rank = Sheet::Rank::gear, .tag = piece.slot.name, .point = slot->point});
  }
}

void gather_worn(Sheet& sheet) {
  for (const Goods& each : goods_of(sheet.world(), sheet.entity())) {
    for (std::int32_t i = 0; each.slot && i < std::min(each.count, most_alike); ++i) add_piece(sheet, each);
  }
}

/// Whether the first is two-handed, and leaves no hand for the second.
bool crowds_out(const Sheet& sheet, const Goods& held, const Goods& other) {
  if (other.slot.name != off_hand || !sheet.rules().find<ItemRule>(held.item)->two_handed) return false;
  return sheet.rules().find<ItemRule>(other.item)->slot.name != off_hand || !sheet.can(Act::shield_with_two_hands);
}

bool fits_beside(const Sheet& sheet, const Goods& piece, const List<Goods>& others) {
  const auto clashes = [&](const Goods& other) {
    return crowds_out(sheet, piece, other) || crowds_out(sheet, other, piece);
  };
  return can_wear(sheet, piece.item.name, piece.slot) && std::ranges::none_of(others, clashes) &&
         std::ranges::count(others, piece.slot, &Goods::slot) < sheet.rules().find<SlotRule>(piece.slot)->holds;
}

/// Adds to `kept` each piece that fits beside those before it, and returns the moves that take off the rest.
List<Move> sift(const Sheet& sheet, const List<Goods>& pieces, List<Goods>& kept) {
  List<Move> moves;
  for (const Goods& piece : pieces) {
    if (fits_beside(sheet, piece, kept)) {
      kept.push_back(piece);
    } else {
      moves.push_back({sheet.entity(), sheet.entity(), piece});
    }
  }
  return moves;
}

List<Move> misfits_off(const Sheet& sheet) {
  List<Goods> pieces = worn_by(sheet), kept;
  sort_by(pieces, [](const Goods& piece) { return piece.slot.name == off_hand; });
  return sift(sheet, pieces, kept);
}

void refresh_wearers(World& world, const Transferred& done) {
  List<Entity> wearers;
  const auto note = [&](Entity side) {
    if (side != outside && world.has<Actor>(side) && !wearers.contains(side)) wearers.push_back(side);
  };
  for (const Move& move : done.moves) {
    if (move.from == move.to && move.goods.slot == move.slot) continue;
    if (move.goods.slot) note(move.from);
    if (move.slot) note(move.to);
  }
  for (const Entity wearer : wearers) refresh(world, wearer);
}

/// Wears down by 1 each worn thing for which `is_meant(const Goods&, const ItemRule&)`.
template <class IsMeant>
void wear_down(World& world, Entity wearer, IsMeant is_meant) {
  List<Move> moves;
  for (const Goods& each : goods_of(world, wearer)) {
    const auto* rule = each.slot ? rules_of(world).find<ItemRule>(each.item) : nullptr;
    if (!rule || rule->durability == 0 || !is_meant(each, *rule)) continue;
    moves.push_back({wearer, each.wear < rule->durability - 1 ? wearer : outside, each, each.slot, 1});
  }
  if (moves.empty() || transfer(world, moves) != Refusal::none) return;
  for (const Move& move : moves) {
    if (move.to != outside) continue;
    world.cue(ItemBroke{wearer, move.goods.item}, move.goods.item.name.hash());
    world.fire(ItemBroke{wearer, move.goods.item});
  }
}

bool is_swung(const Goods& worn, const ItemRule& rule, const Swing& swing) {
  return worn.slot.name == swing.slot && rule.gives.weapon == swing.weapon;
}

void use_ammo(World& world, Attacking& attacking) {
  for (const Goods& each : goods_of(world, attacking.attacker)) {
    const auto* rule = each.slot ? rules_of(world).find<ItemRule>(each.item) : nullptr;
    if (attacking.is_refused || !rule || !rule->ammo || !is_swung(each, *rule, attacking.swing)) continue;
    attacking.is_refused = take(world, attacking.attacker, rule->ammo.name) != Refusal::none;
    if (attacking.is_refused) tell(world, attacking.attacker, Refusal::no_ammo);
    return;
  }
}

void add_wear(Game& game) {
  constexpr int after_other_refusals = 100;
  game.on<Attacking>(use_ammo, after_other_refusals);
  game.on<Struck>([](World& world, const Struck& struck) {
    wear_down(world, struck.attacker,
              [&](const Goods& worn, const ItemRule& rule) { return is_swung(worn, rule, struck.swing); });
  });
  game.on<Hurt>([](World& world, const Hurt& hurt) {
    if (hurt.type && hurt.type.name != physical) return;
    wear_down(world, hurt.target, [](const Goods&, const ItemRule& rule) { return !rule.gives.weapon; });
  });
}

std::optional<Goods> worn_one(const World& world, Entity wearer, Name item) {
  for (const Goods& each : goods_of(world, wearer)) {
    if (each.slot && each.item.name == item) return each.times(1);
  }
  return std::nullopt;
}

void add_vocabulary(Game& game) {
  using deals::OneItem;
  add_entity_action(game, "equip", "It puts on an item that it holds.", [](const ActionCall& call, const OneItem& one) {
    return tell(call.world, call.self, equip(call.world, call.self, {one.item}));
  });
  add_entity_action(game, "unequip", "It takes off an item.", [](const ActionCall& call, const OneItem& one) {
    return unequip(call.world, call.self, {one.item}) == Refusal::none;
  });
  for (const char* action : {"equip", "unequip"}) require_argument(game, action, "item");
  add_function(game, "is_wearing", "Whether an entity has an item on.",
               [](const World& world, Entity wearer, Name item) { return worn_one(world, wearer, item).has_value(); });
  check_argument<kind::item>(game, "is_wearing", 1);
}

}  // namespace
}  // namespace wearing

bool can_wear(const Sheet& sheet, Name item, Ref<kind::slot> slot) {
  const auto* rule = sheet.rules().find<ItemRule>(item);
  if (!rule || !rule->slot || !sheet.rules().find<SlotRule>(slot ? slot : rule->slot)) return false;
  const bool is_second_weapon = slot.name == wearing::off_hand && rule->slot.name == wearing::hand && !rule->two_handed;
  if (slot && slot != rule->slot && !(is_second_weapon && sheet.can(Act::dual_wield))) return false;
  return passes(sheet.world(), rule->wear_if, Occasion::of(sheet.entity()));
}

Refusal equip(World& world, Entity wearer, const Goods& wanted, Ref<kind::slot> slot) {
  const std::optional<Goods> held = find_like(goods_of(world, wearer), wanted);
  if (!held) return Refusal::not_held;
  const Sheet sheet{world, wearer};
  if (!can_wear(sheet, held->item.name, slot)) return Refusal::cannot_wear;
  List<Goods> kept{*held}, others = wearing::worn_by(sheet);
  kept[0].slot = slot = slot ? slot : sheet.rules().find<ItemRule>(held->item)->slot;
  if (held->slot == slot) return Refusal::none;
  if (const auto* own = std::ranges::find(others, *held); own != others.end()) {
    others.erase(static_cast<std::size_t>(own - others.begin()));
  }
  List<Move> moves = wearing::sift(sheet, others, kept);
  moves.push_back({wearer, wearer, *held, slot});
  return transfer(world, moves);
}

Refusal unequip(World& world, Entity wearer, const Goods& wanted) {
  std::optional<Goods> held = find_like(goods_of(world, wearer), wanted);
  if (held && !held->slot) held = wearing::worn_one(world, wearer, wanted.item.name);
  return held ? transfer(world, {{wearer, wearer, *held}}) : Refusal::not_held;
}

Sheet sheet_wearing(const World& world, Entity wearer, Name item) {
  Sheet sheet{world, wearer};
  const auto* rule = sheet.rules().find<ItemRule>(item);
  if (!rule || !rule->slot) return sheet;
  const List<Goods> worn = wearing::worn_by(sheet);
  List<Goods> kept{{.item = {item}, .slot = rule->slot}};
  wearing::sift(sheet, worn, kept);
  for (const Goods& piece : worn) sheet.remove(piece.slot.name);
  std::ranges::reverse(kept);
  for (const Goods& piece : kept) wearing::add_piece(sheet, piece);
  return sheet;
}

void equipment(Game& game) {
  using namespace wearing;
  game.add(items);
  game.add(looks);
  add_rule_kind<SlotRule>(game, "slot");
  for (const char* slot : {"hand", "off_hand", "head", "body", "feet", "neck", "ring"}) {
    define(game, slot, SlotRule{.point = slot});
  }
  add_trait_source(game, Sheet::Rank::gear, gather_worn);

  game.on<Transferred>(refresh_wearers, -1);
  game.on<Refreshed>([](World& world, const Refreshed& refreshed) {
    if (!misfits_off(refreshed.sheet).empty()) world.queue(WearsMisfit{refreshed.sheet.entity()});
  });
  game.on<WearsMisfit>([](World& world, const WearsMisfit& misfit) {
    if (world.alive(misfit.wearer)) transfer(world, misfits_off(Sheet{world, misfit.wearer}));
  });
  deals::on_deal<Equip>(
      game, [](World& world, Entity body, const Equip& put) { return equip(world, body, put.goods, put.slot); });
  deals::on_deal<Unequip>(
      game, [](World& world, Entity body, const Unequip& off) { return unequip(world, body, off.goods); });
  add_wear(game);
  add_vocabulary(game);
}

}  // namespace orrery::rpg
