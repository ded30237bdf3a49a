// The words over the picture: the keys, the bar along the top of a stage, and the ending.

#include "hopper.hpp"

namespace hopper {
namespace {

constexpr Color ink = Color::rgb(0x17122b), cream = Color::rgb(0xfff3e0), gold = Color::rgb(0xffd060);
constexpr float middle = screen.center().x;

void write(Canvas& canvas, std::string_view words, Vec2 at, float size, Color color = cream,
           Align align = Align::center) {
  canvas.text(words, at + Vec2{0.6F, 0.6F}, {size, ink, align, Align::center});
  canvas.text(words, at, {size, color, align, Align::center});
}

void draw_prompt(Canvas& canvas, std::string_view words) {
  write(canvas, words, {middle, 146 + math::sin(canvas.time() * 4)}, 11);
}

/// The first stage's own signs teach the first frog's keys.
void draw_other_keys(Canvas& canvas) {
  write(canvas, "Second frog: arrows, Enter, Right Shift, Delete          Pad: stick, A, X, Y", {middle, 248}, 7,
        Color::rgb(0xa6b0cc));
}

void draw_ending(Canvas& canvas, const World& world) {
  const Journey& journey = world.get<Journey>();
  write(canvas, "Home before dark", {middle, 50}, 24, gold);
  write(canvas,
        concat(math::to_int(journey.seconds), " seconds on the road, ", math::to_int(journey.seconds_turned_back),
               " of them with the watch running back\nTumbles: ", journey.tumbles),
        {middle, 84}, 9);
  if (world.seconds_in<Act>() > 2) draw_prompt(canvas, "Press Space to set out again");
}

void draw_bar(Canvas& canvas, const World& world) {
  const Journey& journey = world.get<Journey>();
  write(canvas, concat(journey.stage + 1, "/", stages.size(), "  ", journey.now().title), {6, 9}, 8, cream,
        Align::start);
  write(canvas, "Hold T to retry", {screen.max.x - 26, 9}, 7, Color::rgb(0xa6b0cc), Align::end);
  canvas.fill_rect(Box::at({screen.max.x - 80, 15}, {54 * journey.retry_held / retry_seconds, 2}), cream);

  for (auto [entity] : world.query<Entity, With<Rewindable>>()) {
    const bool is_going_back = is_rewinding(world, entity);
    if (is_going_back) canvas.fill_rect(screen, gold.faded(0.03F));
    write(canvas, concat(is_going_back ? "◀◀ " : "Hold Shift: ", math::to_int(seconds_recorded(world, entity)), " s"),
          {middle, 9}, 8, gold);
    break;  // They all keep the same time.
  }
}

}  // namespace

void draw_screen(Canvas& canvas, const World& world) {
  const float seconds = world.seconds_in<Act>();
  switch (world.state<Act>()) {
    case Act::title: return;
    case Act::ending: return draw_ending(canvas, world);
    case Act::cleared: return canvas.fill_rect(screen, ink.faded(seconds * seconds));
    case Act::play:
      draw_bar(canvas, world);
      if (world.get<Journey>().stage == 0) draw_other_keys(canvas);
      if (seconds < 0.3F) canvas.fill_rect(screen, ink.faded(1 - seconds / 0.3F));
  }
}

}  // namespace hopper
