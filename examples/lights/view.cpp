#include <algorithm>

#include "lights.hpp"

namespace lights {
namespace {

constexpr Color paper = Color::rgb(0xfff4dc), ink = Color::rgb(0x141020);

void caption(Canvas& canvas, std::string_view text, Vec2 at, float size, Align align = Align::center) {
  const TextStyle style{.size = size, .color = paper, .horizontal = align};
  const Vec2 extent = canvas.measure(text, style);
  const float left = align == Align::center ? extent.x / 2 : align == Align::end ? extent.x : 0;
  canvas.fill_rect(Box::at(at - Vec2{left + 2, 1}, extent + Vec2{4, 2}), ink.faded(0.6F));
  canvas.text(text, at, style);
}

/// A ring of the day's colours, with noon at the top.
void draw_dial(Canvas& canvas, const World& world) {
  constexpr Vec2 middle{14, 14}, corner{4, 4};
  const auto way_to = [](float hour) { return Rotation::from_degrees(hour * 15 + 90).forward(); };
  const auto cycle = world.content().fetch<DayCycle>("day.toml").value;
  if (!cycle) return;
  // Its many strokes are drawn once, and kept.
  canvas.target(Box::at(corner, middle * 2), {.keep_as = "dial"}, [&](Canvas& dial) {
    dial.fill_circle(middle, 13.5F, ink.faded(0.8F));
    for (int step = 0; step < 192; ++step) {
      const float hour = static_cast<float>(step) / 8;
      dial.line(middle + way_to(hour) * 9, middle + way_to(hour) * 12, cycle->at(hour).light, 0.7F);
    }
  });

  const auto& clock = world.get<DayClock>();
  const auto minutes = static_cast<int>(clock.hour * 60);
  canvas.line(corner + middle, corner + middle + way_to(static_cast<float>(clock.hour)) * 8, paper, 1.2F);
  caption(
      canvas,
      concat(minutes / 60, minutes % 60 < 10 ? ":0" : ":", minutes % 60, clock.is_held ? "  Time stands still" : ""),
      {37, 13}, 8, Align::start);
}

void draw_captions(Canvas& canvas, const World& world) {
  for (auto [entity, at, named] : world.query<Entity, const Transform, const Named>()) {
    if (world.has<Exhibit>(entity) || entity == canvas.pointed()) {
      caption(canvas, named.name.view(), canvas.to_screen(at.position + Vec2{0, 9}), 5.5F);
    }
  }
  float top = 6;
  for (auto [player, walker] : world.query<const Player, const Walker>()) {
    if (std::ranges::count(canvas.local_players(), player) == 0) continue;
    caption(canvas, concat("Effect: ", looks[walker.look % looks.size()].title), {hollow.max.x - 28, top}, 8,
            Align::end);
    top += 13;
  }
  caption(canvas,
          "Space: next effect   ·   T: hurry the clock   ·   Point at things, bump the blobs, and catch fireflies",
          {hollow.center().x, hollow.max.y - 10}, 5.5F);
}

}  // namespace

View make_view() {
  View view;
  view.camera = {.size = hollow.size(), .follow = Follow::none};
  view.sort_by_y(0);
  view.overlay(draw_dial);
  view.overlay(draw_captions);
  return view;
}

}  // namespace lights
