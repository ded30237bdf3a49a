// Goods on the ground.

#include <algorithm>

#include "orrery/core/sort.hpp"
#include "orrery/logic/wiring.hpp"
#include "orrery/rpg/detail/deals.hpp"
#include "orrery/rpg/detail/ground_chart.hpp"
#include "orrery/scene/sprite.hpp"
#include "orrery/scene/tile_map.hpp"
#include "orrery/world/inputs.hpp"

namespace orrery::rpg {
namespace deals {
namespace {

void show_item(World& world, Entity pile, Name item) {
  if (world.has<Sprite>(pile) || world.has<TileSprite>(pile)) return;
  const Rules& rules = rules_of(world);
  if (const auto* rule = rules.find<ItemRule>(item); rule && !rule->icon.sheet.name.empty()) {
    world.add(pile, Sprite{rule->icon.sheet.name, rule->icon.frame});
  } else {
    world.add(pile, Label{item_title(rules, item), 6, {}, {}, Align::center, Align::center});
  }
}

void make_ready(World& world, Entity pile) {
  if (world.get<Pickup>(pile).is_ready) return;
  auto& pickup = world.edit<Pickup>(pile);
  pickup.is_ready = true;
  world.edit<Inventory>(pile).slots = endless_slots;
  if (pickup.item) transfer(world, {{outside, pile, {pickup.item, pickup.count}}});
  if (const List<Goods>& held = goods_of(world, pile); !held.empty()) show_item(world, pile, held[0].item.name);
}

/// Whether there was room for all of it.
bool pick_up(World& world, Entity pile, Entity taker) {
  make_ready(world, pile);
  if (goods_of(world, pile).empty()) return false;
  Refusal why = Refusal::no_room;
  for (const Goods& each : List<Goods>{goods_of(world, pile)}) {
    if (transfer(world, {{pile, taker, each.times(room_for(world, taker, each))}}) == Refusal::cannot_record)
      why = Refusal::cannot_record;
  }
  if (!goods_of(world, pile).empty()) return tell(world, taker, why);
  if (world.alive(pile)) fire_output(world, pile, "on_taken", taker);
  return true;
}

/// An empty pile lasts until the next tick, so that the signals of its `on_taken` find it.
void tend_piles(World& world, Query<Entity, const Pickup, const Inventory> piles) {
  for (const auto [pile, pickup, inventory] : piles) {
    if (!pickup.is_ready) {
      make_ready(world, pile);
    } else if (inventory.items.empty()) {
      world.destroy(pile);
    }
  }
}

struct Gatherer {
  std::uint32_t level = 0, turn = 0;
  Vec2 feet;
  Entity body;
};

/// Each with a pile that may be within reach, or that they have passed by; in the order of the players.
List<std::pair<Gatherer, Entity>> meetings(const World& world, const Inputs& inputs) {
  List<Gatherer> all;
  for (const Player player : inputs.players()) {
    const Entity body = body_of(world, player);
    if (!is_able(world, body) || !world.has<Transform>(body)) continue;
    all.push_back({world.level_of(body).index, player.index, world.get<Transform>(body).position, body});
  }
  const auto place_of = [](const Gatherer& each) { return std::pair{each.level, each.feet.x}; };
  sort_by(all, place_of);

  List<std::pair<Gatherer, Entity>> found;
  for (const auto [pile, pickup, at] : world.query<Entity, const Pickup, const Transform>()) {
    const std::uint32_t level = world.level_of(pile).index;
    const float reach = pickup.reach + 1;
    const auto* each = std::ranges::lower_bound(all, std::pair{level, at.position.x - reach}, {}, place_of);
    for (; each != all.end() && place_of(*each) <= std::pair{level, at.position.x + reach}; ++each) {
      if (math::abs(each->feet.y - at.position.y) <= reach && !pickup.passed_by.contains(each->body))
        found.push_back({*each, pile});
    }
    for (const Entity body : pickup.passed_by) {
      const auto* passer = world.alive(body) ? std::ranges::find(all, body, &Gatherer::body) : all.end();
      if (passer != all.end() && passer->level == level) found.push_back({*passer, pile});
    }
  }
  sort_by(found, [](const auto& meeting) { return meeting.first.turn; });
  return found;
}

void gather(World& world, Query<const Pickup> piles, const Inputs& inputs) {
  if (piles.empty()) return;
  for (const auto& [gatherer, pile] : meetings(world, inputs)) {
    const auto* pickup = world.find<Pickup>(pile);
    const Entity body = gatherer.body;
    if (!pickup || !world.alive(body)) continue;
    const bool is_near =
        length_squared(world.get<Transform>(pile).position - gatherer.feet) <= pickup->reach * pickup->reach;
    if (pickup->passed_by.contains(body)) {
      if (!is_near) world.edit<Pickup>(pile).passed_by.erase_if([body](Entity other) { return other == body; });
    } else if (is_near && pickup->automatic && !pick_up(world, pile, body) && world.has<Pickup>(pile)) {
      world.edit<Pickup>(pile).passed_by.push_back(body);
    }
  }
}

/// What a player drops again and again on one spot makes one pile.
Entity own_pile(const World& world, Entity dropper, Vec2 position, const Goods& more) {
  if (!world.has<Player>(dropper)) return {};
  for (const auto [pile, pickup, at, inventory] :
       world.query<Entity, const Pickup, const Transform, const Inventory>().in(world.level_of(dropper))) {
    if (!pickup.item && pickup.passed_by.contains(dropper) && length_squared(at.position - position) < 16 &&
        count_of(inventory.items, more.item.name) > 0 && room_for(world, pile, more) == more.count) {
      return pile;
    }
  }
  return {};
}

Refusal why_not_leave(const World& world, Entity from, const Goods& held) {
  const Move trial{from, from, held, held.slot};
  return why_not_transfer(world, {&trial, 1});
}

}  // namespace

void add_pickups(Game& game) {
  part<Pickup>(game, "Items on the ground, which a player takes by coming near.")
      .input("pick_up", "The activator takes as much as fits.",
             [](const ActionCall& call) {
               return call.world.has<Inventory>(call.activator) && pick_up(call.world, call.self, call.activator);
             })
      .output("on_taken", "The last of it has been taken, by the activator.");
  game.system(Phase::react, tend_piles).named("items.tend_piles");
  game.system(Phase::react, gather).named("items.pick_up");
}

}  // namespace deals

Refusal drop(World& world, Entity from, const Goods& held, Entity near, Vec2 offset) {
  if (const Refusal why = deals::why_not_leave(world, from, held); why != Refusal::none) return why;
  if (!world.has<Transform>(near)) return Refusal::no_room;
  const Vec2 position = GroundChart{world, world.level_of(near)}.footing_near(
      world.get<Transform>(near).position + offset, {.radius = 1, .owner = near});
  Entity pile = deals::own_pile(world, near, position, {held.item, held.count, held.wear, held.charges_used});
  if (!pile) {
    pile = world.spawn_in(world.level_of(near), Pickup{.is_ready = true}, Inventory{.slots = endless_slots},
                          Transform{position});
    if (deals::is_able(world, near)) world.edit<Pickup>(pile).passed_by = {near};
    deals::show_item(world, pile, held.item.name);
  }
  return transfer(world, {{from, pile, held}});
}

Refusal give(World& world, Entity to, const Goods& given, Entity from) {
  if (const auto* player = world.find<Player>(to)) deals::deliver_kept(world, *player);
  return deals::hand_over(world, from, to, given);
}

Refusal deals::hand_over(World& world, Entity from, Entity to, const Goods& given) {
  if (const Refusal why = why_not_leave(world, from, given); why != Refusal::none) return why;
  const std::int32_t fitting = room_for(world, to, given);
  if (fitting < given.count) {
    if (const Refusal why = drop(world, from, given.times(given.count - fitting), to); why != Refusal::none) return why;
    tell(world, to, Refusal::no_room);
  }
  return fitting > 0 ? transfer(world, {{from, to, given.times(fitting), given.slot}}) : Refusal::none;
}

}  // namespace orrery::rpg
