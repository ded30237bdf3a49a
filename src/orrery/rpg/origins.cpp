#include "orrery/rpg/origins.hpp"

#include "orrery/rpg/stats.hpp"
#include "orrery/world/game.hpp"
#include "orrery/world/persistence.hpp"

namespace orrery::rpg {
namespace {

template <class Rule>
void choose(const Rules& rules, Ref<typename Rule::Kind> wanted, Ref<typename Rule::Kind>& own) {
  if (const auto* rule = rules.find<Rule>(wanted); rule && rule->playable) own = wanted;
}

}  // namespace

void take_origin(World& world, Entity actor, const Origin& origin) {
  if (!world.has<Actor>(actor)) return;
  auto& own = world.edit<Actor>(actor);
  choose<RaceRule>(rules_of(world), origin.race, own.race);
  choose<ClassRule>(rules_of(world), origin.class_name, own.class_name);
  refresh(world, actor);
  world.edit<Health>(actor).points = world.get<Health>(actor).most;
  world.edit<Mana>(actor).points = world.get<Mana>(actor).most;
}

void origins(Game& game) {
  game.add(stats);
  game.on<CharacterArrived>([](World& world, const CharacterArrived& arrived) {
    if (const auto* origin = arrived.choices.as<Origin>(); origin && arrived.is_new)
      take_origin(world, arrived.body, *origin);
  });
}

}  // namespace orrery::rpg
