// Players pick up loot, wear it out, sell it and pass it on, while a quest counts.

#include "../scene.hpp"
#include "orrery/logic/actor.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/rpg/combat.hpp"
#include "orrery/rpg/death.hpp"
#include "orrery/rpg/equipment.hpp"
#include "orrery/rpg/loot.hpp"
#include "orrery/rpg/quests.hpp"
#include "orrery/rpg/shops.hpp"
#include "orrery/world/inputs.hpp"

namespace orrery::scenes::markets {

using rpg::goods;

void define_wares(Game& game) {
  using namespace rpg;
  define(game, "vermin", RaceRule{});
  define(game, "tonic", ItemRule{.price = 7, .stack = 4, .on_use = {{"heal(dice(3))"}}, .cooldown_seconds = 0.3F});
  define(game, "cap",
         ItemRule{.price = 23, .slot = {"head"}, .durability = 7, .gives = {.add = {{{"max_health"}, {"1.5"}}}}});
  define(game, "finery", LootRule{.one_of = {{.item = {"cap"}, .weight = 0.3F}, {.item = {"tonic"}, .most = 3}}});
  define(game, "vermin",
         LootRule{.always = {{.item = {coins}, .most = 9, .chance = 0.7F}, {.most = 2, .loot = {"finery"}}}});
  define(game, "stall", ShopRule{.wares = {{{"tonic"}}, {.item = {"cap"}, .stock = 3}}, .buy_back = 0.7F});
  define(game, "cull",
         QuestRule{.steps = {{.name = "hunt", .kill = {{"vermin", 5}}},
                             {.name = "brew", .have = {goods("tonic", 6)}, .takes = true}},
                   .reward = {goods(coins, 40)}});
}

/// Bots cannot name items, so chance stands in for their commands.
void deal(World& world, Entity body, Entity other, Entity stall) {
  using namespace rpg;
  if (goods_of(world, body).empty()) return;
  const Goods some = world.random().pick(goods_of(world, body)).times(1);
  switch (world.random().below(8)) {
    case 0: use_item(world, body, some); break;
    case 1: equip(world, body, some); break;
    case 2: sell(world, body, stall, some); break;
    case 3: buy(world, body, stall, some.item.name); break;
    case 4: drop(world, body, some, body); break;
    case 5: transfer(world, {{body, other, some}}); break;
    case 6: hurt(world, body, 0.3F); break;
    default: {
      const Transform at = world.get<Transform>(other);
      kill(world, world.spawn(Actor{{"vermin"}}, Loot{{"vermin"}}, at), body);
    }
  }
}

void rules(Game& game) {
  using namespace rpg;
  for (const Game::Feature feature : {combat, equipment, loot, shops, quests}) game.add(feature);
  define_wares(game);
  game.on_start([](World& world) {
    world.spawn(Shop{{"stall"}});
    start_quest(world, "cull", {});
  });
  game.on_join([](World& world, Player player) {
    world.spawn(player, Actor{}, parts::Walker{}, Inventory{{goods(coins, 30), goods("cap")}, 5});
  });
  game.system(Phase::control, [](World& world, Query<Entity, const Shop> stalls, const Inputs& inputs) {
    for (const auto [stall, shop] : stalls) {
      for (const Player player : inputs.players()) {
        deal(world, body_of(world, player), body_of(world, {1 - player.index}), stall);
      }
    }
  });
  game.on<LogicError>([](World&, const LogicError& event) { fail(to_string(event.error)); });
}

const Added added{{.name = "markets", .rules = rules}};

}  // namespace orrery::scenes::markets
