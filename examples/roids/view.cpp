// How the arena looks. Nothing here can change the game, and all of it follows the game's time, so it rewinds too.

#include "roids.hpp"

namespace roids {
namespace {

void draw_sky(Canvas& canvas, const World& /*world*/) {
  canvas.sprite({.sheet = "art/nebula.png", .scale = {2.08F, 2.08F}}, {arena.center()});
  Random random = Random::seeded(1, "stars");
  for (int i = 0; i < 260; ++i) {
    const float nearness = math::pow(random.unit(), 4);
    const Vec2 at = Wrap{arena}.inside(random.point_in(arena) - Vec2{1 + 7 * nearness, 0} * canvas.time());
    const float twinkle = 0.75F + 0.25F * math::sin(canvas.time() * 2 + random.angle());
    const Color color = lerp(Color::rgb(0x9cc4ff), Color::rgb(0xffe6cc), random.unit());
    canvas.fill_circle(at, 0.7F + nearness, color.faded(twinkle * (0.45F + nearness)));
    if (nearness > 0.6F) canvas.glow(at, 9, color.faded(twinkle / 4));
  }
  canvas.sprite({.sheet = "art/planet.png", .tint = Color::rgb(0xb4b4c8)}, {{1010, 565}});
}

void draw_wind(Canvas& canvas, const World& world) {
  const Wind& wind = world.get<Wind>();
  if (wind.strength() <= 0) return;
  const Vec2 along = normalized(wind.gust);
  Random random = Random::seeded(2, "wind");
  for (int i = 0; i < 70; ++i) {
    const float pace = random.range(2, 5), phase = random.angle();
    const Vec2 head = Wrap{arena.grown(200)}.inside(random.point_in(arena.grown(200)) + wind.blown * pace);
    std::array<Vec2, 10> streak;
    for (std::size_t point = 0; point < streak.size(); ++point) {
      const Vec2 at = head - along * (static_cast<float>(point) * 4 * pace * wind.strength());
      streak[point] = at + perpendicular(along) * 7 * math::sin(dot(at, along) / 70 + phase);
    }
    // Three lengths on top of each other make it fade towards its tail.
    for (const std::size_t length : {10, 7, 4}) {
      canvas.polyline(std::span{streak}.first(length), Color::rgb(0x9fe8ff).faded(wind.strength() * pace / 36), 1.6F);
    }
  }
}

void glow_around(Canvas& canvas, Entity entity, float radius, Color color) {
  for (const Vec2 at : canvas.wrapped(canvas.transform_of(entity).position, radius)) canvas.glow(at, radius, color);
}

void draw_glows(Canvas& canvas, const World& world) {
  canvas.set_blend(Blend::add);
  for (auto [entity, sprite] : world.query<Entity, const Sprite, With<Ship>>()) {
    glow_around(canvas, entity, 60, sprite.tint.faded(0.3F));
  }
  for (auto [entity, sprite] : world.query<Entity, const Sprite, With<Shot>>()) {
    glow_around(canvas, entity, 28, sprite.tint.faded(0.6F));
  }
  for (auto [entity, collider, jelly] : world.query<Entity, const Collider, const Jelly*, With<Stunner>>()) {
    const bool is_about_to_spit = jelly && jelly->until_spit.ticks_left < static_cast<float>(world.ticks(0.6F));
    glow_around(canvas, entity, 30 + collider.radius * 2, jelly_color.faded(is_about_to_spit ? 1 : 0.45F));
  }
  for (auto [entity, lifetime] : world.query<Entity, const Lifetime, With<Pickup>>()) {
    const bool is_ending = lifetime.seconds - lifetime.age_ticks * world.dt() < 3;
    glow_around(canvas, entity, 54, Color{}.faded(0.25F + 0.15F * math::sin(canvas.time() * (is_ending ? 24 : 5))));
  }
}

void draw_shields_and_stuns(Canvas& canvas, const World& world) {
  canvas.set_blend(Blend::add);
  for (auto [entity, ship, sprite] : world.query<Entity, const Ship, const Sprite>()) {
    for (const Vec2 at : canvas.wrapped(canvas.transform_of(entity).position, 40)) {
      const bool blinks = ship.shield.ticks_left * world.dt() < 1.2F && world.tick() / 5 % 2 == 0;
      if (ship.shield.running() && !blinks) {
        canvas.fill_circle(at, 36, sprite.tint.faded(0.1F));
        canvas.stroke_circle(at, 36, sprite.tint.faded(0.8F), 2);
      }
      const auto frame = static_cast<std::uint16_t>(world.tick() / 3 % 4);
      if (ship.stun.running()) canvas.sprite({.sheet = "art/spark.toml", .frame = frame, .scale = {2.2F, 2.2F}}, {at});
    }
  }
}

void answer(Effects& effects, const Blast& blast) {
  // In the order of the causes.
  constexpr std::array sounds{"sounds/rock.ogg", "sounds/jelly.ogg", "sounds/crash.ogg",
                              "sounds/stun.ogg", "sounds/gift.ogg",  "sounds/arrival.ogg"};
  const bool breaks = blast.cause == Cause::rock || blast.cause == Cause::jelly;
  const float scale = (blast.size + 10) / 50;
  effects.play(Burst{"effects/blast.toml", {blast.position}, blast.color, scale});
  if (blast.cause == Cause::rock) effects.play(Burst{"effects/rubble.toml", {blast.position}, {}, scale});
  effects.play(Sound{.file = sounds[static_cast<std::size_t>(blast.cause)],
                     .pitch = breaks ? 1 / math::sqrt(scale) : 1,
                     .pitch_variation = breaks ? 0.1F : 0,
                     .is_placed = true,
                     .position = blast.position});
  if (!blast.caption.empty()) effects.play(FloatingText{.text = blast.caption, .position = blast.position, .size = 18});
  effects.shake(blast.size / 9);
  if (blast.cause == Cause::crash) effects.flash(blast.color.faded(0.3F));
}

}  // namespace

View make_view() {
  View view;
  view.camera.size = arena.size();
  view.smooth = true;
  view.draw(-1, draw_sky);
  view.draw(-1, draw_wind);
  view.draw(-1, draw_glows);
  view.draw(3, draw_shields_and_stuns);
  view.overlay(draw_screen);
  view.on_cue<Blast>(answer);
  view.on_cue<Jolt>([](Effects& effects, const Jolt& jolt) { effects.rumble(jolt.player, jolt.strength, 0.4F); });
  return view;
}

}  // namespace roids
