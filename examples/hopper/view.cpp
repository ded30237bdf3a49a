// What the maps and sprites do not show by themselves: stars, glows, the trails of golden things, and specks.

#include <memory>

#include "hopper.hpp"

namespace hopper {
namespace {

constexpr Color gold = Color::rgb(0xffd060), firefly_light = Color::rgb(0x90ffc0);
constexpr float puff_seconds = 0.5F;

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
  Random random = Random::seeded(2, "pollen");
  for (int i = 0; i < 28; ++i) {
    const float phase = random.angle(), pace = random.range(2, 7);
    const Vec2 drift{canvas.time() * pace, 6 * math::sin(canvas.time() * 0.7F + phase)};
    speck(canvas, Wrap{screen}.inside(random.point_in(screen) + drift), 1, Color::rgb(0xffd9a0).faded(0.4F));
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

struct ShownPuff {
  Puff puff;
  float age = 0;  ///< From 0 to 1.
};

void draw_puff(Canvas& canvas, const ShownPuff& shown) {
  Random random = Random::seeded(hash_value(shown.puff.position));
  for (int i = 0; i < math::to_int(shown.puff.size); ++i) {
    const Vec2 way = random.direction();
    const Vec2 flight = way * random.range(0.4F, 1) * shown.puff.size * ease_out(Ease::cubic, shown.age);
    speck(canvas, shown.puff.position + flight, shown.age < 0.4F ? 2 : 1, shown.puff.color.faded(2 - 2 * shown.age));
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

  const auto puffs = std::make_shared<std::vector<ShownPuff>>();
  view.on_cue<Puff>([puffs](Effects& effects, const Puff& puff) {
    puffs->push_back({puff});
    effects.shake(puff.shake);
  });
  view.draw(3, [puffs](Canvas& canvas, const World& /*world*/) {
    for (ShownPuff& shown : *puffs) {
      draw_puff(canvas, shown);
      shown.age += canvas.frame_seconds() / puff_seconds;
    }
    std::erase_if(*puffs, [](const ShownPuff& shown) { return shown.age >= 1; });
  });
  return view;
}

}  // namespace hopper
