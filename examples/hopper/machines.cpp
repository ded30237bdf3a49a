// Platforms, plates and gates, and the watch that turns the golden ones back.

#include <utility>

#include "hopper.hpp"

namespace hopper {
namespace {

/// From 0 at the start of the line to 1 at its end.
float progress(const Track& track) {
  const float share = track.age / track.seconds;
  switch (track.route) {
    case Route::to_and_fro: return math::clamp(0.5F - 0.56F * math::cos(share * math::pi), 0.0F, 1.0F);
    case Route::when_trodden: return ease_in(Ease::quad, math::max(share - 0.15F, 0.0F) / 0.85F);
    default: return share;
  }
}

bool is_trodden(const World& world, Entity platform) {
  for (auto [frog] : world.query<const Character>()) {
    if (frog.ground == platform) return true;
  }
  return false;
}

bool is_held(const World& world, Entity gate) {
  for (auto [plate] : world.query<const Plate>()) {
    if (plate.gate == gate && plate.is_down) return true;
  }
  return false;
}

float next_age(const World& world, Entity entity, const Track& track) {
  const float dt = world.dt(), later = math::min(track.age + dt, track.seconds);
  switch (track.route) {
    case Route::to_and_fro: return math::wrap(track.age + dt, 0, 2 * track.seconds);
    case Route::loop: return track.age + dt;
    case Route::when_trodden: return track.age > 0 || is_trodden(world, entity) ? later : 0;
    case Route::while_held: return is_held(world, entity) ? later : math::max(track.age - dt, 0.0F);
    default: return later;
  }
}

/// They move by their velocity, so that they carry and push.
void follow_tracks(World& world, Query<Entity, Track, Body, Transform> machines) {
  for (auto [entity, track, body, at] : machines) {
    if (track.route == Route::loop && track.age >= track.seconds) {
      track.age -= track.seconds;
      at.position -= track.travel;
    }
    const float before = progress(track);
    track.age = next_age(world, entity, track);
    body.velocity = track.travel * ((progress(track) - before) / world.dt());
  }
}

void press_plates(World& world, Query<Entity, Plate, Sprite> plates) {
  for (auto [entity, plate, sprite] : plates) {
    const bool was_down = std::exchange(plate.is_down, false);
    for (const Entity load : contacts_of(world, entity)) plate.is_down = plate.is_down || world.has<Body>(load);
    sprite.frame = plate.is_down ? 1 : 0;
    if (plate.is_down != was_down) play_sound(world, "sounds/plate.ogg", entity);
  }
}

bool has_gold_moved(const World& world, float within_seconds) {
  for (auto [entity, at] : world.query<Entity, const Transform, With<Rewindable>>()) {
    const Transform* then = find_past<Transform>(world, entity, within_seconds);
    if (then && distance(then->position, at.position) > 0.05F) return true;
  }
  return false;
}

/// The watch hurries through time in which nothing happened.
void turn_back(World& world, const Inputs& inputs, Journey& journey) {
  for (auto [player, watch] : world.query<const Player, SoundLoop>()) watch.on = inputs.of(player).held("rewind");
  for (const Player player : inputs.players()) {
    if (!inputs.of(player).held("rewind")) continue;
    const float hurried = 8 * inputs.dt;
    rewind(world, main_level, "gold", has_gold_moved(world, hurried) ? inputs.dt : hurried);
    journey.seconds_turned_back += inputs.dt;
    return;
  }
}

}  // namespace

void machines(Game& game) {
  game.system(Phase::control, turn_back).during(Act::play);
  game.on_exit(Act::play, [](Query<SoundLoop, With<Frog>> watches) {
    for (auto [watch] : watches) watch.on = false;
  });
  game.system(Phase::forces, follow_tracks);
  game.system(Phase::react, press_plates);
}

}  // namespace hopper
