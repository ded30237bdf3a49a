#include "orrery/app/detail/window/stage_view.hpp"

#include <algorithm>

#include "orrery/app/detail/screens/panel.hpp"
#include "orrery/logic/dialogue.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/logic/staging.hpp"
#include "orrery/scene/placed_map.hpp"
#include "orrery/world/game.hpp"

namespace orrery::app {
namespace {

/// A box of that size whose bottom middle is at the point, moved onto the screen if need be.
Box standing_on(Vec2 point, Vec2 size, Box screen) {
  const Vec2 slack = upper_of(screen.size() - size, {}) / 2;
  return Box::around(Box::around(screen.center(), slack).nearest_to(point - Vec2{0, size.y / 2}), size / 2);
}

/// A nine-slice's colour is only a tint, and says nothing of how it looks.
Color flat(const Theme& theme, Skin Theme::* skin) {
  return (theme.*skin).image.empty() ? (theme.*skin).color : (Theme{}.*skin).color;
}

}  // namespace

Vec2 top_of(const Canvas& canvas, const World& world, Entity entity) {
  const auto* sprite = world.find<Sprite>(entity);
  const auto sheet =
      sprite && !sprite->sheet.empty() ? world.content().fetch<SpriteSheet>(sprite->sheet).value : nullptr;
  const float height = sheet && sprite->frame < sheet->frames.size()
                           ? static_cast<float>(sheet->frames[sprite->frame].area.size().y) * sprite->pivot.y *
                                 math::abs(sprite->scale.y)
                           : 8;
  return canvas.transform_of(entity).position - Vec2{0, height};
}

StageView::StageView(const Game& game, const Menus& menus) : game_(game), shown_(menus.shown), theme_(shown_.theme) {}

void StageView::add_to(View& view) {
  if (!game_.actions.find("pan_back") && std::ranges::count(game_.command_types(), &type_of<UseVerb>()) == 0) return;
  view.aim([this](Camera& camera, const World& world) { aim(camera, world); });
  view.overlay([this](Canvas& canvas, const World& world) { draw(canvas, world); });
}

void StageView::aim(Camera& camera, const World& world) const {
  const Entity body = body_of(world, first_player_);
  const auto* shot = world.find<parts::CameraShot>(body);
  if (!shot) return;
  if (camera.bounds.empty() && camera.follow != Follow::none) {
    for (const Entity map : maps_in(world, world.level_of(body))) {
      const Box bounds = MapReader{world, map}.bounds();
      camera.bounds = camera.bounds.empty() ? bounds : camera.bounds.merged(bounds);
    }
  }
  camera.follow = Follow::none;
  camera.center = shot->center();
  camera.zoom *= math::clamp(shot->zoom(), 0.05F, 20.0F);
  // Whole pixels would make a zoom jump.
  camera.pixel_perfect = camera.pixel_perfect && (shot->from_zoom == shot->to_zoom || shot->transition.done());
}

void StageView::draw(Canvas& canvas, const World& world) {
  const std::span<const Player> players = canvas.local_players();
  if (!players.empty()) first_player_ = players[0];
  rows_.clear();
  menus_.clear();
  for (std::size_t seat = 0; seat < players.size(); ++seat) {
    const Entity body = body_of(world, players[seat]);
    const auto* offer = is_in_dialogue(world, players[seat]) ? nullptr : world.find<parts::VerbOffer>(body);
    if (offer && !offer->verbs.empty() && world.level_of(body) == canvas.level()) draw_menu(canvas, *offer, seat);
  }
  draw_speech(canvas, world);
  if (const auto* fade = world.find<parts::ScreenFade>(body_of(world, first_player_))) {
    canvas.fill_rect(canvas.area(), fade->color.faded(fade->opacity()));
  }
}

void StageView::draw_speech(Canvas& canvas, const World& world) const {
  const float unit = unit_of(canvas);
  const TextStyle style{1.15F * theme_.text_size * unit,
                        flat(theme_, &Theme::panel).faded(1),
                        Align::center,
                        Align::center,
                        26 * unit,
                        {theme_.font}};
  for (const auto [entity, speech] :
       world.query<Entity, const parts::SpeechBubble, With<Transform>>().in(canvas.level())) {
    const Vec2 tip = canvas.to_screen(top_of(canvas, world, entity)) - Vec2{0, 0.3F * unit};
    if (!canvas.area().grown(4 * unit).contains(tip)) continue;
    const Vec2 size = canvas.measure(speech.text, style) + Vec2{2, 1} * unit;
    const Box room = canvas.area().grown(-0.5F * unit);
    Box box = standing_on(tip - Vec2{0, 0.8F * unit}, size, room);
    // A menu must hold still for the pointer, so it is the bubble that gives way.
    const bool is_below = std::ranges::any_of(menus_, [&](Box menu) { return menu.overlaps(box); });
    if (is_below) {
      box =
          standing_on(canvas.to_screen(canvas.transform_of(entity).position) + Vec2{0, size.y + 2 * unit}, size, room);
    }
    const float x = math::clamp(tip.x, box.min.x + unit, math::max(box.min.x + unit, box.max.x - unit));
    const float y = is_below ? box.min.y + 0.1F * unit : box.max.y - 0.1F * unit;
    canvas.fill_rounded(box, 0.7F * unit, theme_.text);
    canvas.fill_polygon({{x - 0.6F * unit, y}, {x + 0.6F * unit, y}, {x, y + (is_below ? -0.9F : 0.9F) * unit}},
                        theme_.text);
    canvas.text(speech.text, box.center(), style);
  }
}

void StageView::draw_menu(Canvas& canvas, const parts::VerbOffer& offer, std::size_t seat) {
  const float unit = unit_of(canvas), row_height = (device_ == DeviceKind::touch ? 4 : 2.7F) * unit, pad = 0.5F * unit;
  const TextStyle word{1.1F * theme_.text_size * unit, theme_.text, Align::start, Align::center, 0, {theme_.font}};
  const TextStyle key{0.85F * theme_.text_size * unit, theme_.accent, Align::center, Align::center, 0, {theme_.font}};
  const std::size_t count = std::min(offer.verbs.size(), verb_buttons.size());
  std::array<std::string, verb_buttons.size()> words, buttons;
  float word_width = 0, key_width = 0;
  for (std::size_t i = 0; i < count; ++i) {
    words[i] = title_of(std::string{offer.verbs[i].view()});
    buttons[i] = shown_.label_of(verb_buttons.at(i), seat, canvas.local_players().size());
    word_width = math::max(word_width, canvas.measure(words[i], word).x);
    if (!buttons[i].empty()) key_width = math::max(key_width, canvas.measure(buttons[i], key).x + 1.3F * unit);
  }

  const Vec2 size{key_width + word_width + 4 * pad + unit, static_cast<float>(count) * row_height + pad};
  Box box = standing_on(canvas.to_screen(offer.anchor) - Vec2{0, unit}, size, canvas.area().grown(-pad));
  // Players at one object each have their own, side by side.
  const bool goes_right = box.center().x < canvas.area().center().x;
  for (const Box other : menus_) {
    if (!other.overlaps(box)) continue;
    box = box.moved({goes_right ? other.max.x + pad - box.min.x : other.min.x - pad - box.max.x, 0});
  }
  menus_.push_back(box);
  canvas.fill_rounded(box.grown(0.12F * unit), 0.8F * unit,
                      theme_.panel.outline.a > 0 ? theme_.panel.outline : theme_.dim);
  canvas.fill_rounded(box, 0.7F * unit, flat(theme_, &Theme::panel).faded(0.95F));
  for (std::size_t i = 0; i < count; ++i) {
    const Box row =
        Box::at(box.min + Vec2{pad / 2, pad / 2 + static_cast<float>(i) * row_height}, {size.x - pad, row_height});
    if (seat == 0) rows_.push_back({row, {offer.target, offer.verbs[i]}});
    if (seat == 0 && device_ == DeviceKind::mouse && row.contains(pointer_))
      canvas.fill_rounded(row, pad, flat(theme_, &Theme::button));
    const Vec2 middle{row.min.x + pad + key_width / 2, row.center().y};
    if (!buttons[i].empty()) {
      canvas.fill_rounded(Box::around(middle, {key_width / 2, 0.95F * unit}), 0.4F * unit,
                          flat(theme_, &Theme::focused));
      canvas.text(buttons[i], middle, key);
    }
    canvas.text(words[i], {middle.x + key_width / 2 + 1.6F * pad, middle.y}, word);
  }
}

void StageView::point(const MenuInput& input) {
  device_ = input.device;
  pointer_ = input.pointer;
  for (const Row& row : rows_) {
    if (input.pressed && row.box.contains(pointer_)) chosen_ = row.verb;
  }
}

void StageView::send_choice(PlayerInput& input) {
  if (!chosen_ && !swallows_action_) return;
  if (chosen_) input.commands.push_back(Any{*std::exchange(chosen_, std::nullopt)});
  const std::uint32_t slot = shown_.controls.button_slot(verb_buttons[0]);
  swallows_action_ = input.frame.button(slot);
  input.frame.set_button(slot, false);
}

}  // namespace orrery::app
