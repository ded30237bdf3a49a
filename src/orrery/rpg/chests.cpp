#include "orrery/rpg/chests.hpp"

#include "orrery/logic/detail/parts/common.hpp"
#include "orrery/rpg/detail/deals.hpp"
#include "orrery/rpg/loot.hpp"
#include "orrery/world/belonging.hpp"

namespace orrery::rpg {
namespace storing {
namespace {

bool has_other_visitor(const World& world, Entity chest, Entity visitor) {
  for (const auto [other, visit] : world.query<Entity, const Visit>()) {
    if (other != visitor && visit.host == chest) return true;
  }
  return false;
}

void make_locker(World& world, Entity chest, Entity visitor) {
  const Name vault = world.get<Chest>(chest).vault;
  if (vault.empty() || !world.has<Player>(visitor)) return;
  Entity locker = contents_of(world, chest, visitor);
  if (!locker) locker = world.spawn_in(Level{}, Locker{vault, world.get<Player>(visitor)});
  if (is_served(world) && !world.parent_of(locker)) world.set_parent(locker, visitor);
  if (is_served(world) && !world.has<Belonging>(locker)) world.add<Belonging>(locker);
  world.edit<Inventory>(locker).slots = world.get<Inventory>(chest).slots;
}

void open_lid(World& world, const VisitBegan& visit) {
  if (visit.venue != Venue::chest || !world.has<Chest>(visit.host)) return;
  make_locker(world, visit.host, visit.visitor);
  const Ref<kind::loot> table = std::exchange(world.edit<Chest>(visit.host).loot, {});
  for (const Goods& each : roll_loot(world, table, {visit.host, visit.visitor, visit.visitor})) {
    give(world, contents_of(world, visit.host, visit.visitor), each);
  }
  if (!has_other_visitor(world, visit.host, visit.visitor)) {
    parts::show_state(world, visit.host, {"opening", "open"}, true);
  }
  fire_output(world, visit.host, "on_opened", visit.visitor);
}

/// One that is empty for good stays open, so that players see where they have been.
void close_lid(World& world, const VisitEnded& visit) {
  if (visit.venue != Venue::chest || !world.has<Chest>(visit.host)) return;
  const bool is_spent = !world.get<Chest>(visit.host).stores && goods_of(world, visit.host).empty();
  if (!is_spent && !has_other_visitor(world, visit.host, visit.visitor)) {
    parts::show_state(world, visit.host, {"closing", "closed"}, false);
  }
  fire_output(world, visit.host, "on_closed", visit.visitor);
}

Refusal take_out(World& world, Entity body, const TakeFromChest& command) {
  const Entity chest = host_of(world, body, Venue::chest);
  if (!world.has<Chest>(chest)) return Refusal::out_of_reach;
  const Entity holder = contents_of(world, chest, body);
  const Goods& wanted = command.goods;
  if (wanted.count < 1) return Refusal::bad_count;
  if (count_like(goods_of(world, holder), wanted) < wanted.count) return Refusal::not_held;
  const std::int32_t fitting = room_for(world, body, {wanted.item, wanted.count, wanted.wear, wanted.charges_used});
  if (fitting == 0) return Refusal::no_room;
  const Refusal why = transfer(world, {{holder, body, wanted.times(fitting)}});
  if (world.alive(chest) && goods_of(world, holder).empty()) fire_output(world, chest, "on_emptied", body);
  return why;
}

Refusal put_in(World& world, Entity body, const PutInChest& command) {
  const Entity chest = host_of(world, body, Venue::chest);
  if (!world.has<Chest>(chest)) return Refusal::out_of_reach;
  if (!world.get<Chest>(chest).stores) return Refusal::not_wanted;
  const Refusal why = why_not_part_with(world, body, command.goods);
  return why != Refusal::none ? why : transfer(world, {{body, contents_of(world, chest, body), command.goods}});
}

}  // namespace
}  // namespace storing

Entity contents_of(const World& world, Entity chest, Entity visitor) {
  const auto* own = world.find<Chest>(chest);
  if (!own || own->vault.empty()) return chest;
  const auto* player = world.find<Player>(visitor);
  const auto is_theirs = [&](const Locker* locker) {
    return locker && player && locker->vault == own->vault && locker->owner == *player;
  };
  for (const Entity child : world.children_of(visitor)) {
    if (is_theirs(world.find<Locker>(child))) return child;
  }
  for (const auto [entity, locker] : world.query<Entity, const Locker>().in(Level{})) {
    if (is_theirs(&locker)) return entity;
  }
  return {};
}

void chests(Game& game) {
  using namespace storing;
  game.add(loot);
  game.add(visits);
  part<Chest>(game, "An Inventory that players may take from, and store things in.")
      .input("open", "The activator visits it. This runs until they have done.",
             [](const ActionCall& call) { return run_visit(call, Venue::chest); })
      .output("on_opened", "A visit has begun.")
      .output("on_closed", "A visit has ended.")
      .output("on_emptied", "The last thing has been taken.");
  game.on<VisitBegan>(open_lid);
  game.on<VisitEnded>(close_lid);
  deals::on_deal<TakeFromChest>(game, take_out);
  deals::on_deal<PutInChest>(game, put_in);
  deals::show_visitors(game, Venue::chest, "chests.show", [](World& world, Player player, Entity body, Entity chest) {
    reveal<Inventory>(world, player, contents_of(world, chest, body));
  });
}

}  // namespace orrery::rpg
