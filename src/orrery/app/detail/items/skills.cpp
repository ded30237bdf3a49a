// The bag's page for arranging the ability bar, and choosing a combat style.

#include <algorithm>

#include "orrery/app/detail/items/counter.hpp"
#include "orrery/rpg/abilities.hpp"
#include "orrery/rpg/weapons.hpp"

namespace orrery::app::items {

using namespace rpg;

namespace {

List<Ref<kind::style>> styles_of(const Counter& counter) {
  List<Ref<kind::style>> styles;
  for (const Swing& held : weapons_of({counter.world, counter.body})) {
    for (const Ref<kind::style> style : counter.rules.find<WeaponRule>(held.weapon)->styles) {
      if (!styles.contains(style)) styles.push_back(style);
    }
  }
  return styles;
}

/// Pressing one moves it on to the next place.
void spell_list(Counter& counter, const AbilityRule*& focused) {
  const auto* caster = counter.world.find<Caster>(counter.body);
  if (!caster) return;
  heading(counter.ui, "Abilities", "Place on the bar");
  counter.ui.scroll("spells", pane_units - 3, [&] {
    const List<Ref<kind::ability>> known = Sheet{counter.world, counter.body}.spells();
    for (const Ref<kind::ability> spell : known) {
      const auto* rule = counter.rules.find<AbilityRule>(spell);
      if (!rule) continue;
      const auto place = static_cast<std::uint32_t>(std::ranges::find(caster->bar, spell) - caster->bar.begin());
      const auto places = static_cast<std::uint32_t>(caster->bar.size());
      if (counter.ui.entry(rpg::title_of(rule->title, spell.name), place < places ? concat(place + 1) : ""))
        counter.send(AssignAbility{spell, place + 1 < places ? place + 1 : 0});
      if (spell == known.front()) start_here(counter);
      if (counter.ui.has_focus()) focused = rule;
    }
  });
}

void style_list(Counter& counter) {
  const List<Ref<kind::style>> styles = styles_of(counter);
  if (styles.size() < 2 || !counter.world.has<Fighter>(counter.body)) return;
  heading(counter.ui, "Combat style");
  for (const Ref<kind::style> style : styles) {
    const bool is_chosen = counter.world.get<Fighter>(counter.body).style == style;
    if (counter.ui.entry(rpg::title_of(counter.rules.find<StyleRule>(style)->title, style.name),
                         is_chosen ? "Chosen" : ""))
      counter.send(ChooseStyle{style});
  }
}

void spell_details(Counter& counter, const AbilityRule& rule) {
  counter.ui.label(rule.about.view());
  const Occasion own = Occasion::of(counter.body);
  for (const auto& [what, amount] : {std::pair{"Mana", amount_of(counter.world, rule.mana, own)},
                                     {"Health", amount_of(counter.world, rule.health, own)},
                                     {"Cooldown in seconds", rule.cooldown_seconds}}) {
    if (amount > 0) counter.ui.label(concat(what, ": ", amount), {.color = counter.ui.theme.dim});
  }
}

}  // namespace

bool has_skills(const Counter& counter) {
  return counter.world.has<Caster>(counter.body) || styles_of(counter).size() > 1;
}

void skills_page(Counter& counter) {
  const AbilityRule* focused = nullptr;
  panes(counter.ui, {[&] { spell_list(counter, focused); }, [&] { style_list(counter); },
                     [&] {
                       if (focused) spell_details(counter, *focused);
                     }});
}

}  // namespace orrery::app::items
