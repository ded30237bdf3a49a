#include "orrery/app/detail/window/rewinder.hpp"

#include <fmt/core.h>

#include "orrery/world/game.hpp"

namespace orrery::app {
namespace {

void draw_rewind_sign(Canvas& canvas, float seconds_left, float fraction_left) {
  const Box screen = canvas.area();
  const float unit = screen.size().y / 45;
  const Color ink = Color::rgb(0xbfe3ff);
  canvas.fill_rect(screen, Color::rgb(0x3070c0).faded(0.16F));
  canvas.fill_rect(Box::at({screen.min.x, screen.max.y - unit / 2}, {screen.size().x * fraction_left, unit / 2}), ink);
  const Vec2 middle{screen.min.x + 5.4F * unit, screen.max.y - 3 * unit};
  canvas.fill_rect(Box::around(middle + Vec2{0.7F * unit, 0}, Vec2{5.1F, 1.5F} * unit),
                   Color::rgb(0x0c1830).faded(0.9F));
  for (const float tip : {-3.6F, -2.2F}) {
    const Vec2 point = middle + Vec2{tip * unit, 0};
    canvas.fill_polygon({point, point + Vec2{1.4F, -0.9F} * unit, point + Vec2{1.4F, 0.9F} * unit}, ink);
  }
  canvas.text(fmt::format("{:.1f} s", seconds_left), middle,
              {.size = 1.7F * unit, .color = ink, .vertical = Align::center});
}

}  // namespace

void Rewinder::update(const Timeline& timeline, bool is_held) {
  const World& world = timeline.world();
  const bool was_on = std::exchange(is_on_, is_held && world.game().settings.rewind_seconds > 0 && world.tick() > 0);
  if (is_on_ && !was_on) ticks_at_start_ = timeline.rewindable_ticks();
}

float Rewinder::speed(const Timeline& timeline) const {
  if (!is_on_) return 1;
  // It starts at the speed of play, for small mistakes, and gathers pace for large ones.
  const auto rewound = static_cast<float>(ticks_at_start_ - timeline.rewindable_ticks());
  return math::clamp(rewound * timeline.world().dt(), 1.0F, 4.0F);
}

void Rewinder::draw(Canvas& canvas, const Timeline& timeline) const {
  if (!is_on_) return;
  const auto left = static_cast<float>(timeline.rewindable_ticks());
  draw_rewind_sign(canvas, left * timeline.world().dt(), left / static_cast<float>(math::max(ticks_at_start_, 1U)));
}

}  // namespace orrery::app
