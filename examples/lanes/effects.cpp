// Shots and blasts. Each is drawn from its cue and its age alone.

#include <memory>

#include "view.hpp"

namespace lanes {
namespace {

constexpr Color fire = Color::rgb(0xff9a3c);

struct Effect {
  void (*draw)(Canvas&, const Occasion&, const Stats&, float seconds);
  Occasion occasion;
};

void draw_sparks(Canvas& canvas, Vec2 at, float size, Color color, float age) {
  if (age < 0 || age >= 1) return;
  canvas.glow(at, size * 1.7F, color.faded(0.4F - age));
  canvas.glow(at, size * 0.6F, white.faded(0.7F - age * 3));
  Random random = Random::seeded(hash_value(at));
  for (int i = 0; i < 4 + math::to_int(size / 2); ++i) {
    const Vec2 way = random.direction();
    const Vec2 flight = way * (random.range(0.6F, 2.2F) * size);
    const float life = 1 - age / random.range(0.5F, 1);
    const Vec2 head = at + flight * ease_out(Ease::cubic, age);
    if (life > 0) canvas.line(head - flight * (0.2F * life), head, lerp(color, white, life - 0.4F), 0.6F + 2 * life);
  }
}

void draw_blast(Canvas& canvas, Vec2 at, float radius, Color color, float age) {
  if (age < 0 || age >= 1) return;
  Random random = Random::seeded(hash_value(at), "fireballs");
  // Small blasts come in heaps, which would add up to plain white.
  for (int i = 0; i < math::to_int(radius / 10); ++i) {
    const Vec2 way = random.direction();
    const Vec2 ball = at + way * (radius * random.range(0.2F, 0.8F) * ease_out(Ease::quart, age));
    canvas.glow(ball, radius * (0.45F + 0.4F * age), lerp(color, fire, age * 2).faded(0.4F - age * 0.55F));
  }
  const float ring = ease_out(Ease::cubic, age * 1.5F);
  canvas.stroke_circle(at, radius * 1.15F * ring, color.faded(1.6F * (1 - ring)), 1 + radius / 14 * (1 - ring));
  draw_sparks(canvas, at, radius * 0.7F, color, age);
}

void draw_shot(Canvas& canvas, const Occasion& shot, const Stats& stats, float seconds) {
  const Color light = light_of(shot.side);
  const Vec2 way = normalized(shot.at - shot.from), muzzle = shot.from + way * (stats.radius * 1.2F + 2);
  if (stats.weapon != Weapon::claw) canvas.glow(muzzle, 8 + stats.radius * 0.7F, light.faded(1 - seconds * 6));
  switch (stats.weapon) {
    case Weapon::claw: {
      const float size = 4 + math::sqrt(static_cast<float>(stats.damage)) * 0.6F;
      return draw_sparks(canvas, lerp(muzzle, shot.at, 0.4F), size, light, seconds / 0.35F);
    }
    case Weapon::bolt:
      if (const float flown = seconds / 0.16F; flown < 1) {
        const Vec2 head = lerp(muzzle, shot.at, flown), tail = lerp(muzzle, shot.at, math::max(flown - 0.3F, 0.0F));
        canvas.line(tail, head, light.faded(0.6F), 5);
        canvas.line(tail, head, white, 1.6F);
        canvas.glow(head, 12, light);
      }
      return draw_sparks(canvas, shot.at, 8, light, (seconds - 0.14F) / 0.3F);
    case Weapon::beam:
      if (const float left = 1 - seconds / 0.28F; left > 0) {
        canvas.line(muzzle, shot.at, color_of(shot.side).faded(0.45F * left), 10 * left);
        canvas.line(muzzle, shot.at, lerp(light, white, left - 0.3F).faded(left * 1.5F), 3 * left);
      }
      return draw_sparks(canvas, shot.at, 11, light, seconds / 0.35F);
    case Weapon::flame: {
      Random random = Random::seeded(shot.tick);
      for (int i = 0; i < 22; ++i) {
        const Vec2 end = shot.at + random.point_in(Box::around({}, Vec2{0.6F, 0.6F} * stats.splash));
        const float age = seconds / 0.36F - static_cast<float>(i) / 26;
        if (age <= 0 || age >= 1) continue;
        const Color color = lerp(light, color_of(shot.side), age * 1.6F).faded(0.65F * (1 - age));
        canvas.glow(lerp(muzzle, end, ease_out(Ease::quad, age)), 7 + 24 * age, color);
      }
      return;
    }
    case Weapon::shell: return;
  }
}

void draw_landing(Canvas& canvas, const Occasion& landing, const Stats& stats, float seconds) {
  const Color light = light_of(landing.side);
  if (const float left = 1 - seconds / 0.45F; stats.is_strike() && left > 0) {
    for (const float width : {56.0F, 34.0F, 14.0F}) {
      const Color color = lerp(white, color_of(landing.side), width / 40).faded(0.7F * left);
      canvas.line(landing.at, landing.at - Vec2{0, 700}, color, width * left);
    }
    canvas.glow(landing.at, stats.splash, white.faded(0.5F * left));
  }
  draw_blast(canvas, landing.at, stats.splash, light, seconds / 0.7F);
}

void draw_wreck(Canvas& canvas, const Occasion& wreck, const Stats& stats, float seconds) {
  draw_blast(canvas, wreck.at, stats.radius * (stats.is_tower() ? 3.4F : 2), color_of(wreck.side),
             seconds / (0.4F + stats.radius / 40));
  Random random = Random::seeded(wreck.tick);
  for (int i = 0; stats.is_tower() && i < 7; ++i) {
    const Vec2 at = wreck.at + random.direction() * stats.radius;
    draw_blast(canvas, at, stats.radius, fire, (seconds - 0.13F * static_cast<float>(i)) / 0.6F);
  }
}

}  // namespace

void add_effects(View& view, std::int16_t layer) {
  const auto running = std::make_shared<std::vector<Effect>>();
  view.on_cue<Fired>([running](Effects&, const Fired& cue) { running->push_back({draw_shot, cue.occasion}); });
  view.on_cue<Impact>([running](Effects& effects, const Impact& cue) {
    running->push_back({draw_landing, cue.occasion});
    const bool fell_from_orbit = cue.occasion.from == cue.occasion.at;
    if (fell_from_orbit) effects.shake(5);
  });
  view.on_cue<Wrecked>([running](Effects& effects, const Wrecked& cue) {
    running->push_back({draw_wreck, cue.occasion});
    if (cue.occasion.kind >= first_card) return;
    effects.shake(12, 0.8F);
    effects.flash(light_of(cue.occasion.side).faded(0.3F), 0.4F);
    effects.rumble(player_of(cue.occasion.side), 0.8F, 0.6F);
  });

  view.draw(layer, [running](Canvas& canvas, const World& world) {
    // Those from a future that a rewind has undone go too.
    std::erase_if(*running, [&](const Effect& effect) {
      return effect.occasion.tick >= world.tick() || effect.occasion.tick + world.ticks(1.6F) < world.tick();
    });
    canvas.set_blend(Blend::add);
    for (const auto& [draw, occasion] : *running) {
      const float seconds = canvas.time() - static_cast<float>(occasion.tick) * world.dt();
      draw(canvas, occasion, kinds_of(world)[occasion.kind], math::max(seconds, 0.0F));
    }
  });
}

}  // namespace lanes
