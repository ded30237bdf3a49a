// What the maps and sprites do not show by themselves: stars, glows, and the trails of golden things.

#include "hopper.hpp"

namespace hopper {
namespace {

constexpr Color gold = Color::rgb(0xffd060), firefly_light = Color::rgb(0x90ffc0);

void speck(Canvas& canvas, Vec2 at, float size, Color color) {
  canvas.fill_rect(Box::at({math::round(at.x - size / 2), math::round(at.y - size / 2)}, {size, size}), color);
}

void draw_stars(Canvas& canvas, const World& /*world*/) {
  Random random = Random::seeded(1, "stars");
  for (int i = 0; i < 90; ++i) {
    const Vec2 at = random.point_in({{0, 0}, {screen.max.x, 80}});
    const float twinkle = 0.65F + 0.35F * math::sin(canvas.time() * 2 + random.angle());
    speck(canvas, at, 1, Color::rgb(0xffeedd).faded(twinkle * (1 - at.y / 80)));
  }
}

/// Each golden thing shows the way that it would go back.
void draw_trails(Canvas& canvas, const World& world) {
  for (auto [entity, sprite, at] : world.query<Entity, const Sprite, const Transform, With<Rewindable>>()) {
    const bool is_going_back = is_rewinding(world, entity);
    Vec2 last = at.position;
    for (int step = 1; step <= 24; ++step) {
      const Transform* then = find_past<Transform>(world, entity, static_cast<float>(step) / 10);
      if (!then || distance(then->position, last) < 3) continue;
      last = then->position;
      const float strength = 1 - static_cast<float>(step) / 28;
      speck(canvas, last, 2, gold.faded(strength * (is_going_back ? 1 : 0.4F)));
      if (!is_going_back || step % 4 != 0) continue;
      Sprite ghost = sprite;
      ghost.tint = Color{}.faded(strength * 0.4F);
      canvas.sprite(ghost, *then);
    }
    canvas.glow(canvas.transform_of(entity).position, 34, gold.faded(is_going_back ? 0.55F : 0.2F));
  }
}

void draw_lights(Canvas& canvas, const World& world) {
  canvas.set_blend(Blend::add);
  const auto fireflies = world.query<const Transform, With<Firefly>>();
  for (auto [at] : fireflies) {
    canvas.glow(at.position, 20, firefly_light.faded(0.35F + 0.1F * math::sin(canvas.time() * 4 + at.position.x)));
  }
  for (auto [at] : world.query<const Transform, With<Doorway>>()) {
    if (fireflies.empty()) canvas.glow(at.position - Vec2{0, 12}, 36, firefly_light.faded(0.4F));
  }
}

/// A watch runs backwards over each frog that is turning it.
void draw_watches(Canvas& canvas, const World& world) {
  if (world.state<Act>() != Act::play) return;
  for (auto [entity, player] : world.query<Entity, const Player, With<Character>>()) {
    if (!Inputs{world}.of(player).held("rewind")) continue;
    const Vec2 at = canvas.transform_of(entity).position - Vec2{0, 24};
    canvas.glow(at, 16, gold.faded(0.5F));
    canvas.fill_circle(at, 5, Color::rgb(0xfffbe0));
    canvas.stroke_circle(at, 5, Color::rgb(0xc47a2c), 1.5F);
    for (const float hand : {3.8F, 2.4F}) {
      canvas.line(at, at + Rotation::from_radians(-canvas.time() * hand * hand).forward() * hand, Color::rgb(0x17122b));
    }
  }
}

}  // namespace

View make_view() {
  View view;
  view.camera = {.size = screen.size(), .follow = Follow::none};
  view.draw(-3, draw_stars);
  view.draw(-1, draw_trails);
  view.draw(2, draw_lights);
  view.draw(3, draw_watches);
  view.overlay(draw_screen);
  view.on_cue<Tumbled>([](Effects& effects, const Tumbled& tumbled) {
    effects.play(Burst{"effects/splash.toml", {tumbled.position}});
    effects.shake(3);
  });
  return view;
}

}  // namespace hopper
