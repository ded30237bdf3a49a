// Two armies fight in a dungeon, in skirmishes of twenty. Each actor has a tree, a navigator and a collider; they
// poison, burn and stun each other, die, respawn, and walk back. All of the tick counts. The baseline is the goal: one
// frame at 60 Hz.

#include <cmath>

#include "harness.hpp"
#include "orrery/content/project.hpp"
#include "orrery/logic/navigation.hpp"
#include "orrery/logic/trees.hpp"
#include "orrery/rpg/death.hpp"
#include "orrery/rpg/rpg.hpp"
#include "orrery/rpg/statuses.hpp"
#include "rollback.hpp"
#include "rooms.hpp"
#include "scratch_project.hpp"

namespace orrery::bench {
namespace {

constexpr const char* rules = R"toml(
[stat.might]
base = "2 + level"
[stat.armour]
[damage.physical]
formula = "max(1, value - armour)"
[damage.fire]
[faction.red]
foes = "blue"
[faction.blue]

[race.soldier]
stats = { max_health = 30, armour = 1, health_regen = 0.5 }
multiply = { damage_dealt = "2 - health_share" }
weapon = "sword"
on_kill = "activator.afflict(rage)"
[race.archer]
extends = "soldier"
weapon = "bow"
[race.mage]
stats = { max_health = 20, max_mana = 30, mana_regen = 2 }
spells = "fireball"
weapon = "staff"

[weapon.sword]
styles = "slash"
damage = "dice(3) + might"
passes = { poisoned = 0.3, stunned = 0.05 }
[weapon.staff]
styles = "slash"
damage = 2
[weapon.bow]
styles = "loose"
damage = "might"
passes = { poisoned = 0.3 }
[style.slash]
most_targets = 1
windup_seconds = 0.3
recover_seconds = 0.7
[style.loose]
shot = "arrow"
range = 80
windup_seconds = 0.5
recover_seconds = 1
[shot.arrow]
speed = 240
seconds = 0.5

[ability.fireball]
aim = "direction"
range = 80
mana = 10
cast_seconds = 0.5
cooldown_seconds = 4
on_cast = "shoot(fireball, aim)"
[shot.fireball]
seconds = 0.6
on_end = "area(blast)"
[area.blast]
radius = 16
damage = 4
type = "fire"
passes = "burning"

[status.poisoned]
harmful = true
seconds = 4
on_pulse = "hurt(1)"
multiply = { pace = 0.8 }
[status.burning]
harmful = true
seconds = 3
on_pulse = "hurt(2, fire)"
[status.stunned]
seconds = 0.5
cannot = ["move", "attack", "cast"]
[status.rage]
kind = "buff"
seconds = 4
most = 3
add = { might = 1 }
)toml";

std::string tree_with(std::string_view spell) {
  return concat(R"(<root BTCPP_format="4"><BehaviorTree ID="Fighter"><ReactiveFallback>
  <ReactiveSequence>
    <find_foe range="90" found="{foe}"/>
    <ReactiveFallback>)",
                spell, R"(<strike at="{foe}"/><follow target="{foe}" within="8"/></ReactiveFallback>
  </ReactiveSequence>
  <Sequence><go_to to="{front}" within="32"/><Sleep msec="500"/></Sequence>
</ReactiveFallback></BehaviorTree>
<TreeNodesModel><SubTree ID="Fighter"><input_port name="front"/></SubTree></TreeNodesModel></root>)");
}

void muster(World& world, const Rooms& rooms, std::size_t count) {
  Random random = Random::seeded(3, "battle");
  for (std::size_t skirmish = 0; skirmish < count / 20; ++skirmish) {
    const Vec2 front = Rooms::middle(rooms.free_cell(random));
    for (int i = 0; i < 20; ++i) {
      const Name race = i < 14 ? "soldier" : i < 18 ? "archer" : "mage";
      const Entity fighter = world.spawn(
          Transform{*random_point_near(world, random, front, 400)}, Collider{.radius = 5}, Navigator{},
          rpg::Actor{.race = {race}, .faction = {i % 2 == 0 ? "red" : "blue"}},
          rpg::Afterlife{rpg::Afterlife::Fate::respawns, 1}, parts::Brain{i < 18 ? "fighter.xml" : "mage.xml"});
      remember(world, fighter, "front", Datum::of(front));
    }
  }
}

template <std::uint64_t depth>
Timing battle(std::size_t count) {
  const ScratchProject project;
  project.write("rules/battle.toml", rules);
  project.write("fighter.xml", tree_with({}));
  project.write("mage.xml", tree_with(R"(<cast ability="fireball" at="{foe}"/>)"));
  const Rooms rooms{static_cast<std::int32_t>(std::sqrt(count * 512 * 512 / 2000)), true};
  Game game{"battle"};
  game.add(rpg::all);
  rooms.set_up(game);
  use_folder(game, project.folder());
  game.on<LogicError>([](World&, const LogicError& event) { fail(to_string(event.error)); });
  World world = game.start();
  world.edit<NavigationSettings>(main_level).budget *=
      static_cast<std::uint32_t>(math::max<std::size_t>(count / 2000, 1));
  muster(world, rooms, count);
  while (world.tick() < 900) game.step(world);

  const Timing timing = time_frames(game, world, depth);
  std::size_t fighting = 0, afflicted = 0, walking = 0;
  for (const auto [entity, navigator, statuses] : world.query<Entity, const Navigator, const rpg::Statuses*>()) {
    fighting += recall(world, entity, "foe").is_true();
    afflicted += statuses && !statuses->active.empty();
    walking += navigator.status == Travel::moving;
  }

  expect_same(fighting > count / 3 && afflicted > count / 8 && walking > count / 10,
              "whether they fought, suffered and walked");
  return timing;
}

const bool added = add({"rpg.battle.tick", 8, "ms/tick", {2000}, battle<0>}) &&
                   add({"rpg.battle.rollback", 1, "ms/frame", {2000}, battle<8>});

}  // namespace
}  // namespace orrery::bench
