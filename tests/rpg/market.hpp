#pragma once

#include <gmock/gmock.h>

#include <optional>

#include "archive/scratch_folder.hpp"
#include "orrery/content/project.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/logic/wiring.hpp"
#include "orrery/rpg/items.hpp"
#include "orrery/rpg/rpg.hpp"
#include "orrery/scene/lifetime.hpp"
#include "orrery/scene/prefab.hpp"
#include "orrery/scene/scene.hpp"
#include "support/worlds.hpp"

namespace orrery::test {

inline constexpr const char* market_rules = R"toml(
[stat.armour]
[race.rat]
[race.bat]
[trait.brawler]
can = ["dual_wield", "shield_with_two_hands"]
[status.strong]
traits = ["brawler"]
[status.numb]
cannot = ["use_items"]
[weapon.blade]
damage = 1
[weapon.sling]
damage = 1

[item.potion]
category = "Potions"
price = 10
stack = 5
use_if = "health < max_health"
on_use = "heal(2)"
cooldown_seconds = 0.5
[item.wand]
price = 40
charges = 2
on_use = "$zaps += 1"
[item.pebble]
price = 1
[item.gem]
price = 100
stack = 1
[item.key]
bound = true
[item.sword]
category = "Arms"
price = 30
slot = "hand"
weapon = "blade"
durability = 2
[item.pike]
slot = "hand"
two_handed = true
weapon = "blade"
[item.sling]
slot = "hand"
weapon = "sling"
ammo = "pebble"
[item.shield]
category = "Arms"
price = 20
slot = "off_hand"
add = { armour = 1 }
[item.helm]
slot = "head"
durability = 2
add = { armour = 2 }
[item.ring]
slot = "ring"
add = { armour = 4 }
[item.crown]
slot = "head"
wear_if = "$royal"
[slot.ring]
holds = 2

[loot.rat]
always = [{ item = "coins", count = 1, most = 4 }]
one_of = [{ item = "pebble", weight = 3 }, { loot = "gems" }, { item = "crown", when = "$royal" }]
[loot.gems]
always = [{ item = "gem", count = 2 }]

[shop.smith.wares]
potion = {}
sword = { stock = 1 }
gem = 20
crown = { price = 5, when = "$royal" }
[shop.armoury]
between_games = true
wares = { sword = {}, shield = {}, potion = { stock = 2 } }
)toml";

/// A project in a scratch folder, whose players start as the prefab `hero`, at (0, 0).
class Market : public testing::Test {
 protected:
  Market() {
    write("rules/items.toml", market_rules);
    write("variables.toml", "zaps = 0\nroyal = false\n");
    write("prefabs/hero.toml",
          "Actor = {}\nDisplacement = {}\nCollider = { radius = 4 }\nInventory = { slots = 4, items = { coins = 50 } "
          "}\n");
    write("prefabs/rat.toml",
          "Actor = { race = \"rat\", faction = \"monsters\" }\nDisplacement = {}\nCollider = { radius = 4 }\nLoot = "
          "\"rat\"\n");
  }

  void write(const std::string& name, const std::string& text) {
    std::filesystem::create_directories(std::filesystem::path{folder / name}.parent_path());
    set_contents(folder / name, text);
  }

  /// It reads the files afresh.
  Game& new_game() {
    Game& made = *games_.emplace_back(std::make_unique<Game>("market"));
    made.add(scene);
    made.add(rpg::all);
    use_folder(made, folder.path());
    made.on_join([](World& in, Player player) { in.add(spawn_prefab(in, "hero"), player); });
    made.on_leave(destroy_owned);
    made.on<LogicError>([](World&, const LogicError& event) { ADD_FAILURE() << to_string(event.error); });
    return made;
  }

  void start(const TickInput& input, Game* made = nullptr) {
    game = made ? made : &new_game();
    world = game->start();
    game->step(world, input);
  }
  void start(std::uint32_t players = 1) { start(joining(players)); }
  void wait(int ticks = 1) { run_ticks(*game, world, ticks); }

  Entity hero(std::uint32_t index = 0) const { return body_of(world, {index}); }
  std::int64_t held(Name item, std::uint32_t index = 0) const {
    return rpg::count_of(rpg::goods_of(world, hero(index)), item);
  }
  std::int64_t in_all(Name item) const {
    std::int64_t count = 0;
    for (const auto [inventory] : world.query<const rpg::Inventory>().everywhere()) {
      count += rpg::count_of(inventory.items, item);
    }
    return count;
  }
  void grant(Name item, std::int32_t count = 1, std::uint32_t index = 0) {
    ASSERT_EQ(rpg::transfer(world, {{rpg::outside, hero(index), rpg::goods(item, count)}}), rpg::Refusal::none);
  }

  /// Runs a tick with the command, and returns why it was refused.
  template <class Command>
  rpg::Refusal send(const Command& command, std::uint32_t index = 0) {
    TickInput input;
    input.of({index}).commands.push_back(Any{command});
    game->step(world, input);
    for (const Cue& cue : world.cues()) {
      if (const auto* refused = cue.value.template as<rpg::Refused>()) return refused->why;
    }
    return rpg::Refusal::none;
  }
  /// The same, and expects the world to be as an idle tick would have left it.
  template <class Command>
  void expect_refused(const Command& command, rpg::Refusal why, std::uint32_t index = 0) {
    World idle = world;
    game->step(idle);
    EXPECT_EQ(send(command, index), why) << to_string(command);
    EXPECT_TRUE(same_state(world, idle));
  }

  void come_or_go(std::uint32_t index, bool comes) {
    TickInput input;
    (comes ? input.of({index}).join : input.of({index}).leave) = true;
    game->step(world, input);
  }

  /// Runs lines of wiring for a tick, with a player as the activator.
  void wire(Entity self, std::string_view lines, std::uint32_t index = 0) {
    world.remove<Wiring>(self);
    connect(world, self, "on_trigger", lines);
    fire_output(world, self, "on_trigger", hero(index));
    wait();
  }

  /// What `check` says of the project with one more file.
  std::string errors_with(const std::string& name, const std::string& text) {
    write(name, text);
    return to_string(check_folder(new_game()));
  }

  ScratchFolder folder;

 private:
  std::vector<std::unique_ptr<Game>> games_;

 protected:
  Game* game = nullptr;
  World world;
};

}  // namespace orrery::test
