// What is written over the field: the score, the clock, announcements and the result.

#include "view.hpp"

namespace lanes {
namespace {

constexpr Color gold = Color::rgb(0xffd98a), pale = Color::rgb(0xb9c3e6);
constexpr float middle = screen_size.x / 2;

const char* name_of(Side side) { return side == Side::west ? "BLUE" : "RED"; }

/// The side of the person at this machine, if there is just one.
std::optional<Side> own_side(const Canvas& canvas, const Hands& hands) {
  if (canvas.local_players().size() != 1) return {};
  const Side side = side_of(canvas.local_players()[0]);
  return hands[index_of(side)].is_held() ? std::optional{side} : std::nullopt;
}

void draw_stars(Canvas& canvas, const Commander& commander, Vec2 first, float step, float size) {
  for (int i = 0; i <= static_cast<int>(commander.turrets.size()); ++i) {
    const Color color = i < commander.towers_taken ? gold : pale.faded(0.22F);
    write(canvas, "★", first + Vec2{step * static_cast<float>(i), 0}, size, color);
  }
}

void draw_score(Canvas& canvas, const World& world, std::optional<Side> own) {
  const Battle& battle = world.get<Battle>();
  for (const Side side : sides) {
    const auto place = [side](float out) { return Vec2{middle + home_of(side) * out, 25}; };
    const Align outward = side == Side::west ? Align::end : Align::start;
    const bool is_present = Inputs{world}.of(player_of(side)).present();
    const std::string who = side == own ? "YOU" : is_present ? concat("PLAYER ", index_of(side) + 1) : "COMPUTER";
    draw_plate(canvas, Box::around(place(196), {124, 17}), night.faded(0.75F), color_of(side).faded(0.7F));
    draw_stars(canvas, battle.of(side), place(96), home_of(side) * 26, 24);
    write(canvas, who, place(242), 19, lerp(color_of(side), white, 0.3F));
    const int wins = battle.of(side).wins;
    if (wins > 0) write(canvas, concat(wins, wins == 1 ? " win" : " wins"), place(334), 15, gold, outward);
  }

  const int seconds = math::to_int(math::ceil(battle.clock.ticks_left * world.dt()));
  const Color color = battle.is_overtime || seconds <= 10 ? Color::rgb(0xff7a8a) : white;
  draw_plate(canvas, Box::around({middle, 25}, {60, 21}), night.faded(0.9F), pale.faded(0.7F));
  write(canvas, concat(seconds / 60, seconds % 60 < 10 ? ":0" : ":", seconds % 60), {middle, 25}, 28, color);
  if (battle.is_overtime) write(canvas, "OVERTIME", {middle, 60}, 14, color);
  if (is_surging(world)) {
    write(canvas, "⚡×2", {middle, 640}, 28, lerp(energy_color, white, 0.4F + 0.3F * math::sin(canvas.time() * 6)));
  }
}

/// It shows for the first moments of `seconds`.
void announce(Canvas& canvas, std::string_view headline, std::string_view detail, float seconds, Color color) {
  const float opacity = math::min(math::min(seconds * 6, (2.4F - seconds) * 2), 1.0F);
  if (opacity <= 0) return;
  const Vec2 at{middle, origin_on_screen.y};
  draw_plate(canvas, Box::around(at, {250 * ease_out(Ease::cubic, seconds * 4) + 8, 48}), night.faded(0.8F * opacity),
             color.faded(0.7F * opacity));
  write(canvas, headline, at - Vec2{0, 14}, 42, color.faded(opacity));
  write(canvas, detail, at + Vec2{0, 27}, 17, pale.faded(opacity));
}

void draw_announcements(Canvas& canvas, const World& world) {
  const Battle& battle = world.get<Battle>();
  const float left = battle.clock.ticks_left * world.dt();
  if (battle.is_overtime) {
    announce(canvas, "OVERTIME", "The next tower wins", overtime_seconds - left, gold);
  } else {
    announce(canvas, "L A N E S", "Take their turrets, then their core", battle_seconds - left, white);
    announce(canvas, "LAST MINUTE", "Energy comes twice as fast", surge_seconds - left, energy_color);
  }
}

/// On each person's half, for their first moments of play.
void draw_help(Canvas& canvas, const World& world, const Hands& hands, std::optional<Side> own) {
  for (const Side side : sides) {
    const Vec2 at{middle + home_of(side) * 310, 511};
    const bool is_held = is_played_here(canvas, hands, side);
    const bool is_free = own && !Inputs{world}.of(player_of(side)).present();
    const float opacity = math::min(14 - hands[index_of(own.value_or(side))].seconds_held(), 1.0F);
    if (opacity <= 0 || !(is_held || is_free)) continue;
    draw_plate(canvas, Box::around(at, {244, 25}), night.faded(0.8F * opacity), pale.faded(0.3F * opacity));
    const auto say = [&](std::string_view first, std::string_view second) {
      write(canvas, first, at - Vec2{0, 10}, 15, white.faded(opacity));
      write(canvas, second, at + Vec2{0, 11}, 13, pale.faded(opacity));
    };
    if (is_free) {
      say("The computer plays this side until someone joins", "F2, or Start on a pad, seats a friend beside you");
    } else if (own || side == Side::west) {
      say("Click a card, then a place on your half",
          "or 1–4, WASD and Space, with ZXCV to emote  ·  pad: X B, stick and A");
    } else {
      say("7–0 pick a card, arrows aim and Enter plays", "HJKL to emote  ·  pad: X B, stick and A");
    }
  }
}

const char* reason_for(const Battle& battle) {
  switch (battle.ending) {
    case Ending::core: return "The core has fallen";
    case Ending::towers: return battle.is_overtime ? "First tower of overtime" : "Most towers taken";
    case Ending::health: return "Decided by the towers' health";
    default: return "Nothing between them";
  }
}

void draw_result(Canvas& canvas, const World& world, const Hands& hands, std::optional<Side> own) {
  const Battle& battle = world.get<Battle>();
  // The last blast gets a moment to itself.
  const float shown = ease_out(Ease::cubic, (world.seconds_in<Act>() - 0.8F) * 2);
  canvas.fill_rect({{}, screen_size}, night.faded(0.55F * shown));
  canvas.set_transform({{middle, origin_on_screen.y - 520 * (1 - shown)}});
  const bool is_draw = battle.ending == Ending::draw;
  const Color color = is_draw ? pale : color_of(battle.winner);
  draw_plate(canvas, Box::around({}, {290, 170}), night.faded(0.94F), color, 3);
  canvas.glow({0, -70}, 150, color.faded(0.22F));
  const std::string headline = is_draw                ? "DRAW"
                               : own == battle.winner ? "VICTORY"
                               : own                  ? "DEFEAT"
                                                      : concat(name_of(battle.winner), " WINS");
  write(canvas, headline, {0, -108}, 64, own == battle.winner && !is_draw ? gold : white);
  write(canvas, reason_for(battle), {0, -56}, 19, pale);
  write(canvas, concat(battle.of(Side::west).wins, " – ", battle.of(Side::east).wins), {0, 18}, 40, white);
  write(canvas, "battles won", {0, 52}, 13, pale);

  bool is_asked = false;
  for (const Side side : sides) {
    const Commander& commander = battle.of(side);
    const float x = home_of(side) * 175;
    canvas.sprite(picture_of(is_draw                 ? Face::grin
                             : side == battle.winner ? Face::laugh
                                                     : Face::cry,
                             side, 1.2F),
                  {{x, 0}});
    draw_stars(canvas, commander, {x - 34, 62}, 34, 32);
    if (commander.wants_rematch) write(canvas, "READY", {x, 94}, 15, gold);
    is_asked = is_asked || (is_played_here(canvas, hands, side) && !commander.wants_rematch);
  }
  if (world.seconds_in<Act>() >= rematch_seconds) {
    write(canvas, is_asked ? "Click, Space, Enter or A for a rematch" : "Waiting for a rematch", {0, 132}, 20,
          white.faded(0.75F + 0.25F * math::sin(canvas.time() * 5)));
  }
}

}  // namespace

void draw_screen(Canvas& canvas, const World& world, const Hands& hands) {
  const std::optional<Side> own = own_side(canvas, hands);
  draw_score(canvas, world, own);
  if (world.state<Act>() == Act::result) return draw_result(canvas, world, hands, own);
  draw_help(canvas, world, hands, own);
  draw_announcements(canvas, world);
}

}  // namespace lanes
