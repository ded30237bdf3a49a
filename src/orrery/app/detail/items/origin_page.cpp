// Choosing a new character's race and class.

#include <algorithm>

#include "orrery/app/detail/items/counter.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/rpg/abilities.hpp"
#include "orrery/rpg/origins.hpp"

namespace orrery::app::items {

using namespace rpg;

namespace {

/// Returns whether any is playable.
template <class Rule>
bool choose(Ui& ui, const Rules& rules, std::string_view what, Ref<typename Rule::Kind>& chosen) {
  std::vector<Name> names;
  std::vector<std::string> titles;
  for (const Name name : rules.names<Rule>()) {
    if (!rules.find<Rule>(name)->playable) continue;
    names.push_back(name);
    titles.push_back(rpg::title_of(rules.find<Rule>(name)->title, name));
  }
  if (names.empty()) return false;
  auto place = static_cast<std::size_t>(std::ranges::find(names, chosen.name) - names.begin()) % names.size();
  ui.choice(what, place, std::vector<std::string_view>{titles.begin(), titles.end()});
  chosen = {names[place]};
  // The controls below stay where they are, however long the words.
  const float top = ui.box(0).min.y;
  ui.label(rules.find<Rule>(chosen)->about, {0.9F, ui.theme.dim});
  ui.space(math::max(5.5F - (ui.box(0).min.y - top) / ui.unit(), 0.0F));
  return true;
}

/// `start` is a world in which the first player has just joined.
void preview(Ui& ui, const World& start, const Origin& origin) {
  World world = start;
  const Entity body = body_of(world, Player{});
  if (!world.has<Actor>(body)) return;
  take_origin(world, body, origin);
  Desk desk;
  Counter counter{ui, world, {}, body, desk, {}};
  const Sheet sheet{world, body};
  portrait(counter, sheet, 12);
  const auto whole = [&sheet](Name stat) { return math::to_int(math::round(sheet.stat(stat))); };
  ui.label(
      concat(whole("max_health"), " health", whole("max_mana") > 0 ? concat("  ·  ", whole("max_mana"), " mana") : ""),
      {.scale = 0.9F, .align = Align::center});
  std::string spells;
  for (const Ref<kind::ability> spell : sheet.spells()) {
    if (const auto* rule = counter.rules.find<AbilityRule>(spell))
      spells += concat(spells.empty() ? "Starts with " : ", ", rpg::title_of(rule->title, spell.name));
  }
  ui.write(spells, ui.box(1.4F), {0.9F, ui.theme.accent, Align::center});
}

template <class Rule>
std::string title_if_playable(const Rules& rules, Ref<typename Rule::Kind> chosen) {
  const auto* rule = rules.find<Rule>(chosen);
  return rule && rule->playable ? rpg::title_of(rule->title, chosen.name) : "";
}

}  // namespace

void origin_choices(Ui& ui, const World& world, Any& choices) {
  Origin origin = choices.as<Origin>() ? *choices.as<Origin>() : Origin{};
  bool has_any = false;
  ui.grid(2, [&] {
    ui.column(30, [&] {
      has_any = choose<RaceRule>(ui, rules_of(world), "Race", origin.race);
      has_any = choose<ClassRule>(ui, rules_of(world), "Class", origin.class_name) || has_any;
    });
    if (has_any) ui.column(28, [&] { preview(ui, world, origin); });
  });
  if (has_any) choices = Any{origin};
}

std::string origin_summary(const World& world, const Any& choices) {
  const auto* origin = choices.as<Origin>();
  if (!origin) return {};
  const std::string race = title_if_playable<RaceRule>(rules_of(world), origin->race);
  return concat(race, race.empty() ? "" : " ", title_if_playable<ClassRule>(rules_of(world), origin->class_name));
}

}  // namespace orrery::app::items
