#include "lanes.hpp"

namespace lanes {

View make_view() {
  View view;
  view.camera = {.size = {1280, 720}, .follow = Follow::none, .center = Vec2{}};
  view.draw(0, [](Canvas& canvas, const World& world) {
    for (auto [unit, transform] : world.query<const Unit, const Transform>()) {
      const Color color = Color::rgb(unit.side == Side::west ? 0x40d0ff : 0xff7040);
      canvas.fill_circle(transform.position, kinds_of(world)[unit.kind].radius, color);
    }
  });
  return view;
}

}  // namespace lanes
