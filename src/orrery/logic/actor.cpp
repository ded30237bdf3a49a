#include "orrery/logic/actor.hpp"

#include <algorithm>
#include <unordered_map>

#include "orrery/logic/interaction.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/physics/character.hpp"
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

void walk(Query<const parts::Walker, const Player, Displacement, Without<parts::Held>, Without<Character>> walkers,
          Query<Entity, const Player, Character, With<parts::Walker>> characters, World& world, const Inputs& inputs) {
  for (auto [walker, player, displacement] : walkers) {
    displacement.push(inputs.of(player).axis("move") * walker.speed * inputs.dt);
  }
  for (auto [entity, player, character] : characters) {
    const bool is_free = !world.has<parts::Held>(entity);
    const PlayerControls pad = inputs.of(player);
    character.steer = is_free ? pad.axis("move") : Vec2{};
    // Beside something that offers a verb, the button is for that.
    const auto* offer = world.find<parts::VerbOffer>(entity);
    const bool may_jump = character.jump || (pad.pressed("action") && (!offer || offer->verbs.empty()));
    character.jump = is_free && may_jump && pad.held("action");
    character.drop = is_free && pad.held("move.down");
  }
}

using Variants = std::array<const SpriteSheet::Clip*, 6>;
constexpr std::array<std::string_view, 6> endings{"_up", "_down", "_left", "_right", "_side", ""};

/// Each sheet's clips by their names less those endings. It is a cache.
struct Wardrobe {
  std::unordered_map<std::uint64_t, Variants> variants;
  std::uint64_t revision = 0;
};

const Variants& variants_of(const World& world, Name sheet, Name prefix, Name clip) {
  auto& known = world.cache<Wardrobe>();
  if (std::exchange(known.revision, world.content().revision()) != world.content().revision()) known.variants.clear();
  const auto [found, is_new] = known.variants.try_emplace(sheet.hash() + 3 * prefix.hash() + 5 * clip.hash());
  for (std::size_t i = 0; is_new && i < endings.size(); ++i) {
    found->second[i] =
        find_clip(world.content().get<SpriteSheet>(sheet), concat(prefix, prefix.empty() ? "" : "_", clip, endings[i]));
  }
  return found->second;
}

struct Pose {
  const SpriteSheet::Clip* clip = nullptr;  ///< Null if the sheet has none to suit.
  bool is_mirrored = false;
};

Pose pose_of(const World& world, Entity entity, Name sheet, Name clip, Vec2 direction) {
  // A diagonal shows the side, so that it does not flicker between the two.
  const bool is_sideways = 1.2F * math::abs(direction.x) > math::abs(direction.y);
  const auto with = [&](Name prefix) {
    const Variants& all = variants_of(world, sheet, prefix, clip);
    const SpriteSheet::Clip* found = all[is_sideways ? 2 + (direction.x > 0) : direction.y > 0];
    if (!found && is_sideways) found = all[4];
    return Pose{found ? found : all[5], direction.x < 0 && !(found && found == all[2])};
  };
  if (const auto* sets = world.find<parts::ClipSets>(entity)) {
    for (const Name prefix : sets->prefixes) {
      if (const Pose pose = prefix.empty() ? Pose{} : with(prefix); pose.clip) return pose;
    }
  }
  return with({});
}

void mirror(World& world, Entity entity, Vec2 direction, const Pose& pose) {
  if (math::abs(direction.x) > 0.2F && (world.get<Sprite>(entity).scale.x < 0) != pose.is_mirrored) {
    world.edit<Sprite>(entity).scale.x *= -1;
  }
}

void animate(World& world, Entity entity, Vec2 direction, bool is_walking) {
  static const Name idle = "idle";
  static const Name walk = "walk";
  const auto* sprite = world.find<Sprite>(entity);
  if (!sprite || sprite->sheet.empty()) return;
  const Pose gait = pose_of(world, entity, sprite->sheet, is_walking ? walk : idle, direction);
  if (!gait.clip) return;
  const auto* animation = world.find<Animation>(entity);
  if (!animation || animation->clip != gait.clip->name) {
    const SpriteSheet::Clip* playing = animation ? find_clip(*sheet_of(world, entity), animation->clip) : nullptr;
    if (playing && !playing->loops && !animation->finished) return;
    play(world, entity, gait.clip->name);
  }
  mirror(world, entity, direction, gait);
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
  part<parts::Walker>(
      game, "Walks as its player's controls say: seen from above, or as its Character does, which jumps for `action`.");
  part<parts::Held>(game, "A player's entity that a cutscene has taken over.");
  game.system(Phase::control, acting::walk).named("actors.walk").predicted().early();
  game.system(Phase::move, acting::turn).named("actors.face").predicted().early().before("scene.turn");
  game.system(Phase::late, acting::swing_lanterns).named("actors.lanterns").predicted().early();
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

bool play_facing(World& world, Entity entity, Name clip, float seconds) {
  const auto* sprite = world.find<Sprite>(entity);
  if (!sprite || sprite->sheet.empty() || clip.empty()) return false;
  const auto* facing = world.find<parts::Facing>(entity);
  const Vec2 direction = facing ? facing->direction : parts::Facing{}.direction;
  const acting::Pose pose = acting::pose_of(world, entity, sprite->sheet, clip, direction);
  if (!pose.clip) return false;
  acting::mirror(world, entity, direction, pose);
  seconds > 0 ? play_for(world, entity, pose.clip->name, seconds) : play_from_start(world, entity, pose.clip->name);
  return true;
}

}  // namespace orrery
