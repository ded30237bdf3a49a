#include "market_game.hpp"

#include "orrery/logic/actor.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/rpg/bazaar.hpp"
#include "orrery/rpg/chests.hpp"
#include "orrery/rpg/quests.hpp"
#include "orrery/rpg/rpg.hpp"
#include "orrery/rpg/stats.hpp"
#include "orrery/scene/lifetime.hpp"
#include "orrery/scene/scene.hpp"
#include "orrery/scene/tile_map.hpp"
#include "orrery/world/persistence.hpp"

namespace orrery::test {
namespace {

using namespace rpg;

void furnish(World& world) {
  for (const Level level : {main_level, world.add_level("wilds")}) {
    world.spawn_in(level, Bazaar{.most_listings = 100}, Transform{});
    world.spawn_in(level, Chest{}, MapObject{.id = 1});
    world.spawn_in(level, Chest{.vault = "bank"}, Transform{});
  }
}

void endow(World& world, const CharacterArrived& arrived) {
  const Dowry dowry = arrived.choices.as<Dowry>() ? *arrived.choices.as<Dowry>() : Dowry{};
  for (std::int32_t i = 0; arrived.is_new && i < dowry.gems; ++i) give(world, arrived.body, gem(dowry.first_gem + i));
}

void call_at(World& world, Player player, const CallAt& call) {
  const Entity body = body_of(world, player);
  Entity host;
  for (const auto [entity, bazaar, chest] :
       world.query<Entity, const Bazaar*, const Chest*>().in(world.level_of(body))) {
    if (call.is_bazaar ? bazaar != nullptr : chest && chest->vault == call.vault) host = entity;
  }
  begin_visit(world, body, host, call.is_bazaar ? Venue::bazaar : Venue::chest);
}

}  // namespace

Game market_game(std::uint32_t tick_rate) {
  Game game{"market"};
  game.settings.tick_rate = tick_rate;
  game.add(scene);
  game.add(rpg::all);
  define(game, "gem", ItemRule{.stack = 1});
  define(game, "pebble", ItemRule{.stack = 1000});
  define(game, "errand",
         QuestRule{.steps = {{.name = "find", .have = {goods("gem", 3)}}}, .reward = {goods(coins, 7)}});
  game.on_start(furnish);
  game.on_join([](World& world, Player player) {
    world.spawn(player, Actor{}, parts::Walker{},
                Inventory{{goods(coins, starting_coins), goods("pebble", starting_pebbles)}, 100});
  });
  game.on_leave(destroy_owned);
  game.on<CharacterArrived>(endow);
  game.on_command<Travel>([](World& world, Player player, const Travel& travel) {
    world.move_to(body_of(world, player), world.find_level(travel.level));
  });
  game.on_command<CallAt>(call_at);
  game.on_command<Misstep>([](World&, Player, const Misstep&) { fail("a misstep"); });
  return game;
}

}  // namespace orrery::test
