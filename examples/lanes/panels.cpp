// Each side's cards, energy and emotes, under its half of the field.

#include "view.hpp"

namespace lanes {
namespace {

constexpr Color grey = Color::rgb(0x9aa6cf), slate = Color::rgb(0x1a2140), alarm = Color::rgb(0xff4560);

void draw_portrait(Canvas& canvas, const Stats& card, Side side, Vec2 at, float size, Color tint) {
  const int shown = math::clamp(card.count, 1, 3);
  const float scale = card.is_strike() ? 0.85F
                      : shown > 1      ? 0.6F + 4 / card.radius
                                       : math::min(21 / card.radius, 1.15F);
  Sprite sprite = picture_of(card, side, scale * size);
  sprite.tint = tint;
  const Rotation facing = Rotation::from_degrees(card.is_strike() ? 120 : -90 - 50 * home_of(side));
  for (int i = 0; i < shown; ++i) {
    const Rotation round = Rotation::from_degrees(360 * static_cast<float>(i) / static_cast<float>(shown));
    const Vec2 offset = shown > 1 ? facing * (round * Vec2{0, 17 * size}) : Vec2{};
    canvas.sprite(sprite, {at + offset, facing});
  }
}

void draw_card(Canvas& canvas, const Stats& card, Side side, Box box, float energy, bool is_chosen) {
  const float paid = math::clamp(energy / static_cast<float>(card.cost), 0.0F, 1.0F);
  const bool is_ready = paid >= 1;
  if (is_chosen) box = box.moved({0, -7});
  const Color rim = is_chosen ? white : is_ready ? color_of(side) : grey.faded(0.35F);
  draw_plate(canvas, box, lerp(slate, color_of(side), is_ready ? 0.16F : 0), rim, is_chosen ? 3 : 1.5F);
  const Vec2 middle = box.center() - Vec2{0, 8};
  if (is_ready) {
    canvas.glow(middle, 44, color_of(side).faded(0.55F));
  } else {
    const Box inner = box.grown(-5);
    canvas.fill_rect({{inner.min.x, inner.max.y - inner.size().y * paid}, inner.max}, energy_color.faded(0.16F));
  }
  draw_portrait(canvas, card, side, middle, 1, is_ready ? white : Color::rgb(0x787c98));
  write(canvas, card.title, {middle.x, box.max.y - 12}, 13, is_ready ? white : grey);
  const Vec2 badge = box.min + Vec2{9, 9};
  canvas.fill_circle(badge, 13, night);
  canvas.fill_circle(badge, 11.5F, is_ready ? Color::rgb(0xa83ce8) : Color::rgb(0x54407a));
  write(canvas, concat(card.cost), badge, 16, white);
}

void draw_energy(Canvas& canvas, Side side, float energy, bool is_short) {
  const Box bar{{card_box(side, 0).min.x, 698}, {card_box(side, hand_size - 1).max.x, 712}};
  const Color color = is_short ? alarm : energy_color;
  const float pitch = (bar.size().x + 3) / most_energy;
  for (int i = 0; i < math::to_int(most_energy); ++i) {
    const Box cell = Box::at(bar.min + Vec2{pitch * static_cast<float>(i), 0}, {pitch - 3, bar.size().y});
    const float filled = math::clamp(energy - static_cast<float>(i), 0.0F, 1.0F);
    canvas.fill_rect(cell, is_short ? alarm.faded(0.3F) : slate);
    canvas.fill_rect(Box::at(cell.min, cell.size() * Vec2{filled, 1}), color.faded(filled < 1 ? 0.45F : 1));
    if (filled >= 1) canvas.fill_rect(Box::at(cell.min, cell.size() * Vec2{1, 0.3F}), white.faded(0.35F));
  }
  const float blink = energy >= most_energy ? 0.5F + 0.5F * math::sin(canvas.time() * 9) : 0;
  write(canvas, concat("⚡", math::to_int(energy)), {bar.min.x - 12, 704}, 20, lerp(color, white, blink), Align::end);
}

void draw_open_panel(Canvas& canvas, const World& world, Side side, const Hand& hand) {
  const Commander& commander = world.get<Battle>().of(side);
  const List<Stats>& kinds = kinds_of(world);
  const float energy = hand.energy(world);
  for (std::uint32_t slot = 0; slot < hand_size; ++slot) {
    const Box box = card_box(side, slot);
    if (hand.is_ordered(slot)) {
      draw_plate(canvas, box, night.faded(0.6F), white.faded(0.5F));
    } else {
      draw_card(canvas, kinds[commander.cards[slot]], side, box, energy, hand.is_held() && slot == hand.slot());
    }
  }
  const Box next = Box::at(panel_of(side) + Vec2{0, 26}, {56, 60});
  write(canvas, "NEXT", {next.center().x, next.min.y - 11}, 11, grey);
  draw_plate(canvas, next, slate, grey.faded(0.35F));
  draw_portrait(canvas, kinds[commander.cards[hand_size]], side, next.center(), 0.7F, Color::rgb(0xb0b4cc));
  draw_energy(canvas, side, energy, hand.is_short());

  if (!hand.is_held()) return;
  for (int face = 0; face <= static_cast<int>(Face::rage); ++face) {
    Sprite sprite = picture_of(static_cast<Face>(face), side, 0.64F);
    sprite.tint = white.faded(commander.emoting.running() ? 0.3F : 0.9F);
    canvas.sprite(sprite, {face_box(side, face).center()});
  }
  const Vec2 line{(card_box(side, 1).max.x + card_box(side, 2).min.x) / 2, 551};
  write(canvas, kinds[commander.cards[hand.slot()]].hint, line, 14, white.faded(0.85F));
}

void draw_closed_panel(Canvas& canvas, Side side) {
  for (std::uint32_t slot = 0; slot < hand_size; ++slot) {
    const Box box = card_box(side, slot).grown(-6).moved({40, 10});
    draw_plate(canvas, box, slate.faded(0.8F), color_of(side).faded(0.45F));
    const Vec2 at = box.center();
    canvas.stroke_polygon({at + Vec2{0, -22}, at + Vec2{18, 0}, at + Vec2{0, 22}, at + Vec2{-18, 0}},
                          color_of(side).faded(0.4F), 2);
    canvas.fill_circle(at, 4, color_of(side).faded(0.5F));
  }
}

}  // namespace

void write(Canvas& canvas, std::string_view text, Vec2 at, float size, Color color, Align align) {
  canvas.text(text, at + Vec2{1, 1.5F}, {size, night.faded(static_cast<float>(color.a) / 280), align, Align::center});
  canvas.text(text, at, {size, color, align, Align::center});
}

void draw_plate(Canvas& canvas, Box box, Color fill, Color rim, float rim_width) {
  const Box in = box.grown(-8);
  const std::array<Vec2, 8> corners{{{in.min.x, box.min.y},
                                     {in.max.x, box.min.y},
                                     {box.max.x, in.min.y},
                                     {box.max.x, in.max.y},
                                     {in.max.x, box.max.y},
                                     {in.min.x, box.max.y},
                                     {box.min.x, in.max.y},
                                     {box.min.x, in.min.y}}};
  canvas.fill_polygon(corners, fill);
  canvas.stroke_polygon(corners, rim, rim_width);
}

Sprite picture_of(Face face, Side side, float scale) {
  const auto frame = static_cast<std::uint16_t>(index_of(side) * 4 + static_cast<std::uint32_t>(face));
  return {"art/faces.toml", frame, 0, white, {scale / 2, scale / 2}};
}

void draw_panels(Canvas& canvas, const World& world, const Hands& hands) {
  for (const Side side : sides) {
    if (is_local(canvas, side)) {
      draw_open_panel(canvas, world, side, hands[index_of(side)]);
    } else if (canvas.local_players().empty()) {
      draw_open_panel(canvas, world, side, Hand{side});
    } else {
      draw_closed_panel(canvas, side);
    }
  }
}

}  // namespace lanes
