// How a level looks. Nothing here can change the game, and all of it follows the game's time, so it rewinds too.

#include <memory>

#include "crates.hpp"

namespace crates {
namespace {

constexpr float burst_seconds = 1.3F;
constexpr Color ink = Color::rgb(0x2b2140), steel = Color::rgb(0xa9b8d0), hemp = Color::rgb(0xf0cf8e),
                flame = Color::rgb(0xff8a2a), spark = Color::rgb(0xffe9a0);

void draw_sky(Canvas& canvas, const World& /*world*/) {
  canvas.sprite({.sheet = "art/sky.png", .scale = {1.03F, 1.03F}}, {screen.center()});
  Random random = Random::seeded(4, "clouds");
  for (int i = 0; i < 7; ++i) {
    const float size = random.range(0.45F, 1.1F);
    const Vec2 start{static_cast<float>(i) * 245, random.range(120, 560)};
    const Vec2 at = Wrap{screen.grown(220)}.inside(start + Vec2{9 * size * canvas.time(), 0});
    canvas.sprite(
        {.sheet = "art/cloud.png", .tint = Color{}.faded(0.2F + size / 4), .scale = {i % 2 == 0 ? size : -size, size}},
        {at});
  }
}

void draw_cord(Canvas& canvas, Points points, Color color, float width) {
  canvas.polyline(points, ink, width + 2.5F);
  canvas.polyline(points, color, width);
}

/// A rope sags when it is slack, and a spring is a zigzag.
void draw_tie(Canvas& canvas, const Joint& joint, Vec2 from, Vec2 to, Color color) {
  const float slack = math::sqrt(math::max(joint.length * joint.length - length_squared(to - from), 0.0F));
  std::array<Vec2, 19> points;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const float share = static_cast<float>(i) / (points.size() - 1);
    const float coil = i < 2 || i + 2 >= points.size() ? 0.0F : i % 2 == 0 ? 7.0F : -7.0F;
    points[i] = lerp(from, to, share) + (joint.spring.hertz > 0 ? perpendicular(normalized(to - from)) * coil
                                                                : Vec2{0, 1.6F * slack * share * (1 - share)});
  }
  draw_cord(canvas, points, color, 3);
}

/// Calls `draw(joint, on_a, on_b, color)`. What a blast can break is the colour of rope.
template <class Draw>
void each_joint(const Canvas& canvas, const World& world, Draw draw) {
  for (auto [entity, joint] : world.query<Entity, const Joint, With<JointState>>()) {
    if (!world.alive(joint.a) || (joint.b && !world.alive(joint.b))) continue;
    const auto [on_a, on_b] = ends_of(joint, [&canvas](Entity end) { return canvas.transform_of(end); });
    draw(joint, on_a, on_b, world.has<Frail>(entity) ? hemp : steel);
  }
}

void draw_pin(Canvas& canvas, Vec2 at, Color color) {
  canvas.fill_circle(at, 7, ink);
  canvas.fill_circle(at, 5, color);
  canvas.fill_circle(at, 1.8F, ink);
}

void draw_ropes_and_rails(Canvas& canvas, const World& world) {
  each_joint(canvas, world, [&canvas](const Joint& joint, Vec2 on_a, Vec2 on_b, Color color) {
    if (joint.kind == JointKind::distance) draw_tie(canvas, joint, on_a, on_b, color);
    if (joint.kind == JointKind::prismatic) {
      draw_cord(canvas, {on_b + joint.axis * joint.limit.low, on_b + joint.axis * joint.limit.high}, color, 4);
    }
    if (joint.kind == JointKind::distance) draw_pin(canvas, on_b, color);
  });
}

void draw_pins_and_fuses(Canvas& canvas, const World& world) {
  each_joint(canvas, world, [&canvas](const Joint& joint, Vec2 on_a, Vec2 /*on_b*/, Color color) {
    if (joint.kind != JointKind::distance) draw_pin(canvas, on_a, color);
  });
  canvas.set_blend(Blend::add);
  for (auto [entity, keg, sprite] : world.query<Entity, const Keg, const TileSprite>()) {
    if (keg.fuse.running()) canvas.glow(canvas.transform_of(entity) * sprite.area.center(), 60, spark.faded(0.9F));
  }
}

// Each particle's place follows from the burst's age, so there is nothing to keep for it.

void draw_smoke(Canvas& canvas, const Burst& burst, float age, Random& random) {
  for (int i = 0; i < 16; ++i) {
    const Vec2 way = random.direction();
    const float reach = random.range(0.12F, 0.55F), life = age / random.range(0.5F, 1);
    const Vec2 at =
        burst.position + way * (burst.radius * reach * ease_out(Ease::expo, age * 1.5F)) - Vec2{0, 60 * age * age};
    const float size =
        burst.radius * (0.34F - 0.3F * reach) * ease_out(Ease::expo, age * 5) * (1 - ease_in(Ease::quad, life));
    const float cooled = age * (3.5F + 8 * reach);
    const Color color =
        cooled < 1 ? lerp(spark, flame, cooled) : lerp(flame, Color::rgb(0x6d5c7c), (cooled - 1) * 1.5F);
    if (size <= 0) continue;
    canvas.fill_circle(at, size, lerp(color, ink, 0.22F));
    canvas.fill_circle(at - Vec2{0.1F, 0.14F} * size, size * 0.8F, color);
  }
}

void draw_fire(Canvas& canvas, const Burst& burst, float age, Random& random) {
  const float ring = ease_out(Ease::quart, age * 2.8F);
  canvas.set_blend(Blend::add);
  canvas.glow(burst.position, burst.radius * 1.5F, flame.faded(0.7F - age * 2.5F));
  canvas.glow(burst.position, burst.radius * 0.6F, Color{}.faded(1 - age * 6));
  canvas.stroke_circle(burst.position, burst.radius * ring, Color{}.faded(2 * (1 - ring)), 1.5F + 12 * (1 - ring));
  for (int i = 0; i < 34; ++i) {
    const Vec2 way = random.direction();
    const Vec2 flight = way * random.range(0.6F, 1.7F) * burst.radius;
    const float life = 1 - age / random.range(0.25F, 0.7F);
    const Vec2 head = burst.position + flight * ease_out(Ease::quart, age * 1.4F) + Vec2{0, 150 * age * age};
    if (life > 0)
      canvas.line(head - flight * (0.16F * life * life) - way * 2, head, lerp(flame, spark, life).faded(3 * life),
                  1 + 2.5F * life);
  }
  canvas.set_blend(Blend::normal);
}

void draw_confetti(Canvas& canvas, const Burst& burst, float age, Random& random) {
  constexpr std::array colors{spark, Color::rgb(0xff6f91), Color::rgb(0x6fe3c1), Color{}};
  const Vec2 inward = normalized(screen.center() - burst.position) + Vec2{0, -0.6F};
  for (std::size_t i = 0; i < 16; ++i) {
    const Vec2 way = inward + random.direction() * 0.7F;
    const Vec2 flight = way * random.range(40, 110);
    canvas.set_transform({burst.position + flight * ease_out(Ease::quart, age) + Vec2{0, 70 * age * age},
                          Rotation::from_radians(random.range(-12, 12) * age)});
    canvas.fill_rect(Box::around({}, {5, 2.5F}), colors[i % colors.size()].faded(3 * (1 - age)));
  }
  canvas.set_transform({});
}

void draw_burst(Canvas& canvas, const Burst& burst) {
  const float age = math::max(canvas.time() - burst.seconds, 0.0F) / burst_seconds;
  if (age >= 1) return;
  Random random = Random::seeded(hash_value(burst.position));
  if (burst.radius == 0) return draw_confetti(canvas, burst, age, random);
  draw_smoke(canvas, burst, age, random);
  draw_fire(canvas, burst, age, random);
}

}  // namespace

View make_view() {
  View view;
  view.camera = {.size = screen.size(), .follow = Follow::none};
  view.smooth = true;
  view.draw(-9, draw_sky);
  view.draw(-1, draw_ropes_and_rails);
  view.draw(1, draw_pins_and_fuses);
  view.overlay(draw_screen);
  view.on_input([](const World& world, Player player, PlayerInput& input) {
    if (Inputs{world}.of(player).pressed("undo")) input.commands.push_back(Any{Undo{}});
  });

  const auto bursts = std::make_shared<std::vector<Burst>>();
  view.on_cue<Burst>([bursts](Effects& effects, const Burst& burst) {
    bursts->push_back(burst);
    effects.shake(burst.radius / 22);
    if (burst.radius > blast_radius) effects.flash(spark.faded(0.25F));
  });
  view.draw(2, [bursts](Canvas& canvas, const World& world) {
    // Old bursts are kept as long as a rewind can reach them, and those of an undone future are dropped.
    const float now = static_cast<float>(world.tick()) * world.dt();
    const float oldest = now - world.game().settings.rewind_seconds;
    std::erase_if(*bursts, [&](const Burst& burst) { return burst.seconds >= now || burst.seconds < oldest; });
    for (const Burst& burst : *bursts) draw_burst(canvas, burst);
  });
  return view;
}

}  // namespace crates
