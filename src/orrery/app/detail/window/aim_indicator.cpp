#include "orrery/app/detail/window/aim_indicator.hpp"

#include "orrery/logic/names.hpp"
#include "orrery/rpg/abilities.hpp"
#include "orrery/rpg/reach.hpp"

namespace orrery::app {
namespace {

void draw_disc(Canvas& canvas, Vec2 middle, float radius, Color color) {
  canvas.fill_circle(middle, radius, color.faded(0.2F));
  canvas.stroke_circle(middle, radius, color.faded(0.85F), 0.75F);
}

void draw_strip(Canvas& canvas, Vec2 from, Vec2 to, float half_width, bool has_point, Color color) {
  if (distance(from, to) < 1) return;
  const Vec2 along = normalized(to - from), across = perpendicular(along) * half_width;
  const Vec2 shoulder = to - along * (has_point ? math::min(2 * half_width, distance(from, to) / 2) : 0.01F);
  const std::array corners{from - across, shoulder - across, to, shoulder + across, from + across};
  canvas.fill_polygon(corners, color.faded(0.2F));
  canvas.stroke_polygon(corners, color.faded(0.85F), 0.75F);
}

}  // namespace

void draw_aim_indicators(Canvas& canvas, const World& world, Color color) {
  using rpg::Targeting;
  canvas.set_emissive(true);
  for (const Player player : canvas.local_players()) {
    const Entity actor = body_of(world, player);
    const auto* caster = world.find<rpg::Caster>(actor);
    const auto* rule = caster ? rpg::rules_of(world).find<rpg::AbilityRule>(caster->aiming) : nullptr;
    if (!rule || world.level_of(actor) != canvas.level()) continue;
    const rpg::Aim aim = rpg::aim_for(world, actor, *rule);
    // It goes with the sprite, which is between two ticks.
    const Vec2 shift = canvas.transform_of(actor).position - world.get<Transform>(actor).position;
    const Vec2 middle = rpg::middle_of(world, actor) + shift;
    const float radius = math::max(rule->radius, 3.0F);
    if (rule->aim == Targeting::self) continue;
    if (rule->aim == Targeting::direction) {
      draw_strip(canvas, middle, aim.to + shift, radius, true, color);
      continue;
    }
    canvas.stroke_circle(middle, rule->range, color.faded(0.35F), 0.5F);
    if (rule->aim == Targeting::line) {
      draw_strip(canvas, aim.from, aim.to, radius, false, color);
    } else if (rule->aim == Targeting::point) {
      draw_disc(canvas, aim.to + shift, radius, color);
    } else if (aim.target) {
      draw_disc(canvas, aim.to, math::max(radius, 9.0F), color);
    }
  }
}

}  // namespace orrery::app
