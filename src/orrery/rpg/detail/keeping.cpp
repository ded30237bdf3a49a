// The goods of players who are away.

#include "orrery/rpg/detail/deals.hpp"
#include "orrery/world/inputs.hpp"

namespace orrery::rpg {
namespace deals {
namespace {

void deliver(World& world, Entity parcel, Entity body) {
  if (!world.has<Kept>(parcel)) return;  // A listener has led here again.
  if (const Entity former = world.get<Kept>(parcel).body; former && former != body) {
    world.edit<Kept>(parcel).body = body;
    auto& own = world.edit<Inventory>(body);
    own.slots = math::max(own.slots, world.get<Inventory>(parcel).slots);
    for (const Goods& each : List<Goods>{own.items}) transfer(world, {{body, outside, each}});
  }
  for (const Goods& each : List<Goods>{goods_of(world, parcel)}) hand_over(world, parcel, body, each);
  if (goods_of(world, parcel).empty()) world.destroy(parcel);
}

void deliver_all(World& world, Query<const Kept> parcels, const Inputs& inputs) {
  if (parcels.empty()) return;
  for (const Player player : inputs.players()) deliver_kept(world, player);
}

void deliver_to(World& world, Player player, Entity body) {
  if (!world.has<Inventory>(body)) return;
  // The bag comes first, since it replaces what the body has.
  List<Entity> parcels;
  for (const auto [parcel, kept] : world.query<Entity, const Kept>()) {
    if (kept.owner == player) parcels.insert(kept.body ? 0 : parcels.size(), parcel);
  }
  for (const Entity parcel : parcels) deliver(world, parcel, body);
}

Entity first_who_stays(World& world) {
  for (const Player other : Inputs{world}.players()) {
    deliver_kept(world, other);
    if (const Entity body = body_of(world, other); world.has<Inventory>(body)) return body;
  }
  return {};
}

void keep_goods(World& world, Player player) {
  if (is_served(world)) return;  // They have been saved with the character.
  const Entity body = body_of(world, player), heir = first_who_stays(world);
  if (!world.has<Inventory>(body)) return;
  deliver_to(world, player, body);
  const Entity bag = world.spawn_in(Level{}, Kept{player, body}, Inventory{.slots = endless_slots});
  for (const Goods& each : List<Goods>{goods_of(world, body)}) {
    const auto* rule = rules_of(world).find<ItemRule>(each.item);
    const bool passes_on = rule && rule->bound && !each.slot && room_for(world, heir, each) == each.count;
    transfer(world, {{body, passes_on ? heir : bag, each, each.slot}});
  }
  world.edit<Inventory>(bag).slots = world.get<Inventory>(body).slots;
}

}  // namespace

void deliver_kept(World& world, Player player) {
  if (world.query<const Kept>().empty() || !Inputs{world}.of(player).present()) return;
  deliver_to(world, player, body_of(world, player));
}

void add_keeping(Game& game) {
  game.on_leave(keep_goods);
  game.system(Phase::control, deliver_all).named("items.deliver_kept").early();
}

}  // namespace deals

Entity parcel_for(World& world, Player player) {
  for (const auto [parcel, kept] : world.query<Entity, const Kept>()) {
    if (kept.owner == player && !kept.body) return parcel;
  }
  return world.spawn_in(Level{}, Kept{player}, Inventory{.slots = endless_slots});
}

}  // namespace orrery::rpg
