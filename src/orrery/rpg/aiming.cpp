#include "orrery/rpg/aiming.hpp"

#include "orrery/logic/actor.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/rpg/reach.hpp"

namespace orrery::rpg {

Vec2 direction_of(const World& world, Entity from, const Aim& aim) {
  if (length(aim.to - aim.from) > 0.01F) return normalized(aim.to - aim.from);
  const auto* facing = world.find<parts::Facing>(from);
  const Vec2 forward = facing ? normalized(facing->direction) : Vec2{};
  return forward != Vec2{} ? forward : world.get<Transform>(from).rotation.forward();
}

Aim aim_at(const World& world, Entity from, const Place& place, float ahead) {
  const Vec2 middle = middle_of(world, from);
  if (!position_of(world, place)) return {middle, middle + direction_of(world, from, {}) * ahead};
  const Vec2 to = place.entity ? middle_of(world, place.entity) : place.point;
  return {middle, middle + way_between(world, world.level_of(from), middle, to), place.entity};
}

Aim aim_of(const World& world, Entity actor, float range) {
  constexpr float assisted_degrees = 100;
  const Vec2 middle = middle_of(world, actor);
  Vec2 forward = direction_of(world, actor, {});
  if (const auto* player = world.find<Player>(actor)) {
    const PlayerControls pad = Inputs{world}.of(*player);
    if (const Vec2 stick = pad.axis("aim"); stick != Vec2{}) return {middle, middle + stick * range};
    if (const auto* with = world.find<AimWith>(actor); with && with->pointer && math::is_finite(length(pad.pointer())))
      return {middle, middle + clamp_length(pad.pointer() - middle, range)};
    if (const Vec2 move = pad.axis("move"); move != Vec2{}) forward = normalized(move);
  }
  const Entity foe = nearest_foe(world, actor, range, forward, assisted_degrees);
  if (!foe) return {middle, middle + forward * range};
  return {middle, middle + clamp_length(aim_at(world, actor, {foe}, 0).to - middle, range), foe};
}

void aiming(Game& game) {
  game.add(stats);
  game.controls.axis("aim", {.pad = "rightstick"});
  game.on_command<AimWith>([](World& world, Player player, const AimWith& with) {
    if (const Entity body = body_of(world, player)) world.add(body, with);
  });
}

}  // namespace orrery::rpg
