#include "orrery/rpg/death.hpp"

#include "orrery/logic/actor.hpp"
#include "orrery/logic/navigation.hpp"
#include "orrery/logic/trees.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/logic/wiring.hpp"
#include "orrery/rpg/reach.hpp"

namespace orrery::rpg {
namespace {

struct Raising {
  float health = 1;
};
ORRERY_DESCRIBE(Raising, (health, range(0.001, 1)));

struct Marking {
  Place at = Place::nowhere();
};
ORRERY_DESCRIBE(Marking, at);

Afterlife afterlife_of(const World& world, Entity actor) {
  if (const auto* own = world.find<Afterlife>(actor)) return *own;
  return world.has<Player>(actor) ? Afterlife{Afterlife::Fate::respawns, 3} : Afterlife{};
}

bool set_mark(const ActionCall& call, const Marking& given) {
  World& world = call.world;
  const Place at = given.at == Place::nowhere() ? Place{call.self} : given.at;
  if (!world.has<Transform>(call.self) || !position_of(world, at)) return false;
  const Vec2 position = at.entity && at.entity != call.self ? middle_of(world, at.entity) : *position_of(world, at);
  world.add(call.self, Mark{world.level_of(at.entity ? at.entity : call.self), position});
  return true;
}

void mark_first_place(World& world, const Refreshed& event) {
  const Entity actor = event.sheet.entity();
  if (!world.has<Mark>(actor) && afterlife_of(world, actor).fate == Afterlife::Fate::respawns)
    set_mark({world, actor}, {});
}

void tend_the_dead(World& world) {
  List<Entity> due;
  for (const auto [actor, dead] : world.query<Entity, const Dead, With<Actor>>()) {
    if (dead.left.running() && world.edit<Dead>(actor).left.advance(world.time_scale(actor))) due.push_back(actor);
  }
  for (const Entity actor : due) {
    if (!world.has<Dead>(actor)) continue;
    if (const Afterlife afterlife = afterlife_of(world, actor); afterlife.fate == Afterlife::Fate::vanishes) {
      world.fire(Vanishing{actor});
      world.destroy(actor);
    } else if (afterlife.fate == Afterlife::Fate::respawns) {
      recall_to_mark(world, actor);
      resurrect(world, actor, afterlife.health);
    }
  }
}

/// Data and code may set health themselves.
void notice_deaths(World& world) {
  List<Entity> spent;
  world.query<Entity, const Health, With<Actor>, Without<Dead>>().each([&](Entity actor, const Health& health) {
    if (health.points <= 0 && health.most > 0) spent.push_back(actor);
  });
  for (const Entity actor : spent) kill(world, actor);
}

}  // namespace

Entity Vanishing::stand_in(World& world) {
  constexpr float seconds_between_asking = 5;
  if (made) return made;
  const Sheet sheet{world, actor};
  Actor own{.faction = sheet.faction(), .level = world.get<Actor>(actor).level};
  for (const Name name : sheet.rules().names<StatRule>()) own.stats.push_back({{name}, sheet.stat(name)});
  made = world.spawn_in(Level{}, std::move(own), Dead{world.timer(seconds_between_asking)},
                        Transform{world.get<Transform>(actor)}, Health{world.get<Health>(actor)},
                        Bearing{world.get<Bearing>(actor)});
  return made;
}

bool kill(World& world, Entity actor, Entity killer) {
  static const Name clip = "die", on_death = "on_death";
  if (!ready(world, actor) || world.has<Dead>(actor)) return false;
  const Sheet victim{world, actor};
  Afterlife afterlife = afterlife_of(world, actor);
  if (!play_facing(world, actor, clip) && !world.has<Afterlife>(actor) && !world.has<Player>(actor))
    afterlife.seconds = 0.15F;
  Dead dead{world.timer(afterlife.fate == Afterlife::Fate::stays ? 0 : math::max(afterlife.seconds, world.dt()))};
  if (auto* brain = world.try_edit<parts::Brain>(actor)) dead.had_brain = std::exchange(brain->enabled, false);
  if (auto* facing = world.try_edit<parts::Facing>(actor)) dead.was_animated = std::exchange(facing->animates, false);
  stop(world, actor);
  world.edit<Health>(actor).points = 0;
  occupy(world, actor, 0, 1);
  world.add(actor, dead);
  refresh(world, actor);

  if (world.has<Wiring>(actor)) fire_output(world, actor, on_death, killer);
  world.fire(Died{actor, killer});
  if (killer != actor) Sheet{world, killer}.perform_each(world, &Trait::on_kill, {actor, killer, killer});
  victim.perform_each(world, &Trait::on_death, {actor, killer, actor});
  return true;
}

bool resurrect(World& world, Entity actor, float share) {
  if (!world.has<Dead>(actor) || !world.has<Actor>(actor)) return false;
  const Dead dead = world.get<Dead>(actor);
  world.remove<Dead>(actor);
  if (auto* brain = world.try_edit<parts::Brain>(actor)) brain->enabled = dead.had_brain;
  if (auto* facing = world.try_edit<parts::Facing>(actor)) facing->animates = dead.was_animated;
  refresh(world, actor);
  world.edit<Health>(actor).points = world.get<Health>(actor).most * math::clamp(share, 0.001F, 1.0F);
  world.edit<Mana>(actor).points =
      math::max(world.get<Mana>(actor).points, world.get<Mana>(actor).most * math::min(share, 1.0F));
  play_facing(world, actor, "idle");
  fire_output(world, actor, "on_revived", actor);
  world.fire(Revived{actor});
  return true;
}

bool recall_to_mark(World& world, Entity actor) {
  const auto* mark = world.find<Mark>(actor);
  if (!mark || !world.has<Transform>(actor) || (mark->level && !world.exists(mark->level))) return false;
  teleport(world, actor, mark->level, mark->position);
  return true;
}

void death(Game& game) {
  game.add(stats);
  part<Afterlife>(game, "What becomes of an actor that dies.");
  part<Actor>(game)
      .output("on_death", "The activator has killed it.")
      .output("on_revived", "It has respawned, or been resurrected.");
  add_entity_action(game, "kill", "Kills it, by the activator.",
                    [](const ActionCall& call) { return kill(call.world, call.self, call.activator); });
  add_entity_action(
      game, "resurrect", "Brings it to life where it lies, with that share of its health.",
      [](const ActionCall& call, const Raising& given) { return resurrect(call.world, call.self, given.health); });
  add_entity_action(game, "set_mark", "Sets where it respawns and is recalled to; by default, where it is.", set_mark);
  add_entity_action(game, "recall", "Takes it to its mark, in any level.",
                    [](const ActionCall& call) { return recall_to_mark(call.world, call.self); });
  game.on<Refreshed>(mark_first_place);
  game.system(Phase::react, notice_deaths).named("rpg.deaths");
  game.system(Phase::late, tend_the_dead).named("rpg.afterlife").early().before("rpg.delays");
}

}  // namespace orrery::rpg
