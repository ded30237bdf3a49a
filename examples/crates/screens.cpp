// The level select, and what is written over a level.

#include "crates.hpp"

namespace crates {
namespace {

constexpr float middle = screen.center().x;

void draw_panel(Canvas& canvas, Box box, Color color) {
  constexpr float radius = 10;
  const Box inner = box.grown(-radius);
  List<Vec2> outline;
  for (float degrees = 0;
       const Vec2 corner : {inner.max, {inner.min.x, inner.max.y}, inner.min, {inner.max.x, inner.min.y}}) {
    for (const float more : {0.0F, 30.0F, 60.0F, 90.0F})
      outline.push_back(corner + Rotation::from_degrees(degrees + more).forward() * radius);
    degrees += 90;
  }
  canvas.fill_polygon(outline, color);
}

void draw_medal(Canvas& canvas, Medal medal, Vec2 at, float scale, float opacity = 1) {
  canvas.sprite({"art/medals.toml", static_cast<std::uint16_t>(medal), 0, Color{}.faded(opacity), {scale, scale}},
                {at});
}

/// Of the first local player.
Vec2 pointer_of(const Canvas& canvas, const World& world) {
  return canvas.local_players().empty() ? Vec2{} : Inputs{world}.of(canvas.local_players()[0]).pointer();
}

void draw_button(Canvas& canvas, const World& world, Box box, std::string_view text, bool is_lit = false) {
  draw_panel(canvas, box, is_lit ? gold : ink.faded(box.contains(pointer_of(canvas, world)) ? 0.95F : 0.6F));
  write(canvas, text, box.center(), 18, is_lit ? ink : cream);
}

void draw_select(Canvas& canvas, const World& world) {
  const bool for_medals = world.get<Attempt>().for_medals;
  canvas.sprite({"art/title.png"}, {{middle, 84 + 3 * math::sin(canvas.time() * 1.5F)}});
  draw_button(canvas, world, casual_button, "Casual", !for_medals);
  draw_button(canvas, world, medal_button, "For medals", for_medals);
  draw_button(canvas, world, workshop_button, "Your levels");
  write(canvas, for_medals ? "Clicks are limited. The fewer, the finer the medal." : "Click as often as you like.",
        {middle, 236}, 17, cream);
  for (std::uint32_t level = 0; level < level_count; ++level) {
    const Puzzle puzzle = puzzle_of(world, level);
    const Box card = card_of(level);
    draw_panel(canvas, card, ink.faded(card.contains(pointer_of(canvas, world)) ? 0.95F : 0.7F));
    write(canvas, concat(level + 1), card.min + Vec2{20, 44}, 44, gold, Align::start);
    draw_medal(canvas, world.get<Cabinet>().medal_in(puzzle.map), card.min + Vec2{150, 46}, 0.5F);
    write(canvas, puzzle.title, card.min + Vec2{20, 98}, 18, cream, Align::start);
  }
}

/// A mark for each click that is allowed, with a medal on the last that earns it.
void draw_clicks(Canvas& canvas, const Puzzle& puzzle, const Attempt& attempt, bool for_medals) {
  if (!for_medals || puzzle.par > 6) return write(canvas, concat("clicks: ", attempt.clicks), {middle, 31}, 20, cream);
  const int limit = puzzle.clicks_for(Medal::bronze);
  const float left = middle - 18 * static_cast<float>(limit);
  draw_panel(canvas, {{left - 8, 12}, {2 * middle - left + 8, 50}}, ink.faded(0.6F));
  for (int click = 1; click <= limit; ++click) {
    const Vec2 at{left + 36 * static_cast<float>(click) - 18, 31};
    const Medal medal = puzzle.medal_for(click);
    const float opacity = click > attempt.clicks ? 1 : 0.25F;
    if (puzzle.clicks_for(medal) == click) {
      draw_medal(canvas, medal, at, 0.25F, click == attempt.clicks ? 1 : opacity);
    } else {
      canvas.fill_circle(at, 6, cream.faded(opacity));
    }
  }
}

void draw_win(Canvas& canvas, const World& world, const Attempt& attempt) {
  constexpr std::array names{"", "Cleared", "Bronze", "Silver", "Gold"};
  draw_panel(canvas, {{470, 170}, {810, 476}}, ink.faded(0.88F));
  canvas.glow({middle, 254}, 90, gold.faded(0.25F + 0.1F * math::sin(canvas.time() * 4)));
  draw_medal(canvas, attempt.won, {middle, 254}, 1);
  write(canvas,
        concat(names.at(static_cast<std::size_t>(attempt.won)), " in ", attempt.clicks,
               attempt.clicks == 1 ? " click" : " clicks"),
        {middle, 356}, 28, cream);
  const char* otherwise = puzzle_in_play(world).par == 0 ? "Build" : "All levels";
  draw_button(canvas, world, next_button, has_next_level(world) ? "Next level" : otherwise, true);
}

void draw_play(Canvas& canvas, const World& world) {
  const Attempt& attempt = world.get<Attempt>();
  const Puzzle puzzle = puzzle_in_play(world);
  const bool is_spent = is_out_of_clicks(world);
  const bool is_lost = is_spent && attempt.won == Medal::none && attempt.seconds_since_click > 3;
  write(canvas, concat(puzzle.map.empty() ? "" : concat(attempt.level + 1, "  "), puzzle.title), {20, 31}, 26, cream,
        Align::start);
  canvas.sprite({.sheet = "art/crate.png", .scale = {0.3F, 0.3F}}, {{34, 70}});
  write(canvas, concat("× ", world.query<With<Crate>>().size()), {54, 70}, 20, cream, Align::start);
  draw_clicks(canvas, puzzle, attempt, is_for_medals(world));
  draw_button(canvas, world, undo_button, "Undo (Z)", is_lost);
  draw_button(canvas, world, restart_button, "Restart", is_lost);
  draw_button(canvas, world, levels_button, puzzle.par == 0 ? "Build" : "Levels");
  if (attempt.won != Medal::none) return draw_win(canvas, world, attempt);

  write(canvas,
        is_lost               ? "Out of clicks. Undo, or start again."
        : attempt.clicks == 0 ? puzzle.hint
                              : "",
        {middle, 76}, 19, is_lost ? gold : mist);
  if (const Vec2 pointer = pointer_of(canvas, world); !is_spent && pointer.y > levels_button.max.y) {
    canvas.stroke_circle(pointer, blast_radius, cream.faded(0.25F), 1.5F);
  }
}

}  // namespace

void write(Canvas& canvas, std::string_view text, Vec2 at, float size, Color color, Align align) {
  canvas.text(text, at, {size, color, align, Align::center});
}

void draw_screen(Canvas& canvas, const World& world) {
  (world.state<Mode>() == Mode::play ? draw_play : draw_select)(canvas, world);
}

}  // namespace crates
