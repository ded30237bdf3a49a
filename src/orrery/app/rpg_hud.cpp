#include "orrery/app/rpg_hud.hpp"

#include <algorithm>
#include <memory>

#include "orrery/app/detail/screens/panel.hpp"
#include "orrery/app/detail/window/aim_indicator.hpp"
#include "orrery/app/menus.hpp"
#include "orrery/logic/dialogue.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/render/view.hpp"
#include "orrery/rpg/abilities.hpp"
#include "orrery/rpg/aiming.hpp"
#include "orrery/rpg/inventory.hpp"
#include "orrery/rpg/regions.hpp"
#include "orrery/rpg/statuses.hpp"
#include "orrery/rpg/weapons.hpp"

namespace orrery {
namespace {

using namespace rpg;

constexpr Color backing{10, 10, 20, 200}, health_color = Color::rgb(0xe2504c), mana_color = Color::rgb(0x4f8fe8);
constexpr float panel_units = 17, banner_seconds = 3.2F, refusal_seconds = 1.2F, mouse_seconds = 4;

const char* words_for(CastRefusal why) {
  switch (why) {
    case CastRefusal::cooling: return "Not ready yet";
    case CastRefusal::too_dear: return "It costs too much";
    case CastRefusal::no_target: return "No target";
    case CastRefusal::out_of_range: return "Out of reach";
    default: return "Not now";
  }
}

/// That of a weapon that it wears, if any.
Icon weapon_icon(const World& world, Entity actor) {
  for (const Goods& held : goods_of(world, actor)) {
    const auto* item = held.slot ? rules_of(world).find<ItemRule>(held.item) : nullptr;
    if (item && item->gives.weapon) return item->icon;
  }
  return {};
}

class Hud {
 public:
  explicit Hud(const Menus& menus) : menus_(menus) {}

  void draw(Canvas& canvas, const World& world) {
    const MenuInput& input = menus_.shown.input;
    mouse_left_ = input.device == DeviceKind::pad || input.device == DeviceKind::touch ? 0
                  : input.pointer_moved || !input.mouse_button.empty()                 ? mouse_seconds
                                                                       : mouse_left_ - canvas.frame_seconds();
    locals_.assign(canvas.local_players().begin(), canvas.local_players().end());
    if (!menus_.shown.is_in_play) return;
    unit_ = app::unit_of(canvas);
    for (std::size_t seat = 0; seat < locals_.size(); ++seat) {
      const Entity actor = body_of(world, locals_[seat]);
      if (!world.has<Actor>(actor) || is_in_dialogue(world, locals_[seat])) continue;
      const Vec2 corner =
          canvas.area().min + Vec2{1.2F + (panel_units + 1.5F) * static_cast<float>(seat), 1.2F} * unit_;
      draw_statuses(canvas, world, actor, draw_pools(canvas, world, actor, corner));
      draw_bar(canvas, world, actor, seat);
    }
    draw_banner(canvas);
  }

  void on_region(const RegionEntered& entered) {
    if (!locals_.empty() && std::ranges::count(locals_, entered.player) == 0) return;
    region_ = entered;
    banner_left_ = banner_seconds;
  }
  void on_refusal(const CastRefused& refused) {
    if (std::ranges::count(locals_, refused.player) == 0) return;
    refused_ = refused;
    refusal_left_ = refusal_seconds;
  }
  void choose_aim(const World& world, Player player, PlayerInput& input) const {
    const Entity actor = body_of(world, player);
    const bool wanted = mouse_left_ > 0, is_now = world.has<AimWith>(actor) && world.get<AimWith>(actor).pointer;
    if (!locals_.empty() && player == locals_[0] && wanted != is_now && world.has<Actor>(actor))
      input.commands.push_back(Any{AimWith{wanted}});
  }

 private:
  const Theme& theme() const { return menus_.shown.theme; }

  void write(Canvas& canvas, std::string_view text, Vec2 at, float scale, Color color) const {
    TextStyle style{scale * theme().text_size * unit_,
                    Color{0, 0, 0, color.a}.faded(0.8F),
                    Align::center,
                    Align::center,
                    0,
                    {theme().font}};
    canvas.text(text, at + Vec2{0.07F, 0.07F} * style.size, style);
    style.color = color;
    canvas.text(text, at, style);
  }

  void draw_key(Canvas& canvas, const std::string& label, Vec2 at) const {
    if (label.empty()) return;
    const float width = canvas.measure(label, {.size = 0.9F * theme().text_size * unit_, .look = {theme().font}}).x;
    canvas.fill_rounded(Box::around(at, {math::max(width / 2 + 0.25F * unit_, 0.8F * unit_), 0.8F * unit_}),
                        0.4F * unit_, theme().accent);
    canvas.text(
        label, at,
        {0.9F * theme().text_size * unit_, Color::rgb(0x101018), Align::center, Align::center, 0, {theme().font}});
  }

  void draw_meter(Canvas& canvas, Box box, float share, Color color) const {
    const float radius = math::min(0.45F * unit_, box.size().y / 2);
    canvas.fill_rounded(box.grown(0.18F * unit_), radius + 0.18F * unit_, backing);
    if (share > 0)
      canvas.fill_rounded(Box::at(box.min, {box.size().x * math::min(share, 1.0F), box.size().y}), radius, color);
  }

  /// Returns where the next thing goes.
  Vec2 draw_pools(Canvas& canvas, const World& world, Entity actor, Vec2 at) const {
    const auto pool = [&](float points, float most, float height, Color color) {
      if (most <= 0) return;
      const Box box = Box::at(at, Vec2{panel_units, height} * unit_);
      draw_meter(canvas, box, points / most, color);
      write(canvas, concat(math::to_int(math::ceil(points - 0.01F)), " / ", math::to_int(math::ceil(most - 0.01F))),
            box.center(), 0.6F * height, theme().text);
      at.y += (height + 0.55F) * unit_;
    };
    pool(world.get<Health>(actor).points, world.get<Health>(actor).most, 1.7F, health_color);
    pool(math::floor(world.get<Mana>(actor).points), math::floor(world.get<Mana>(actor).most), 1.4F, mana_color);

    const auto& own = world.get<Actor>(actor);
    if (!rules_of(world).find<StatRule>("experience_needed") || (own.level == 1 && own.experience == 0)) return at;
    write(canvas, concat("Lv ", own.level), at + Vec2{1.7F, 0.5F} * unit_, 0.75F, theme().accent);
    draw_meter(canvas, Box::at(at + Vec2{4, 0.3F} * unit_, Vec2{panel_units - 4, 0.4F} * unit_),
               static_cast<float>(own.experience) / stat(world, actor, "experience_needed"), theme().accent);
    return at + Vec2{0, 1.6F * unit_};
  }

  /// With no picture, it shows the start of the title. What is `spent` of it is shaded from the top.
  void draw_icon(Canvas& canvas, const World& world, const Icon& icon, const std::string& title, Box box,
                 float spent) const {
    canvas.fill_rounded(box, 0.5F * unit_, backing);
    const auto sheet = icon.sheet.name.empty() ? nullptr : world.content().fetch<SpriteSheet>(icon.sheet.name).value;
    if (sheet && icon.frame < sheet->frames.size()) {
      const Vec2 size = to_vec2(sheet->frames[icon.frame].area.size());
      const float scale = 0.84F * box.size().x / math::max(size.x, size.y);
      canvas.sprite({.sheet = icon.sheet.name, .frame = icon.frame, .scale = {scale, scale}}, {box.center()});
    } else {
      canvas.clip(box, [&] {
        canvas.text(title, {box.min.x + 0.2F * unit_, box.center().y},
                    {0.3F * box.size().y, theme().text, Align::start, Align::center, 0, {theme().font}});
      });
    }
    if (spent > 0)
      canvas.clip(Box::at(box.min, box.size() * Vec2{1, math::min(spent, 1.0F)}),
                  [&] { canvas.fill_rounded(box, 0.5F * unit_, backing); });
  }

  void draw_statuses(Canvas& canvas, const World& world, Entity actor, Vec2 at) const {
    constexpr int in_a_row = 6;
    if (!world.has<Statuses>(actor)) return;
    int shown = 0;
    for (const ActiveStatus& active : world.get<Statuses>(actor).active) {
      const auto* rule = rules_of(world).find<StatusRule>(active.status);
      if (!rule || (rule->icon.sheet.name.empty() && rule->title.empty())) continue;
      const Box box =
          Box::at(at + to_vec2({shown % in_a_row, shown / in_a_row}) * (2.9F * unit_), Vec2{2.6F, 2.6F} * unit_);
      draw_icon(canvas, world, rule->icon, title_of(rule->title, active.status.name), box, 1 - active.share_left());
      if (const std::int32_t stacks = math::to_int(math::ceil(active.strength(*rule))); stacks > 1)
        write(canvas, concat(stacks), box.max - Vec2{0.4F, 0.4F} * unit_, 0.75F, theme().text);
      ++shown;
    }
  }

  void draw_bar(Canvas& canvas, const World& world, Entity actor, std::size_t seat) {
    static const Caster no_spells;
    const Caster* caster = world.has<Caster>(actor) ? &world.get<Caster>(actor) : &no_spells;
    const bool is_armed = world.has<Fighter>(actor) && world.get<Fighter>(actor).range > 0;
    const float side = 4 * unit_, pitch = 4.5F * unit_,
                middle = (static_cast<float>(seat) + 0.5F) / static_cast<float>(locals_.size());
    const auto count = static_cast<float>(
        std::ranges::count_if(caster->bar, [](Ref<kind::ability> each) { return bool{each}; }) + (is_armed ? 1 : 0));
    const Vec2 foot{math::lerp(canvas.area().min.x, canvas.area().max.x, middle), canvas.area().max.y - 1.6F * unit_};
    Box box = Box::at(foot - Vec2{(count * pitch - (pitch - side)) / 2, side}, {side, side});
    const auto add_slot = [&](const Icon& icon, const std::string& title, std::string_view button, float spent) {
      draw_icon(canvas, world, icon, title, box, spent);
      draw_key(canvas, menus_.shown.label_of(button, seat, locals_.size()), {box.center().x, box.max.y + 0.4F * unit_});
      box = box.moved({pitch, 0});
    };
    if (is_armed) add_slot(weapon_icon(world, actor), "Attack", "attack", can(world, actor, Act::attack) ? 0 : 1);
    std::string caption;
    for (std::size_t place = 0; place < caster->bar.size(); ++place) {
      const Name name = caster->bar[place].name;
      const auto* rule = rules_of(world).find<AbilityRule>(name);
      if (!rule) continue;
      const CastRefusal why = why_not_cast(world, actor, name);
      const float spent = why == CastRefusal::cooling
                              ? cooldown_seconds(world, actor, name) / math::max(rule->cooldown_seconds, 0.01F)
                              : static_cast<float>(why != CastRefusal::none && why != CastRefusal::busy);
      const bool is_in_use = caster->aiming.name == name || caster->casting.name == name;
      if (is_in_use) caption = title_of(rule->title, name);
      if (is_in_use) canvas.fill_rounded(box.grown(0.2F * unit_), 0.7F * unit_, theme().accent);
      add_slot(rule->icon, title_of(rule->title, name), ability_buttons.at(place), spent);
    }
    const bool is_refused = refusal_left_ > 0 && refused_.player == locals_[seat];
    write(canvas, is_refused ? words_for(refused_.why) : caption, foot - Vec2{0, side + 1.2F * unit_}, 0.95F,
          is_refused ? theme().bad : theme().text);
  }

  void draw_banner(Canvas& canvas) {
    refusal_left_ -= canvas.frame_seconds();
    banner_left_ -= canvas.frame_seconds();
    const float opacity = math::min(banner_left_, 3 * (banner_seconds - banner_left_));
    if (opacity <= 0) return;
    const Vec2 at{canvas.area().center().x, canvas.area().min.y + 10 * unit_};
    write(canvas, region_.title, at, 2.1F, theme().text.faded(opacity));
    if (region_.rules != Peace::usual)
      write(canvas, region_.rules == Peace::safe ? "Safe" : "Arena", at + Vec2{0, 2.6F * unit_}, 1,
            theme().accent.faded(opacity));
  }

  const Menus& menus_;
  std::vector<Player> locals_;
  float unit_ = 1;
  RegionEntered region_;
  CastRefused refused_;
  float banner_left_ = 0, refusal_left_ = 0, mouse_left_ = 0;
};

}  // namespace

void rpg_hud(const Menus& menus, View& view) {
  constexpr std::int16_t over_the_roofs = 1000;
  const auto hud = std::make_shared<Hud>(menus);
  view.draw(over_the_roofs, [&menus](Canvas& canvas, const World& world) {
    app::draw_aim_indicators(canvas, world, menus.shown.theme.accent);
  });
  view.overlay([hud](Canvas& canvas, const World& world) { hud->draw(canvas, world); });
  view.on_cue<RegionEntered>([hud](Effects& /*effects*/, const RegionEntered& entered) { hud->on_region(entered); });
  view.on_cue<CastRefused>([hud](Effects& /*effects*/, const CastRefused& refused) { hud->on_refusal(refused); });
  view.on_input(
      [hud](const World& world, Player player, PlayerInput& input) { hud->choose_aim(world, player, input); });
}

}  // namespace orrery
