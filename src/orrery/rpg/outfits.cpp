#include "orrery/rpg/outfits.hpp"

#include <algorithm>

#include "orrery/rpg/detail/deals.hpp"
#include "orrery/rpg/equipment.hpp"

namespace orrery::rpg {
namespace outfitting {

/// The seats that have had their outfit in this game, so that coming back brings no second one.
struct Outfitted {
  List<Player> players;
};
ORRERY_DESCRIBE(Outfitted, players);

struct Earning {
  std::int32_t amount = 1;
};
ORRERY_DESCRIBE(Earning, (amount, range(0, most_count)));

namespace {

/// It waits in a parcel, since the player's body may be made after this.
void bring(World& world, Player player, const Outfit& outfit) {
  // A server trusts no player's own files.
  if (is_served(world) || outfit.items.empty() || world.get<Outfitted>().players.contains(player)) return;
  for (const Goods& each : admitted(rules_of(world), outfit)) {
    transfer(world, {{outside, parcel_for(world, player), each, each.slot}});
  }
  world.edit<Outfitted>().players.push_back(player);
}

bool earn(const ActionCall& call, const Earning& earning) {
  const auto* player = call.world.find<Player>(call.self);
  if (player) call.world.cue_when_confirmed(Earned{*player, earning.amount}, player->index);
  return player != nullptr;
}

}  // namespace
}  // namespace outfitting

List<Goods> admitted(const Rules& rules, const Outfit& outfit) {
  std::unordered_map<Name, std::int32_t> allowed;
  for (const Name name : rules.names<ShopRule>()) {
    const ShopRule& shop = *rules.find<ShopRule>(name);
    for (const Ware& ware : shop.wares) {
      if (shop.between_games) allowed[ware.item.name] = std::max(allowed[ware.item.name], most_owned(rules, ware));
    }
  }
  List<Goods> brought;
  for (const Goods& each : outfit.items) {
    const auto left = allowed.find(each.item.name);
    const std::int32_t count = left != allowed.end() ? std::clamp(each.count, 0, left->second) : 0;
    if (count == 0) continue;
    left->second -= count;
    // Whether its wearer may have it on is asked once it has arrived.
    const Ref<kind::slot> own = rules.find<ItemRule>(each.item)->slot;
    const bool is_worn = own && (each.slot == own || (own.name == "hand" && each.slot.name == "off_hand"));
    add_to(brought, {.item = each.item, .count = count, .slot = is_worn ? each.slot : Ref<kind::slot>{}});
  }
  return brought;
}

void outfits(Game& game) {
  game.add(shops);
  game.add(equipment);
  game.on_join(outfitting::bring);
  add_entity_action(game, "earn", "Adds coins to the player's profile, for the shop between games.", outfitting::earn);
}

}  // namespace orrery::rpg
