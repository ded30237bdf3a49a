// Shots and blasts, with their sounds. Streaks join two points, so they are drawn here; the rest is in assets/effects.

#include <memory>

#include "view.hpp"

namespace lanes {
namespace {

struct Streak {
  void (*draw)(Canvas&, const Occasion&, const Stats&, float seconds);
  Occasion occasion;
};

Vec2 muzzle_of(const Occasion& shot, const Stats& stats) {
  return shot.from + normalized(shot.at - shot.from) * (stats.radius * 1.2F + 2);
}

void draw_shot(Canvas& canvas, const Occasion& shot, const Stats& stats, float seconds) {
  const Color light = light_of(shot.side);
  const Vec2 muzzle = muzzle_of(shot, stats);
  if (stats.weapon != Weapon::claw) canvas.glow(muzzle, 8 + stats.radius * 0.7F, light.faded(1 - seconds * 6));
  switch (stats.weapon) {
    case Weapon::bolt:
      if (const float flown = seconds / 0.16F; flown < 1) {
        const Vec2 head = lerp(muzzle, shot.at, flown), tail = lerp(muzzle, shot.at, math::max(flown - 0.3F, 0.0F));
        canvas.line(tail, head, light.faded(0.6F), 5);
        canvas.line(tail, head, white, 1.6F);
        canvas.glow(head, 12, light);
      }
      return;
    case Weapon::beam:
      if (const float left = 1 - seconds / 0.28F; left > 0) {
        canvas.line(muzzle, shot.at, color_of(shot.side).faded(0.45F * left), 10 * left);
        canvas.line(muzzle, shot.at, lerp(light, white, left - 0.3F).faded(left * 1.5F), 3 * left);
      }
      return;
    default: return;
  }
}

void draw_strike(Canvas& canvas, const Occasion& strike, const Stats& stats, float seconds) {
  const float left = 1 - seconds / 0.45F;
  if (left <= 0) return;
  for (const float width : {56.0F, 34.0F, 14.0F}) {
    const Color color = lerp(white, color_of(strike.side), width / 40).faded(0.7F * left);
    canvas.line(strike.at, strike.at - Vec2{0, 700}, color, width * left);
  }
  canvas.glow(strike.at, stats.splash, white.faded(0.5F * left));
}

/// A crowd makes many of each, so few play at once.
void sound(Effects& effects, Name file, Vec2 at, float pitch = 1) {
  effects.play(
      Sound{.file = file, .pitch = pitch, .pitch_variation = 0.12F, .is_placed = true, .position = at, .most = 3});
}

void fire(Effects& effects, const Occasion& shot, const Stats& stats) {
  // In the order of the weapons.
  constexpr std::array sounds{"sounds/claw.ogg", "sounds/bolt.ogg", "sounds/beam.ogg", "sounds/flame.ogg",
                              "sounds/shell.ogg"};
  sound(effects, sounds[static_cast<std::size_t>(stats.weapon)], shot.from);
  const Color light = light_of(shot.side);
  const Transform muzzle{muzzle_of(shot, stats), Rotation::facing(shot.at - shot.from)};
  if (stats.weapon == Weapon::flame) {
    effects.play(
        Burst{"effects/flame.toml", muzzle, light, (distance(muzzle.position, shot.at) + stats.splash / 2) / 70});
  } else if (stats.weapon != Weapon::shell) {
    const Vec2 at = stats.weapon == Weapon::claw ? lerp(muzzle.position, shot.at, 0.4F) : shot.at;
    effects.play(Burst{"effects/sparks.toml", {at}, light, 0.4F + math::sqrt(static_cast<float>(stats.damage)) / 14});
  }
}

void land(Effects& effects, const Occasion& landing, const Stats& stats) {
  effects.play(Burst{"effects/blast.toml", {landing.at}, light_of(landing.side), stats.splash / 50});
  sound(effects, stats.is_strike() ? "sounds/strike.ogg" : "sounds/blast.ogg", landing.at);
  if (stats.is_strike()) effects.shake(5);
}

void wreck(Effects& effects, const Occasion& fallen, const Stats& stats) {
  effects.play(Burst{
      "effects/blast.toml", {fallen.at}, color_of(fallen.side), stats.radius / (stats.is_tower() ? 15.0F : 25.0F)});
  if (!stats.is_tower()) return sound(effects, "sounds/wreck.ogg", fallen.at, math::sqrt(14 / stats.radius));
  effects.play(Burst{"effects/ruin.toml", {fallen.at}, {}, stats.radius / 30});
  effects.shake(12, 0.8F);
  effects.flash(light_of(fallen.side).faded(0.3F), 0.4F);
  effects.rumble(player_of(fallen.side), 0.8F, 0.6F);
}

const Stats& stats_of(const Effects& effects, const Occasion& occasion) {
  return kinds_of(effects.world())[occasion.kind];
}

}  // namespace

void add_effects(View& view, std::int16_t layer) {
  const auto running = std::make_shared<std::vector<Streak>>();
  view.on_cue<Fired>([running](Effects& effects, const Fired& cue) {
    fire(effects, cue.occasion, stats_of(effects, cue.occasion));
    running->push_back({draw_shot, cue.occasion});
  });
  view.on_cue<Impact>([running](Effects& effects, const Impact& cue) {
    const Stats& stats = stats_of(effects, cue.occasion);
    land(effects, cue.occasion, stats);
    if (stats.is_strike()) running->push_back({draw_strike, cue.occasion});
  });
  view.on_cue<Wrecked>(
      [](Effects& effects, const Wrecked& cue) { wreck(effects, cue.occasion, stats_of(effects, cue.occasion)); });

  view.draw(layer, [running](Canvas& canvas, const World& world) {
    // Those from a future that a rewind has undone go too.
    std::erase_if(*running, [&](const Streak& streak) {
      return streak.occasion.tick >= world.tick() || streak.occasion.tick + world.ticks(0.5F) < world.tick();
    });
    canvas.set_blend(Blend::add);
    for (const auto& [draw, occasion] : *running) {
      const float seconds = canvas.time() - static_cast<float>(occasion.tick) * world.dt();
      draw(canvas, occasion, kinds_of(world)[occasion.kind], math::max(seconds, 0.0F));
    }
  });
}

}  // namespace lanes
