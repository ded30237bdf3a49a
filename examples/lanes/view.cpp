// How the field and the units look.

#include "view.hpp"

#include <algorithm>
#include <memory>

namespace lanes {
namespace {

constexpr float flying_height = 14;

enum class TowerPart : std::uint8_t { turret_base, turret_gun, core_base, core_eye, rubble };

Sprite picture_of(TowerPart part, Side side, float scale = 1) {
  const auto frame = static_cast<std::uint16_t>(index_of(side) * 5 + static_cast<std::uint32_t>(part));
  return {"art/towers.toml", frame, 0, white, {scale / 2, scale / 2}};
}

Sprite tinted(Sprite sprite, Color tint) {
  sprite.tint = tint;
  return sprite;
}

/// From 0 as a timer of that length starts, to 1.
float progress(const World& world, Timer timer, float seconds) {
  return math::clamp(1 - timer.ticks_left * world.dt() / seconds, 0.0F, 1.0F);
}

void draw_field(Canvas& canvas, const World& world) {
  const Box sky = Box::at(-origin_on_screen, screen_size);
  canvas.sprite({.sheet = "art/space.png", .scale = {2.1F, 2.1F}}, {sky.center()});
  Random random = Random::seeded(1, "stars");
  for (int i = 0; i < 320; ++i) {
    const float nearness = math::pow(random.unit(), 3);
    const Vec2 at = Wrap{sky}.inside(random.point_in(sky) + Vec2{0, 3 + 16 * nearness} * canvas.time());
    canvas.fill_circle(at, 0.6F + nearness, white.faded(0.35F + nearness));
  }
  canvas.sprite({.sheet = "art/field.png", .scale = {1 / 1.5F, 1 / 1.5F}}, {});

  const auto draw_ruin = [&](Side side, Entity tower, Vec2 at, float scale) {
    if (world.alive(tower)) return;
    canvas.sprite(picture_of(TowerPart::rubble, side, scale), {at});
    canvas.glow(at, 26 * scale, Color::rgb(0xff7a20).faded(0.2F + 0.08F * math::sin(canvas.time() * 7 + at.y)));
  };
  for (const Side side : sides) {
    const Commander& commander = world.get<Battle>().of(side);
    draw_ruin(side, commander.core, {home_of(side) * Field::core_x, 0}, 1.4F);
    for (int lane = 0; const Entity turret : commander.turrets) {
      draw_ruin(side, turret, {home_of(side) * Field::turret_x, world.get<Field>().middle_of(lane++)}, 1);
    }
  }
}

void draw_tower(Canvas& canvas, const Unit& unit, const Transform& at, float recoil) {
  const bool is_core = unit.kind == core_kind;
  const Sprite base = picture_of(is_core ? TowerPart::core_base : TowerPart::turret_base, unit.side);
  canvas.sprite(tinted(base, night.faded(0.5F)), {at.position + Vec2{3, 6}});
  canvas.sprite(base, {at.position});
  if (is_core) {
    canvas.sprite(picture_of(TowerPart::core_eye, unit.side), {at.position, Rotation::from_radians(canvas.time())});
    canvas.glow(at.position, 46, light_of(unit.side).faded(0.3F + 0.1F * math::sin(canvas.time() * 3)));
  } else {
    canvas.sprite(picture_of(TowerPart::turret_gun, unit.side), {at * Vec2{-5 * recoil, 0}, at.rotation});
  }
}

void draw_troop(Canvas& canvas, const World& world, const Unit& unit, const Stats& stats, Transform at, float recoil) {
  const float arrived = progress(world, unit.arriving, arrival_seconds);
  const float phase = canvas.time() * (stats.flies ? 14 : 2.2F * stats.speed / stats.radius + 2);
  const bool moves = stats.flies || (unit.is_marching && world.state<Act>() == Act::battle);
  const int step = moves ? (math::to_int(phase) + static_cast<int>(unit.serial % 4)) % 4 : 0;
  const Sprite sprite = picture_of(stats, unit.side, 1.1F, step);

  // Claws lunge, and guns kick back.
  at.position = at * Vec2{(stats.weapon == Weapon::claw ? 8 : -3) * recoil, 0};
  canvas.sprite(tinted(sprite, night.faded(0.45F * arrived)),
                {at.position + (stats.flies ? Vec2{6, 10} : Vec2{2, 3}), at.rotation});
  if (arrived < 1) {
    const Color light = light_of(unit.side);
    canvas.glow(at.position, stats.radius * 3, light.faded(0.45F * (1 - arrived)));
    canvas.stroke_circle(at.position, stats.radius * (1.9F - 0.7F * arrived), light.faded(1.2F - arrived), 2);
  }
  if (stats.flies) at.position.y -= flying_height + 2 * math::sin(phase / 4 + static_cast<float>(unit.serial));
  at.position.y -= 70 * (1 - ease_out(Ease::cubic, arrived * 1.6F));
  canvas.sprite(tinted(sprite, white.faded(0.2F + arrived * 1.4F)), at);
}

/// Towers, then those on foot, then flyers.
void draw_units(Canvas& canvas, const World& world) {
  const List<Stats>& kinds = kinds_of(world);
  for (const int tier : {0, 1, 2}) {
    for (auto [entity, unit] : world.query<Entity, const Unit>()) {
      const Stats& stats = kinds[unit.kind];
      if (tier != (stats.is_tower() ? 0 : stats.flies ? 2 : 1)) continue;
      const float since_shot = stats.reload_seconds - unit.reload.ticks_left * world.dt();
      const float recoil = math::clamp(1 - since_shot * 5, 0.0F, 1.0F);
      if (stats.is_tower()) {
        draw_tower(canvas, unit, canvas.transform_of(entity), recoil);
      } else {
        draw_troop(canvas, world, unit, stats, canvas.transform_of(entity), recoil);
      }
    }
  }
}

void draw_reticle(Canvas& canvas, Vec2 at, float radius, Color color) {
  canvas.fill_circle(at, radius, color.faded(0.12F));
  canvas.stroke_circle(at, radius, color, 2);
  for (const float degrees : {0.0F, 90.0F, 180.0F, 270.0F}) {
    const Vec2 way = Rotation::from_degrees(degrees + canvas.time() * 40).forward();
    canvas.line(at + way * (radius - 12), at + way * (radius + 6), color, 2);
  }
}

void draw_shells(Canvas& canvas, const World& world) {
  if (world.state<Act>() != Act::battle) return;
  canvas.set_blend(Blend::add);
  for (auto [shell] : world.query<const Shell>()) {
    const Stats& stats = kinds_of(world)[shell.kind];
    const Color light = light_of(shell.side);
    const float flown = progress(world, shell.flight, stats.flight_seconds);
    if (stats.is_strike()) {
      draw_reticle(canvas, shell.to, stats.splash, light);
      canvas.stroke_circle(shell.to, stats.splash * (1 - flown), light.faded(flown), 3);
      canvas.line(shell.to, shell.to - Vec2{0, 700}, light.faded(flown * 0.6F), 1 + 3 * flown);
      continue;
    }
    const auto along = [&](float part) {
      return lerp(shell.from, shell.to, part) - Vec2{0, distance(shell.from, shell.to) * part * (1 - part)};
    };
    canvas.stroke_circle(shell.to, stats.splash * flown, light.faded(0.25F * flown));
    for (int i = 0; i < 8; ++i) {
      const float back = static_cast<float>(i) / 8, part = math::max(flown - back * 0.3F, 0.04F);
      canvas.line(along(part), along(part - 0.04F), light.faded(0.8F * (1 - back)), 5 * (1 - back));
    }
    canvas.glow(along(flown), 20, light);
    canvas.fill_circle(along(flown), 4, white);
  }
}

void draw_health(Canvas& canvas, const World& world) {
  const List<Stats>& kinds = kinds_of(world);
  for (auto [entity, unit] : world.query<Entity, const Unit>()) {
    const Stats& stats = kinds[unit.kind];
    if (unit.health >= stats.health && !stats.is_tower()) continue;
    const float above = stats.radius * 1.25F + (stats.flies ? flying_height + 9 : stats.is_tower() ? 12 : 7);
    const Vec2 at = canvas.transform_of(entity).position - Vec2{0, above};
    const Box bar = Box::around(at, {stats.radius + 3, stats.is_tower() ? 3.5F : 1.5F});
    const float left = math::min(static_cast<float>(unit.health) / static_cast<float>(stats.health), 1.0F);
    canvas.fill_rect(bar.grown(1.5F), night.faded(0.9F));
    canvas.fill_rect(Box::at(bar.min, bar.size() * Vec2{left, 1}), color_of(unit.side));
    if (stats.is_tower()) write(canvas, concat(unit.health), at - Vec2{0, 13}, 13, white);
  }
}

void draw_ghost(Canvas& canvas, const World& world, Side side, const Stats& card, Vec2 at, Color color) {
  if (card.is_strike()) return draw_reticle(canvas, at, card.splash, color);
  for (int member = 0; member < card.count; ++member) {
    const Vec2 place = place_in_squad(world.get<Field>(), side, card, member, at);
    canvas.sprite(tinted(picture_of(card, side, 1.1F), white.faded(static_cast<float>(color.a) / 300)),
                  {place, Rotation{-home_of(side), 0}});
  }
  draw_reticle(canvas, at, card.radius * (1.8F + 0.48F * static_cast<float>(card.count)), color);
}

void draw_aims(Canvas& canvas, const World& world, const Hands& hands) {
  for (const Side side : sides) {
    const Hand& hand = hands[index_of(side)];
    if (!is_played_here(canvas, hands, side) || world.state<Act>() != Act::battle) continue;
    for (const Order& order : hand.orders()) {
      draw_ghost(canvas, world, side, kinds_of(world)[order.kind], order.play.at, white);
    }
    const Stats& card = kinds_of(world)[world.get<Battle>().of(side).cards[hand.slot()]];
    const bool is_ready = hand.energy(world) >= static_cast<float>(card.cost) && !hand.is_ordered(hand.slot());
    draw_ghost(canvas, world, side, card, hand.aim(world), is_ready ? light_of(side).faded(0.85F) : white.faded(0.3F));
    if (card.reach > 20 && !card.is_strike()) {
      canvas.stroke_circle(hand.aim(world), card.reach + card.radius, light_of(side).faded(0.22F));
    }
  }
}

void draw_emotes(Canvas& canvas, const World& world) {
  for (const Side side : sides) {
    const Commander& commander = world.get<Battle>().of(side);
    if (!commander.emoting.running()) continue;
    const float shown = progress(world, commander.emoting, emote_seconds);
    const float scale = ease_out(Ease::back, shown * 8) * math::min((1 - shown) * 14, 1.0F);
    const Vec2 at = origin_on_screen + Vec2{home_of(side) * 530, -170};
    canvas.fill_polygon({at + Vec2{-16, 40} * scale, at + Vec2{16, 40} * scale, at + Vec2{0, 70} * scale},
                        light_of(side));
    canvas.fill_circle(at, 48 * scale, night);
    canvas.stroke_circle(at, 48 * scale, light_of(side), 3);
    canvas.sprite(picture_of(commander.face, side, 1.2F * scale),
                  {at, Rotation::from_degrees(8 * math::sin(shown * 22))});
  }
}

}  // namespace

Sprite picture_of(const Stats& card, Side side, float scale, int step) {
  const auto frame = static_cast<std::uint16_t>(card.picture * 8 + index_of(side) * 4 + step);
  return {"art/units.toml", frame, 0, white, {scale / 2, scale / 2}};
}

bool is_local(const Canvas& canvas, Side side) {
  return std::ranges::count(canvas.local_players(), player_of(side)) > 0;
}

View make_view() {
  View view;
  view.camera = {.size = screen_size, .follow = Follow::none, .center = screen_size / 2 - origin_on_screen};
  view.smooth = true;

  const auto hands = std::make_shared<Hands>(Hands{Hand{Side::west}, Hand{Side::east}});
  view.on_input([hands](const World& world, Player player, PlayerInput& input) {
    (*hands)[index_of(side_of(player))].read(world, input);
  });
  view.draw(0, draw_field);
  view.draw(1, draw_units);
  view.draw(2, draw_shells);
  add_effects(view, 2);
  view.draw(3, draw_health);
  view.draw(3, [hands](Canvas& canvas, const World& world) { draw_aims(canvas, world, *hands); });
  view.overlay([hands](Canvas& canvas, const World& world) { draw_panels(canvas, world, *hands); });
  view.overlay([hands](Canvas& canvas, const World& world) { draw_screen(canvas, world, *hands); });
  view.overlay(draw_emotes);
  return view;
}

}  // namespace lanes
