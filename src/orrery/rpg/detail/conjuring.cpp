#include "orrery/rpg/detail/conjuring.hpp"

#include "orrery/rpg/death.hpp"
#include "orrery/scene/lifetime.hpp"
#include "orrery/scene/prefab.hpp"

namespace orrery::rpg {

void conjuring(Game& game) {
  game.add(combat);
  game.on<Vanishing>([](World& world, Vanishing& event) {
    for (const auto [entity, by] : world.query<Entity, const Conjured>().everywhere()) {
      if (by.owner == event.actor) world.edit<Conjured>(entity).owner = event.stand_in(world);
    }
  });
}

Entity conjure(World& world, Entity from, const PrefabName& prefab, const Transform& at) {
  const auto all = world.query<With<Conjured>>().everywhere();
  if (all.size() >= most_conjured) {
    report(world, {.message = concat("there are ", most_conjured,
                                     " shots and areas, so no more are made; does each make more?")});
    return {};
  }
  ready(world, from);
  Conjured own{from, world.has<Bearing>(from) ? world.get<Bearing>(from).faction : Ref<kind::faction>{}};
  if (const auto* earlier = world.find<Conjured>(from)) own = *earlier;
  own.tick = world.tick();
  if (prefab.name.empty()) return world.spawn_in(world.level_of(from), at, own);
  const Entity entity = spawn_prefab(world, prefab.name, at, world.level_of(from));
  world.add(entity, at);
  world.add(entity, own);
  return entity;
}

void unconjure(World& world, Entity entity, const Script& on_end, Vec2 direction) {
  if (!world.has<Conjured>(entity)) return;
  const Entity owner = world.get<Conjured>(entity).owner;
  const Vec2 at = world.get<Transform>(entity).position;
  perform(world, on_end, {entity, owner, owner, entity, 0, {at, at + direction * 16}});
  if (!world.alive(entity)) return;
  for (const Entity child : world.children_of(entity)) {
    if (world.has<Lifetime>(child)) world.set_parent(child, {});
  }
  world.destroy(entity);
}

}  // namespace orrery::rpg
