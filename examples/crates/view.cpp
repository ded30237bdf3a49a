// How a level looks. Nothing here can change the game, and all of it follows the game's time, so it rewinds too.

#include "crates.hpp"

namespace crates {
namespace {

constexpr Color steel = Color::rgb(0xa9b8d0), hemp = Color::rgb(0xf0cf8e);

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

void draw_ropes_and_rails(Canvas& canvas, const World& world) {
  each_joint(canvas, world, [&canvas](const Joint& joint, Vec2 on_a, Vec2 on_b, Color color) {
    if (joint.kind == JointKind::distance) draw_tie(canvas, joint, on_a, on_b, color);
    if (joint.kind == JointKind::prismatic) {
      draw_cord(canvas, {on_b + joint.axis * joint.limit.low, on_b + joint.axis * joint.limit.high}, color, 4);
    }
    if (joint.kind == JointKind::distance) draw_pin(canvas, on_b, color);
  });
}

void draw_pins(Canvas& canvas, const World& world) {
  each_joint(canvas, world, [&canvas](const Joint& joint, Vec2 on_a, Vec2 /*on_b*/, Color color) {
    if (joint.kind != JointKind::distance) draw_pin(canvas, on_a, color);
  });
}

void answer(Effects& effects, const Blast& blast) {
  const float scale = blast.radius / blast_radius;
  effects.play(Burst{"effects/blast.toml", {blast.position}, {}, scale});
  effects.play(Sound{.file = "sounds/blast.ogg",
                     .pitch = 1 / math::sqrt(scale),
                     .pitch_variation = 0.1F,
                     .is_placed = true,
                     .position = blast.position});
  effects.shake(blast.radius / 22);
  if (scale > 1) effects.flash(Color::rgb(0xffe9a0).faded(0.25F));
}

}  // namespace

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

void draw_pin(Canvas& canvas, Vec2 at, Color color) {
  canvas.fill_circle(at, 7, ink);
  canvas.fill_circle(at, 5, color);
  canvas.fill_circle(at, 1.8F, ink);
}

View make_view() {
  View view;
  view.camera = {.size = screen.size(), .follow = Follow::none};
  view.smooth = true;
  view.draw(-9, draw_sky);
  view.draw(-1, draw_ropes_and_rails);
  view.draw(1, draw_pins);
  view.overlay(draw_screen);
  view.on_input([](const World& world, Player player, PlayerInput& input) {
    if (Inputs{world}.of(player).pressed("undo")) input.commands.push_back(Any{Undo{}});
  });
  view.on_cue<Blast>(answer);
  return view;
}

}  // namespace crates
