// What the screens say of an item and of a character.

#include <algorithm>

#include "orrery/app/detail/items/counter.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/rpg/equipment.hpp"
#include "orrery/rpg/looks.hpp"
#include "orrery/rpg/weapons.hpp"
#include "orrery/world/content.hpp"

namespace orrery::app::items {

using namespace rpg;

namespace {

/// What it comes to for this player; or as it is written, if it rolls dice.
std::string words_for_amount(const Counter& counter, const Amount& amount) {
  const std::string_view source = amount.source.view();
  const auto is_rolled = [source](const script::Function& function) {
    return function.changes_world && source.find(function.name) != source.npos;
  };
  if (std::ranges::any_of(script::Vocabulary::of(counter.world.content()).functions, is_rolled))
    return std::string{source};
  return concat(math::round(10 * amount_of(counter.world, amount, Occasion::of(counter.body))) / 10);
}

std::string rounded(float value) { return concat(math::round(value * 100) / 100); }

void fact(Ui& ui, std::string_view name, std::string_view value, std::optional<Color> color = {}) {
  const Box line = ui.box(1.1F).grown(0.2F * ui.unit());
  ui.write(name, line, {0.85F, ui.theme.dim});
  ui.write(value, line, {0.85F, color, Align::end});
}

/// The frame of its idle clip that is due.
std::uint16_t idle_frame(const SpriteSheet& sheet, float seconds, std::uint16_t otherwise) {
  for (const char* name : {"idle_down", "idle", "walk_down", "walk"}) {
    const auto clip = std::ranges::find(sheet.clips, Name{name}, &SpriteSheet::Clip::name);
    if (clip == sheet.clips.end() || clip->steps.empty()) continue;
    float length = 0;
    for (const SpriteSheet::Step& step : clip->steps) length += step.seconds;
    float left = length > 0 ? seconds - length * math::floor(seconds / length) : 0;
    for (const SpriteSheet::Step& step : clip->steps) {
      left -= step.seconds;
      if (left < 0) return step.frame;
    }
    return clip->steps[0].frame;
  }
  return otherwise < sheet.frames.size() ? otherwise : 0;
}

/// `body` is drawn at `at`.
void draw_accessory(Counter& counter, const Accessory& worn, const SpriteSheet& sheet, const Sprite& body,
                    Transform at) {
  const auto own = counter.world.content().fetch<SpriteSheet>(worn.sheet.name).value;
  const std::uint16_t frame = worn.shares_frame ? body.frame : worn.frame;
  if (!own || frame >= own->frames.size()) return;
  if (!worn.point.empty()) {
    const std::vector<SpriteSheet::Point>& points = sheet.marks_of(body.frame).points;
    const auto point = std::ranges::find(points, worn.point, &SpriteSheet::Point::name);
    if (point == points.end()) return;
    at.position += (point->position - body.pivot * to_vec2(sheet.frames[body.frame].area.size())) * body.scale;
    at.rotation = point->rotation;
  }
  at.position += worn.offset * body.scale;
  const Vec2 pivot = own->marks_of(frame).pivot.value_or(worn.shares_frame ? body.pivot : Sprite{}.pivot);
  counter.ui.canvas().sprite({worn.sheet.name, frame, 0, worn.tint, body.scale, pivot}, at);
}

/// Visits `(title, name)` for each that players may see.
template <class Visit>
void each_stat(const Rules& rules, Visit visit) {
  for (const Name name : rules.names<StatRule>()) {
    if (const StatRule& rule = *rules.find<StatRule>(name); !rule.hidden) visit(rpg::title_of(rule.title, name), name);
  }
}

void wearing_facts(Counter& counter, const ItemRule& rule, const Goods& goods) {
  Ui& ui = counter.ui;
  const Sheet now{counter.world, counter.body}, then = sheet_wearing(counter.world, counter.body, goods.item.name);
  const auto* slot = counter.rules.find<SlotRule>(rule.slot);
  const std::string place = rule.two_handed ? "Both hands" : rpg::title_of(slot ? slot->title : Text{}, rule.slot.name);
  fact(ui, goods.slot ? "Equipped" : "Worn on", place);
  if (const auto* weapon = counter.rules.find<WeaponRule>(rule.gives.weapon)) {
    if (!weapon->deals.damage.source.empty()) fact(ui, "Damage", words_for_amount(counter, weapon->deals.damage));
  }
  if (rule.ammo) fact(ui, item_title(counter.rules, rule.ammo.name), concat(count_of(counter.bag(), rule.ammo.name)));
  if (goods.slot) return;
  if (!can_wear(now, goods.item.name)) ui.label(words_for(Refusal::cannot_wear), {0.85F, ui.theme.bad});
  each_stat(counter.rules, [&](const std::string& title, Name stat) {
    const float before = now.stat(stat), after = then.stat(stat);
    if (before == after) return;
    fact(ui, title, concat(rounded(before), " → ", rounded(after)), after > before ? ui.theme.accent : ui.theme.bad);
  });
}

}  // namespace

void portrait(Counter& counter, const Sheet& sheet, float height) {
  Ui& ui = counter.ui;
  const auto* own = counter.world.find<Sprite>(counter.body);
  if (!own) return;
  const Box room = ui.box(height);
  ui.paint(ui.theme.track, room);
  const Appearance look = appearance_of(sheet);
  const auto frames = look.sheet.empty() ? nullptr : counter.world.content().fetch<SpriteSheet>(look.sheet).value;
  if (!frames || frames->frames.empty()) return;
  const std::uint16_t frame = idle_frame(*frames, counter.desk.seconds, own->frame);
  const Vec2 size = to_vec2(frames->frames[frame].area.size()), fits = room.size() / size;
  const float scale = 0.75F * math::min(fits.x, fits.y);
  const Sprite body{look.sheet, frame,          0,
                    look.tint,  {scale, scale}, frames->marks_of(frame).pivot.value_or(own->pivot)};
  const Transform at{room.center() + (body.pivot - Vec2{0.5F, 0.5F}) * size * scale};
  ui.canvas().clip(room, [&] {
    ui.canvas().sprite(body, at);
    for (const Accessory& worn : look.wears) draw_accessory(counter, worn, *frames, body, at);
  });
}

void stat_list(Counter& counter) {
  const auto* actor = counter.world.find<Actor>(counter.body);
  if (!actor) return;
  const Sheet sheet{counter.world, counter.body};
  fact(counter.ui, "Level", concat(actor->level));
  each_stat(counter.rules,
            [&](const std::string& title, Name stat) { fact(counter.ui, title, rounded(sheet.stat(stat))); });
}

void details(Counter& counter, bool shows_portrait) {
  Ui& ui = counter.ui;
  const Name item = counter.focused ? counter.focused->item.name : Name{};
  if (shows_portrait) portrait(counter, sheet_wearing(counter.world, counter.body, item), 10);
  if (!counter.focused) return;
  const Goods& goods = *counter.focused;
  ui.label(item_title(counter.rules, item), {.scale = 1.1F});
  const auto* rule = counter.rules.find<ItemRule>(item);
  if (!rule) return ui.label(words_for(Refusal::unknown_item), {0.85F, ui.theme.dim});
  if (!rule->about.empty()) ui.label(rule->about, {0.85F, ui.theme.dim});
  if (rule->bound) ui.label("Quest item", {0.85F, ui.theme.accent});
  if (rule->slot) wearing_facts(counter, *rule, goods);
  if (rule->durability > 0) fact(ui, "Durability", concat(rule->durability - goods.wear, " / ", rule->durability));
  if (rule->charges > 0) fact(ui, "Charges", concat(rule->charges - goods.charges_used, " / ", rule->charges));
}

bool wear_buttons(Counter& counter, const Goods& held) {
  const auto offer = [&](std::string_view text, const auto& command) {
    const bool is_pressed = counter.ui.button(text);
    if (is_pressed) counter.send(command);
    return is_pressed;
  };
  const auto* rule = counter.rules.find<ItemRule>(held.item);
  if (held.slot) return offer("Unequip", Unequip{held});
  if (!rule || !rule->slot) return false;
  const Ref<kind::slot> off_hand{"off_hand"};
  const bool is_put_on = offer("Equip", Equip{held});
  const bool suits_either = rule->slot != off_hand && can_wear({counter.world, counter.body}, held.item.name, off_hand);
  return (suits_either && offer("Equip in the off hand", Equip{held, off_hand})) || is_put_on;
}

}  // namespace orrery::app::items
