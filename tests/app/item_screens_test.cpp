#include <gmock/gmock.h>

#include <chrono>

#include "harness.hpp"
#include "orrery/app/rpg_screens.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/rpg/abilities.hpp"
#include "orrery/rpg/bazaar.hpp"
#include "orrery/rpg/chests.hpp"
#include "orrery/rpg/equipment.hpp"
#include "orrery/rpg/outfits.hpp"
#include "orrery/rpg/quests.hpp"
#include "orrery/rpg/rpg.hpp"
#include "orrery/rpg/trade.hpp"
#include "orrery/rpg/weapons.hpp"
#include "orrery/scene/scene.hpp"
#include "orrery/world/inputs.hpp"
#include "platform/virtual_pad.hpp"
#include "pointing.hpp"

namespace orrery::test {
namespace {

using namespace rpg;

/// Each player has 50 coins and 3 apples, and their `action` visits the host, if there is one.
Game shoppers(std::optional<Venue> venue = {}) {
  Game game{"skaters"};
  game.add(scene);
  game.add(rpg::all);
  define(game, "apple", ItemRule{.category = "Food", .price = 4, .on_use = {{"earn(30)"}}});
  define(game, "sword", ItemRule{.category = "Arms", .price = 30, .slot = {"hand"}});
  define(game, "smith", ShopRule{.wares = {{{"apple"}}, {{"sword"}}}});
  define(game, "armoury", ShopRule{.wares = {{{"sword"}}}, .between_games = true});
  define(game, "errand", QuestRule{.steps = {{.name = "fetch", .have = {goods("sword", 2)}}}});
  game.on_start([](World& world) {
    world.spawn(Chest{}, Shop{{"smith"}}, Bazaar{}, Inventory{{goods("sword"), goods(coins, 9)}}, Transform{});
    start_quest(world, "errand", {});
  });
  game.on_join([](World& world, Player player) {
    world.spawn(player, Actor{}, Inventory{{goods(coins, 50), goods("apple", 3)}});
  });
  game.system(Phase::control, [venue](World& world, Query<Entity, const Chest> hosts, const Inputs& inputs) {
    for (const Player player : inputs.players()) {
      if (!venue || !inputs.of(player).pressed("action")) continue;
      for (const auto [host, chest] : hosts) begin_visit(world, body_of(world, player), host, *venue);
    }
  });
  return game;
}

struct ItemScreens : Harness {
  ItemScreens() {
    rpg_screens(menus, view);
    rpg_outfitter(menus, data);
    view.camera.size = pointing::screen;
  }

  void play(Game game, std::vector<Step> steps, const Arguments& arguments = {}) {
    steps.insert(steps.begin(), {once([this] { pad.emplace(); }), frames(3)});
    steps.push_back(once([this] { pad.reset(); }));
    const Outcome outcome = act(std::move(game), steps, arguments, view);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
  }

  Step push(SDL_GameControllerButton button) {
    return [this, button, frame = 0](const World& /*world*/) mutable {
      if (frame == 0) pad->tap(button);
      return ++frame > 4;
    };
  }
  Step pick(const std::string& control, SDL_GameControllerButton way = SDL_CONTROLLER_BUTTON_DPAD_DOWN) {
    return steer_to(control, [this, way] { pad->tap(way); }, [this] { pad->tap(SDL_CONTROLLER_BUTTON_A); });
  }
  Step click(const std::string& control) {
    return [this, control, frame = 0](const World& /*world*/) mutable {
      const std::optional<Box> place = menus.place_of(control);
      if (++frame < 12 || !place) return false;
      pointing::mouse(pointing::Act::down, place->center());
      pointing::mouse(pointing::Act::up, place->center());
      return true;
    };
  }
  /// Clicks until what it sends has been done, since a press that comes too soon after a change does not count.
  Step click_until(const std::string& control, const Step& is_done) {
    return [is_done, again = click(control)](const World& world) mutable {
      return is_done(world) || (again(world), false);
    };
  }

  static Step until_holds(const Goods& wanted, std::uint32_t index = 0) {
    return [=](const World& world) {
      return count_like(goods_of(world, body_of(world, {index})), wanted) == wanted.count;
    };
  }
  static Step until_visit_ends() {
    return [](const World& world) { return world.query<const Visit>().empty(); };
  }

  View view;
  std::optional<VirtualPad> pad;
  const Goods worn_sword{.item = {"sword"}, .slot = {"hand"}};
  const Step a = push(SDL_CONTROLLER_BUTTON_A), b = push(SDL_CONTROLLER_BUTTON_B),
             bag = push(SDL_CONTROLLER_BUTTON_BACK), next_tab = push(SDL_CONTROLLER_BUTTON_RIGHTSHOULDER),
             up = push(SDL_CONTROLLER_BUTTON_DPAD_UP);
  static constexpr SDL_GameControllerButton right = SDL_CONTROLLER_BUTTON_DPAD_RIGHT;
};

TEST_F(ItemScreens, APadTakesFromAChestEquipsDropsAndReadsTheJournal) {
  play(shoppers(Venue::chest),
       {until_tick(2), a, until_screen("visit"), pick("Coins"), until_holds(goods(coins, 59)), pick("Sword"),
        until_holds(goods("sword")), pick("Empty"), until_visit_ends(), until_screen(""),
        // The bag.
        bag, until_screen("bag"), pick("Sword", right), pick("Equip"), until_holds(worn_sword), pick("Apple", right),
        pick("Drop"), until_holds(goods("apple", 2)), next_tab, pick("Errand"), bag, until_screen("")});
}

TEST_F(ItemScreens, TheKeyThatAPlayerHasChosenForTheBagClosesIt) {
  play(shoppers(),
       {until_tick(2), bag, until_screen("bag"), once([this] { menus.shown.controls.button("bag", {.keys = {"k"}}); }),
        press(SDL_SCANCODE_K), until_screen("")});
}

TEST_F(ItemScreens, APadArrangesTheBarChoosesAStyleAndCasts) {
  Game game = shoppers();
  define(game, "zap", AbilityRule{});
  define(game, "hop", AbilityRule{.aim = Targeting::point, .range = 30, .on_cast = {{"blink(aim)"}}});
  define(game, "thrust", StyleRule{});
  define(game, "rapier", WeaponRule{.styles = {{"melee"}, {"thrust"}}});
  define(game, "duellist", RaceRule{.gives = {.spells = {{{"zap"}}, {{"hop"}}}, .weapon = {"rapier"}}});
  game.on_join([](World& world, Player player) { world.edit<Actor>(body_of(world, player)).race = {"duellist"}; });
  const auto until = [](bool (*holds)(const World&, Entity)) -> Step {
    return [holds](const World& world) { return holds(world, body_of(world, {0})); };
  };
  play(
      std::move(game),
      {until_tick(2), bag, until_screen("bag"), next_tab, next_tab, pick("Zap"),
       until([](const World& world, Entity body) { return world.get<Caster>(body).bar[1].name == "zap"; }), pick("Hop"),
       until([](const World& world, Entity body) { return world.get<Caster>(body).bar[1].name == "hop"; }), push(right),
       pick("Thrust"),
       until([](const World& world, Entity body) { return world.get<Fighter>(body).style.name == "thrust"; }), bag,
       until_screen(""), push(SDL_CONTROLLER_BUTTON_RIGHTSHOULDER),
       until([](const World& world, Entity body) { return world.get<Transform>(body).position.x > 29; })});
}

TEST_F(ItemScreens, APadBuysEquipsAndSells) {
  play(shoppers(Venue::shop), {until_tick(2),
                               a,
                               until_screen("visit"),
                               pick("Apple"),
                               frames(5),
                               up,
                               pick("+10", right),
                               pick("Buy"),
                               until_holds(goods("apple", 14)),
                               next_tab,
                               pick("Sword"),
                               pick("Buy"),
                               frames(10),
                               until_holds(goods(coins, 6)),
                               next_tab,
                               pick("Apple"),
                               frames(5),
                               up,
                               pick("+10", right),
                               pick("+10", right),
                               pick("Sell"),
                               until_holds(goods(coins, 34)),
                               next_tab,
                               next_tab,
                               pick("Sword"),
                               pick("Buy"),
                               until_holds(goods("sword")),
                               pick("Sword"),
                               pick("Equip"),
                               until_holds(worn_sword),
                               b,
                               until_visit_ends(),
                               until_screen("")});
}

TEST_F(ItemScreens, AMouseListsAndTakesBack) {
  const Seller first{Player{0}};
  const TakeListing listed{first, goods("apple"), 104};
  play(shoppers(Venue::bazaar),
       {until_tick(2), press(SDL_SCANCODE_SPACE), until_screen("visit"), click("Apple"), click("+100"), click("List"),
        until_holds(goods("apple", 2)),
        [&](const World& world) { return listings_in(world, {}) == List<TakeListing>{listed}; }, click("Apple"),
        click("Take back"), until_holds(goods("apple", 3)), click("Close"), until_visit_ends()});
}

TEST_F(ItemScreens, TwoAtOneMachineTrade) {
  const Step first_accepted = [](const World& world) { return world.get<Offer>(body_of(world, {0})).is_accepted; };
  play(shoppers(),
       {until_tick(2),
        press(SDL_SCANCODE_TAB),
        until_screen("bag"),
        click("Trade with Player 2"),
        until_screen(""),
        press(SDL_SCANCODE_KP_7),
        until_screen("bag"),
        click("Trade with Player 1"),
        until_screen("visit"),
        click("Apple"),
        click("Offer"),
        click("Player 2's turn"),
        click("Coins"),
        click("+10"),
        click("Offer"),
        click("Player 1's turn"),
        frames(5),
        click_until("Accept", first_accepted),
        click_until("Accept", until_holds(goods("apple", 4), 1)),
        until_holds(goods(coins, 61)),
        until_screen("")},
       {"--players", "2"});
}

TEST_F(ItemScreens, CoinsThatAreEarnedBuyAnOutfitForTheNextGame) {
  menus.shows_title = true;
  play(shoppers(), {pick("Play"), until_tick(3), bag, pick("Apple"), pick("Use"), until_holds(goods("apple", 2))});
  play(shoppers(),
       {pick("Armoury"), until_screen("outfitter"), pick("Sword"), pick("Buy"), pick("Sword"), pick("Equip"), frames(5),
        b, pick("Play"), until_tick(3), until_holds(worn_sword), until_holds(goods(coins, 50))});
  EXPECT_EQ(data.profile.get<Outfit>().items, List<Goods>{worn_sword});
}

TEST_F(ItemScreens, AGuestShopsOnline) {
  const MatchOptions patient{.timeout_seconds = 120, .folder = ""};
  const Game hosts_game = shoppers(Venue::shop);
  Hosting hosting = *open_hosting({.listen = "127.0.0.1:0", .key = "sesame"});
  OnlineMatch host = OnlineMatch::host(hosts_game.start(), std::move(hosting.transport), patient);
  view.overlay([&, last = std::chrono::steady_clock::now()](Canvas& /*canvas*/, const World& /*world*/) mutable {
    const auto now = std::chrono::steady_clock::now();
    host.update(std::chrono::duration<float>(now - std::exchange(last, now)).count());
  });
  play(shoppers(Venue::shop),
       {once([&] { online.join({.network = {hosting.address, "sesame"}, .match = patient}); }),
        until([&] { return online.status() == MatchStatus::playing; }), until_holds(goods(coins, 50), 1), frames(10), a,
        until_screen("visit"), pick("Apple"), pick("Buy"),
        [&](const World&) { return until_holds(goods("apple", 4), 1)(host.confirmed()); }, b, until_visit_ends(),
        until_screen(""), until_holds(goods("apple", 3), 0)});
}

}  // namespace
}  // namespace orrery::test
