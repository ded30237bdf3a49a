#include "orrery/app/draw_paths.hpp"

#include "orrery/logic/navigation.hpp"
#include "orrery/render/canvas.hpp"
#include "orrery/world/world.hpp"

namespace orrery {

void draw_paths(Canvas& canvas, const World& world) {
  constexpr Color way_color = Color::rgb(0xffffff), waiting_color = Color::rgb(0xffe040),
                  lost_color = Color::rgb(0xff3030);
  const float pen = canvas.area().size().y / 480;
  for (const auto [entity, navigator, journey] :
       world.query<Entity, const Navigator, const nav::Journey, With<Transform>>().in(canvas.level())) {
    Vec2 from = canvas.transform_of(entity).position;
    if (navigator.status == Travel::searching || navigator.status == Travel::no_way) {
      canvas.line(from, journey.goal, navigator.status == Travel::no_way ? lost_color : waiting_color, pen);
    }
    for (const Vec2 point : way_ahead(world, entity)) {
      canvas.line(std::exchange(from, point), point, way_color, pen);
      canvas.fill_circle(point, 2 * pen, way_color);
    }
  }
}

}  // namespace orrery
