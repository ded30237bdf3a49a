#include "orrery/logic/names.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/logic/wiring.hpp"
#include "orrery/rpg/death.hpp"
#include "orrery/rpg/moves.hpp"
#include "orrery/scene/markers.hpp"

namespace orrery::rpg {
namespace {

struct Lesson {
  double amount = 0;
};
ORRERY_DESCRIBE(Lesson, (amount, range(0, 1e15)));

void pay_bounty(World& world, const Died& death) {
  static const Name bounty_stat = "bounty", range_stat = "bounty_range";
  const auto* companion = world.find<Companion>(death.killer);
  const Entity earner = companion ? companion->leader : death.killer;
  if (!world.has<Actor>(earner) || !world.has<Actor>(death.actor) ||
      stance_between(world, earner, death.actor) == Stance::ally)
    return;
  const float bounty = stat(world, death.actor, bounty_stat);
  if (bounty <= 0) return;
  List<Entity> party = world.has<Player>(earner) ? bodies_in(world, world.level_of(death.actor)) : List<Entity>{};
  // A stat takes far longer to work out than a distance, and a server has a thousand players.
  const float widest = rules_of(world).find<StatRule>(range_stat)->most;
  const Vec2 place = world.get<Transform>(death.actor).position;
  party.erase_if([&](Entity other) {
    const float way = distance(world.get<Transform>(other).position, place);
    return other == earner || way > widest || stance_between(world, earner, other) != Stance::ally ||
           way > stat(world, other, range_stat);
  });
  party.insert(0, earner);
  for (const Entity member : party) gain_experience(world, member, bounty);
}

void gain_level(World& world, Entity actor) {
  const std::int32_t level = ++world.edit<Actor>(actor).level;
  refresh(world, actor);
  if (!world.has<Dead>(actor)) world.edit<Health>(actor).points = world.get<Health>(actor).most;
  world.edit<Mana>(actor).points = world.get<Mana>(actor).most;
  fire_output(world, actor, "on_level", actor, Datum::of(level));
  world.fire(LevelGained{actor, level});
}

}  // namespace

void gain_experience(World& world, Entity actor, double amount) {
  if (!ready(world, actor) || !(amount > 0)) return;
  world.edit<Actor>(actor).experience = math::min(world.get<Actor>(actor).experience + amount, 1e15);
  const std::int32_t before = world.get<Actor>(actor).level;
  while (world.has<Actor>(actor)) {
    const Sheet sheet{world, actor};
    const float needed = sheet.stat("experience_needed");
    const auto& own = world.get<Actor>(actor);
    if (static_cast<float>(own.level) + 1 > math::min(sheet.stat("max_level"), 1e6F) || own.experience < needed) break;
    world.edit<Actor>(actor).experience -= needed;
    gain_level(world, actor);
  }
  if (!world.has<Player>(actor) || world.get<Actor>(actor).level == before) return;
  world.cue(
      FloatingText{concat("Level ", world.get<Actor>(actor).level), world.get<Transform>(actor).position - Vec2{0, 26},
                   Color::rgb(0xffe27a), 10, 2, world.level_of(actor)},
      ~std::uint64_t{actor.index});
}

void experience(Game& game) {
  game.add(death);
  define(game, "bounty", StatRule{.least = 0, .hidden = true});
  define(game, "bounty_range", StatRule{.base = {"400"}, .least = 0, .most = 800, .hidden = true});
  define(game, "experience_needed", StatRule{.base = {"100 * level"}, .least = 1, .hidden = true});
  define(game, "max_level", StatRule{.base = {"99"}, .least = 1, .hidden = true});
  part<Actor>(game)
      .input(
          "gain_experience", "It gains as many levels as that reaches.",
          [](const ActionCall& call, const Lesson& lesson) { gain_experience(call.world, call.self, lesson.amount); })
      .output("on_level", "It has reached this level.");
  game.on<Died>(pay_bounty);
}

}  // namespace orrery::rpg
