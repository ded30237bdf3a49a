// What happens within a level: blasts, kegs, joints that break, and things that fall off the screen.

#include "crates.hpp"

namespace crates {
namespace {

constexpr float keg_radius = 210, keg_strength = 20, fuse_seconds = 0.3F;
/// The share of a blast's radius within which it breaks frail joints.
constexpr float breaking_share = 0.35F;

/// A tile object's position is its corner.
Vec2 middle_of(const Transform& at, const TileSprite& sprite) { return at * sprite.area.center(); }

std::uint64_t key_of(Vec2 position) { return hash_value(floor_to_int2(position / 40)); }

/// Confetti flies in from where a crate has left the screen.
void celebrate(World& world, Vec2 edge) {
  const Vec2 inward = normalized(screen.center() - edge) + Vec2{0, -0.6F};
  world.cue(Burst{"effects/confetti.toml", {edge, Rotation::facing(inward)}}, key_of(edge));
}

float distance_to_line(Vec2 point, const std::array<Vec2, 2>& ends) {
  const Vec2 along = normalized(ends[1] - ends[0]);
  return distance(point, ends[0] + along * math::clamp(dot(point - ends[0], along), 0.0F, distance(ends[0], ends[1])));
}

void burn_fuses(World& world, Query<Entity, Keg, const Transform, const TileSprite> kegs) {
  for (auto [entity, keg, at, sprite] : kegs) {
    if (!keg.fuse.advance(1)) continue;
    world.destroy(entity);
    blast(world, middle_of(at, sprite), keg_radius, keg_strength);
  }
}

/// What goes over the top will come down again. Other things than crates are kept longer, as a rope may bring them
/// back.
void remove_the_fallen(World& world, Query<Entity, const Transform, const TileSprite, With<Body>> bodies) {
  for (auto [entity, at, sprite] : bodies) {
    const Vec2 middle = middle_of(at, sprite);
    const Box kept = screen.grown(world.has<Crate>(entity) ? length(sprite.area.size()) / 2 : 600);
    if (kept.contains({middle.x, math::max(middle.y, 0.0F)})) continue;
    if (world.has<Crate>(entity)) celebrate(world, screen.nearest_to(middle));
    world.destroy(entity);
  }
}

void knock(World& world, const TouchBegan& touch) {
  if (touch.impulse < 120) return;
  const float force = math::min(touch.impulse / 600, 1.0F);
  world.cue(Sound{.file = "sounds/knock.ogg",
                  .volume = force,
                  .pitch_variation = 0.25F,
                  .is_placed = true,
                  .position = touch.point},
            key_of(touch.point));
  world.cue(Burst{"effects/dust.toml", {touch.point}, {}, 0.5F + force / 2}, key_of(touch.point));
}

}  // namespace

void stage(Game& game) {
  game.add(physics);
  game.on_start([](World& world) { world.edit<PhysicsSettings>() = {.gravity = {0, 20}, .pixels_per_metre = 40}; });
  game.on<TouchBegan>(knock);
  game.system(Phase::forces, burn_fuses);
  game.system(Phase::react, remove_the_fallen);
}

Entity build_stage(World& world, Name map) {
  List<Entity> parts{place_map(world, map)};
  for (auto [object] : world.query<Entity, With<MapObject>>()) parts.push_back(object);
  const Entity stage = world.spawn(Named{"stage"});
  for (const Entity part : parts) world.set_parent(part, stage);
  return stage;
}

void blast(World& world, Vec2 center, float radius, float strength) {
  for (const Entity body :
       explode(world, {.center = center, .radius = radius, .strength = strength, .walls_shelter = true})) {
    Keg* keg = world.try_edit<Keg>(body);
    if (!keg || keg->fuse.running()) continue;
    keg->fuse = world.timer(fuse_seconds);
    world.add(body, Emitter{"effects/fuse.toml", true, world.get<TileSprite>(body).area.center(), {}});
  }
  // A joint outlasts its body by a tick.
  const auto place_of = [&world](Entity end) { return world.alive(end) ? world.get<Transform>(end) : Transform{}; };
  for (auto [entity, joint] : world.query<Entity, const Joint, With<Frail>, With<JointState>>()) {
    if (distance_to_line(center, ends_of(joint, place_of)) < breaking_share * radius) world.destroy(entity);
  }
  world.cue(Blast{center, radius}, key_of(center));
}

std::array<Vec2, 2> ends_of(const Joint& joint, Delegate<Transform(Entity)> place_of) {
  return {place_of(joint.a) * joint.anchor_a, joint.b ? place_of(joint.b) * joint.anchor_b : joint.anchor_b};
}

}  // namespace crates
