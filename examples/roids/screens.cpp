// What is written over the arena in each mode.

#include "roids.hpp"

namespace roids {
namespace {

constexpr Color white{}, grey = Color::rgb(0x9aa3cc), gold = Color::rgb(0xffd98a), night = Color::rgb(0x0a0b20);
constexpr float middle = arena.center().x;

void write(Canvas& canvas, std::string_view text, Vec2 at, float size, Color color, Align align = Align::center) {
  canvas.text(text, at + Vec2{1, 2}, {size, night.faded(static_cast<float>(color.a) / 320), align, Align::center});
  canvas.text(text, at, {size, color, align, Align::center});
}

Color pulsing(const Canvas& canvas, Color color) { return color.faded(0.75F + 0.25F * math::sin(canvas.time() * 5)); }

Sprite picture_of(const Pilot& pilot, Player player, float scale) {
  return {"art/ships.toml", static_cast<std::uint16_t>(pilot.hull), 0, seat_colors[player.index], {scale, scale}};
}

Transform upright(Vec2 at) { return {at, Rotation::from_degrees(-90)}; }

/// The middle of the picture on a player's card.
Vec2 berth_of(Player player) { return {265 + 250 * static_cast<float>(player.index), 400}; }

void draw_controls(Canvas& canvas, float y, float opacity) {
  write(
      canvas,
      "A D or ← →  turn        W or ↑  thrust        S or ↓  brake        Space or Enter  fire        pad: stick and A",
      {middle, y}, 16, grey.faded(opacity));
  write(canvas, "Hold Backspace, R or the left shoulder button to rewind time        Esc: menu and high scores",
        {middle, y + 28}, 18, gold.faded(opacity));
}

void draw_select(Canvas& canvas, const World& world) {
  canvas.sprite({"art/title.png"}, {{middle, 150 + 5 * math::sin(canvas.time() * 1.5F)}});
  write(canvas, "Choose your ship", {middle, 254}, 20, grey);

  for (Player seat; seat.index < seat_colors.size(); ++seat.index) {
    const Vec2 at = berth_of(seat);
    const Color color = seat_colors[seat.index];
    const bool is_taken = Inputs{world}.of(seat).present();
    const Box card{at - Vec2{112, 90}, at + Vec2{112, 150}};
    canvas.fill_rect(card, night.faded(is_taken ? 0.85F : 0.6F));
    canvas.stroke_rect(card, color.faded(is_taken ? 0.9F : 0.25F), 2);
    write(canvas, concat("PLAYER ", seat.index + 1), at - Vec2{0, 68}, 15, color.faded(is_taken ? 1 : 0.6F));
    if (is_taken) continue;
    canvas.sprite({"art/ships.toml", static_cast<std::uint16_t>(seat.index % hulls.size()), 0, color.faded(0.2F)},
                  upright(at));
    write(canvas, "to join, press", at + Vec2{0, 70}, 15, grey);
    write(canvas, seat.index == 1 ? "F2, or Start on a pad" : "Start on a pad", at + Vec2{0, 92}, 15, grey);
  }
  for (auto [pilot, player] : world.query<const Pilot, const Player>()) {
    const Vec2 at = berth_of(player);
    canvas.glow(at, 80, seat_colors[player.index].faded(0.3F));
    canvas.sprite(picture_of(pilot, player, 1.3F), upright(at + Vec2{0, 3 * math::sin(canvas.time() * 3)}));
    write(canvas, concat("◀  ", hulls[pilot.hull].title, "  ▶"), at + Vec2{0, 64}, 22, white);
    write(canvas, hulls[pilot.hull].boast, at + Vec2{0, 92}, 15, grey);
    write(canvas, pilot.ready ? "READY" : "fire to start", at + Vec2{0, 126}, 18,
          pilot.ready ? gold : pulsing(canvas, gold));
  }
  draw_controls(canvas, 620, 1);
}

/// Two players on each side of the wave's number.
void draw_status(Canvas& canvas, const World& world, const Pilot& pilot, Player player) {
  constexpr std::array lefts{28.0F, 1090.0F, 270.0F, 850.0F};
  const Vec2 at{lefts[player.index], 32};
  const Color color = seat_colors[player.index].faded(pilot.lives > 0 ? 1 : 0.45F);
  const std::string score = concat(pilot.score);
  write(canvas, score, at, 30, color, Align::start);
  if (pilot.multiplier() > 1) {
    const float width = canvas.measure(score, {30}).x;
    write(canvas, concat("×", pilot.multiplier()), at + Vec2{width + 10, 2}, 20, gold, Align::start);
  }

  Vec2 icon = at + Vec2{10, 34};
  for (int life = 0; life < math::min(pilot.lives, 6); ++life, icon.x += 26) {
    canvas.sprite(picture_of(pilot, player, 0.44F), upright(icon));
  }
  const Ship* ship = world.find<Ship>(pilot.ship);
  if (!ship) return;
  for (std::uint16_t gift = 0; const Timer timer : {ship->spread, ship->rapid}) {
    const Sprite badge{"art/pickups.toml", gift++, 0, white.faded(timer.ticks_left * world.dt() / 3), {0.6F, 0.6F}};
    canvas.sprite(badge, {icon + Vec2{6, 0}});
    if (timer.running()) icon.x += 26;
  }
}

void draw_play(Canvas& canvas, const World& world) {
  const Match& match = world.get<Match>();
  bool is_any_down = false;
  for (auto [pilot, player] : world.query<const Pilot, const Player>()) {
    draw_status(canvas, world, pilot, player);
    is_any_down = is_any_down || pilot.until_launch.running();
  }

  const std::string wave = concat("WAVE ", match.wave);
  write(canvas, wave, {middle, 30}, 20, grey);
  write(canvas, wave, {middle, 230}, 64, white.faded(match.until_wave.ticks_left * world.dt() * 2));
  const Wind& wind = world.get<Wind>();
  if (wind.age > -1.5F && wind.gust != Vec2{}) {
    const Color color = pulsing(canvas, Color::rgb(0x9fe8ff));
    write(canvas, "GUST", {middle - 16, 62}, 16, color);
    canvas.set_transform({{middle + 28, 62}, Rotation::facing(wind.gust)});
    canvas.fill_polygon({{12, 0}, {-9, 8}, {-4, 0}, {-9, -8}}, color);
    canvas.set_transform({});
  }

  const float newness = math::clamp(8 - world.seconds_in<Mode>(), 0.0F, 1.0F);
  draw_controls(canvas, 640, newness);
  if (is_any_down) write(canvas, "Hold Backspace to take that back", {middle, 560}, 26, gold);
  write(canvas, "hold Backspace or R to rewind", {middle, 700}, 14, grey.faded(0.8F * (1 - newness)));
}

void draw_result(Canvas& canvas, const World& world) {
  const Match& match = world.get<Match>();
  canvas.fill_rect(arena, night.faded(math::min(world.seconds_in<Mode>(), 0.45F)));
  write(canvas, "GAME OVER", {middle, 170}, 72, white);
  write(canvas, concat("wave ", match.wave), {middle, 240}, 22, grey);
  for (auto [pilot, player] : world.query<const Pilot, const Player>()) {
    const float y = 320 + 60 * static_cast<float>(player.index);
    canvas.sprite(picture_of(pilot, player, 0.8F), upright({middle - 150, y}));
    write(canvas, concat(pilot.score), {middle + 110, y}, 38, seat_colors[player.index], Align::end);
  }
  if (world.seconds_in<Mode>() > 1.5F) write(canvas, "fire to play again", {middle, 590}, 24, pulsing(canvas, white));
  write(canvas, "or hold Backspace, and it never happened", {middle, 630}, 18, gold);
}

}  // namespace

void draw_screen(Canvas& canvas, const World& world) {
  switch (world.state<Mode>()) {
    case Mode::select: return draw_select(canvas, world);
    case Mode::play: return draw_play(canvas, world);
    case Mode::result: return draw_result(canvas, world);
  }
}

}  // namespace roids
