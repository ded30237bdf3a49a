#include "orrery/logic/actor.hpp"
#include "orrery/rpg/detail/foe_chart.hpp"

namespace orrery::rpg {

Stance stance_of_factions(const World& world, Ref<kind::faction> a, Ref<kind::faction> b) {
  const Rules& rules = rules_of(world);
  const auto *first = rules.find<FactionRule>(a), *second = a == b ? first : rules.find<FactionRule>(b);
  if (!first || !second) return Stance::neutral;
  if (first->foes.contains(b) || second->foes.contains(a)) return Stance::foe;
  return a == b || first->friends.contains(b) || second->friends.contains(a) ? Stance::ally : Stance::neutral;
}

Stance stance_between(const World& world, Entity a, Entity b) {
  const auto *first = world.find<Bearing>(a), *second = world.find<Bearing>(b);
  if (!first || !second) return Stance::neutral;
  if (a == b) return Stance::ally;
  if (first->peace == Peace::arena && second->peace == Peace::arena && world.has<Player>(a) && world.has<Player>(b))
    return world.get<Player>(a) == world.get<Player>(b) ? Stance::ally : Stance::foe;
  return stance_of_factions(world, first->faction, second->faction);
}

bool is_among(const World& world, Entity source, Entity target, Sides sides, Ref<kind::faction> faction) {
  const auto* other = world.find<Bearing>(target);
  if (!other || !other->can(Act::be_hit)) return false;
  if (sides == Sides::all || sides == Sides::others) return sides == Sides::all || source != target;
  const auto* own = world.find<Bearing>(source);
  const Stance stance =
      own ? stance_between(world, source, target) : stance_of_factions(world, faction, other->faction);
  if (sides == Sides::allies) return stance == Stance::ally;
  return stance == Stance::foe || (stance == Stance::neutral && (!other->faction || !(own ? own->faction : faction)));
}

bool is_sheltered(const World& world, Entity source, Entity target) {
  const auto is_safe = [&world](Entity entity) {
    return world.has<Bearing>(entity) && world.get<Bearing>(entity).peace == Peace::safe;
  };
  return source && source != target && (is_safe(source) || is_safe(target) || world.has<parts::Held>(target));
}

}  // namespace orrery::rpg
