// Dialogues that bots answer, and others that run by themselves.

#include "../scene.hpp"
#include "orrery/logic/dialogue.hpp"
#include "orrery/logic/logic.hpp"

namespace orrery::scenes::gossips {

constexpr const char* market = R"(title: Market
auto: 0.05
---
<<enum Ware>>
  <<case Pear>>
  <<case Plum>>
<<endenum>>
<<declare $gold = 7.25>>
<<declare $ware = Ware.Pear>>
<<declare $is_rich = $gold > 9 or visited_count("Haggle") > 20>>
=> Ann: {format("{0:N2}", $gold * 137)} in all. <<if $is_rich>>
=> Ann: I threw {dice(6)}.
  <<set $gold += random() * 3 / 7>>
=> Ann: New here? <<once>>
<<detour Haggle>>
<<wait {random_range(1, 4) / 60}>>
<<jump Market>>
===
title: Haggle
when: $ware == .Pear
---
<<set $ware to .Plum>>
<<set $note to "é" + string(round_places($gold / 3, 2))>>
===
title: Haggle
when: $gold > 8 and not $is_rich
when: always
auto: 0.02
---
<<set $ware to .Pear>>
Bob: {$note}
===
title: Stall
auto: 0.03
---
Well?
-> Buy <<if $gold > 8>>
  <<set $gold -= 0.7>>
-> Sell
  <<talk Haggle>>
-> Ask <<once>>
-> Leave
  <<set $gold %= 11>>
<<jump Stall>>
===
)";

void rules(Game& game) {
  game.add(logic);
  add_dialogue(game, "market.yarn", market);
  game.on_start([](World& world) {
    for (int count = 0; count < 6; ++count) start_dialogue(world, {"Market", world.spawn()});
  });
  game.on_join([](World& world, Player player) {
    // A bot answers the oldest dialogue that waits for it, so each has a level of its own to talk in.
    const Entity hero = world.spawn_in(world.add_level(concat("stall ", player.index)), player);
    start_dialogue(world, {"Stall", hero, hero});
    world.keep_awake(main_level);
  });
}

const Added added{{.name = "gossips", .rules = rules}};

}  // namespace orrery::scenes::gossips
