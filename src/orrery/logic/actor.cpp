#include "orrery/logic/actor.hpp"

#include <algorithm>

#include "orrery/logic/vocabulary.hpp"
#include "orrery/scene/animation.hpp"
#include "orrery/scene/light.hpp"
#include "orrery/scene/outlines.hpp"
#include "orrery/scene/tile_map.hpp"

namespace orrery {
namespace acting {
namespace {

using parts::Facing;

const SpriteSheet::Clip* find_clip(const SpriteSheet& sheet, Name name) {
  const auto found = std::ranges::find(sheet.clips, name, &SpriteSheet::Clip::name);
  return found != sheet.clips.end() ? &*found : nullptr;
}

const SpriteSheet* sheet_of(const World& world, Entity entity) {
  const auto* sprite = world.find<Sprite>(entity);
  return sprite && !sprite->sheet.empty() ? &world.content().get<SpriteSheet>(sprite->sheet) : nullptr;
}

void walk(Query<const parts::Walker, const Player, Displacement, Without<parts::Held>> walkers, const Inputs& inputs) {
  for (auto [walker, player, displacement] : walkers) {
    displacement.push(inputs.of(player).axis("move") * walker.speed * inputs.dt);
  }
}

/// Null if the sheet has none to suit.
const SpriteSheet::Clip* gait_of(const SpriteSheet& sheet, Vec2 direction, bool is_walking) {
  using Names = std::array<Name, 6>;
  static const std::array gaits{Names{"idle_up", "idle_down", "idle_left", "idle_right", "idle_side", "idle"},
                                Names{"walk_up", "walk_down", "walk_left", "walk_right", "walk_side", "walk"}};
  const Names& names = gaits[is_walking ? 1 : 0];
  // A diagonal shows the side, so that it does not flicker between the two.
  const bool is_sideways = 1.2F * math::abs(direction.x) > math::abs(direction.y);
  const SpriteSheet::Clip* clip = find_clip(sheet, names[is_sideways ? 2 + (direction.x > 0) : direction.y > 0]);
  if (!clip && is_sideways) clip = find_clip(sheet, names[4]);
  return clip ? clip : find_clip(sheet, names[5]);
}

void animate(World& world, Entity entity, Vec2 direction, bool is_walking) {
  static const Name idle_left = "idle_left";
  static const Name walk_left = "walk_left";
  const SpriteSheet* sheet = sheet_of(world, entity);
  const SpriteSheet::Clip* gait = sheet ? gait_of(*sheet, direction, is_walking) : nullptr;
  if (!gait) return;
  const auto* animation = world.find<Animation>(entity);
  if (!animation || animation->clip != gait->name) {
    const SpriteSheet::Clip* playing = animation ? find_clip(*sheet, animation->clip) : nullptr;
    if (playing && !playing->loops && !animation->finished) return;
    play(world, entity, gait->name);
  }
  const bool is_mirrored = direction.x < 0 && gait->name != idle_left && gait->name != walk_left;
  if (math::abs(direction.x) > 0.2F && (world.get<Sprite>(entity).scale.x < 0) != is_mirrored) {
    world.edit<Sprite>(entity).scale.x *= -1;
  }
}

void turn(World& world, Query<Entity, const Facing, const Displacement*, const Velocity*> all) {
  for (const auto [entity, facing, displacement, velocity] : all) {
    const Vec2 step = displacement ? movement(*displacement, velocity, world.dt(), 1) : Vec2{};
    const bool is_walking = length(step) > 0.01F;
    if (is_walking && !facing.fixed && normalized(step) != facing.direction) {
      world.edit<Facing>(entity).direction = normalized(step);
    }
    if (facing.animates) animate(world, entity, facing.direction, is_walking);
  }
}

void swing_lanterns(World& world, Query<Entity, const Facing, const Light, const Transform> all) {
  constexpr float radians_per_second = 12;
  for (const auto [entity, facing, light, at] : all) {
    const Rotation wanted = Rotation::facing(at.rotation.inverse() * facing.direction);
    if (light.cone_degrees >= 360 || light.direction == wanted) continue;
    const float left = (wanted * light.direction.inverse()).radians(), step = radians_per_second * world.dt(entity);
    world.edit<Light>(entity).direction =
        math::abs(left) <= step ? wanted : light.direction * Rotation::from_radians(math::sign(left) * step);
  }
}

}  // namespace
}  // namespace acting

void actors(Game& game) {
  game.add(expressions);
  part<parts::Facing>(
      game, "Which way it looks. It plays the sheet's `walk` and `idle` clips to suit, and aims a spot Light.");
  part<parts::Walker>(game, "Walks, seen from above, as its player's controls say.");
  part<parts::Held>(game, "A player's entity that a cutscene has taken over.");
  game.system(Phase::control, acting::walk).named("actors.walk").early();
  game.system(Phase::move, acting::turn).named("actors.face").early().before("scene.turn");
  game.system(Phase::late, acting::swing_lanterns).named("actors.lanterns").early();
}

void face(World& world, Entity entity, Vec2 point) {
  if (!world.has<parts::Facing>(entity)) world.add<parts::Facing>(entity);
  const Vec2 way = point - world.get<Transform>(entity).position;
  if (length(way) > 0.01F) world.edit<parts::Facing>(entity).direction = normalized(way);
}

Route route_of(const World& world, Entity entity) {
  const auto* at = world.find<Transform>(entity);
  if (!at) return {};
  const auto* object = world.find<MapObject>(entity);
  const Outline* outline = object ? &object->outline : world.find<Outline>(entity);
  if (!outline || outline->points.size() < 2) return {{at->position}};
  Route route{is_closed(*outline) ? corners_of(*outline) : outline->points, is_closed(*outline)};
  for (Vec2& point : route.points) point = *at * point;
  return route;
}

bool try_play(World& world, Entity entity, Name clip) {
  const SpriteSheet* sheet = acting::sheet_of(world, entity);
  if (!sheet || !acting::find_clip(*sheet, clip)) return false;
  play(world, entity, clip);
  return true;
}

}  // namespace orrery
