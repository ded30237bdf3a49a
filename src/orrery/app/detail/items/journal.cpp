#include <algorithm>

#include "orrery/app/detail/items/counter.hpp"
#include "orrery/core/sort.hpp"
#include "orrery/rpg/quests.hpp"

namespace orrery::app::items {

using namespace rpg;

namespace {

/// The active ones first, and of each kind the newest.
List<QuestState> quests_of(const World& world, Player player) {
  List<QuestState> own = journal_of(world, player).quests;
  own.erase_if([&](const QuestState& state) { return !concerns(rules_of(world), state, player); });
  std::ranges::reverse(own);
  sort_by(own, [](const QuestState& state) { return state.stage != QuestStage::active; });
  return own;
}

std::string tally_line(const Rules& rules, const QuestTally& tally) {
  const auto* race = rules.find<RaceRule>(tally.name);
  const std::string what =
      tally.is_item ? item_title(rules, tally.name) : rpg::title_of(race ? race->title : Text{}, tally.name);
  return concat(what, "  ", tally.count, " / ", tally.wanted);
}

void quest_details(Counter& counter, const QuestState& state) {
  Ui& ui = counter.ui;
  const QuestRule& rule = *counter.rules.find<QuestRule>(state.quest);
  ui.label(rpg::title_of(rule.title, state.quest.name), {.scale = 1.1F});
  if (!rule.about.empty()) ui.label(rule.about, {0.85F, ui.theme.dim});
  const QuestStep* current = step_of(counter.rules, state);
  const QuestStep* end = current ? current : rule.steps.begin() + std::min<std::size_t>(state.place, rule.steps.size());
  for (const QuestStep* step = rule.steps.begin(); step != end; ++step) {
    ui.label(concat("✓ ", rpg::title_of(step->text, step->name)), {0.9F, ui.theme.dim});
  }
  if (!current) return;
  ui.label(concat("▶ ", rpg::title_of(current->text, current->name)), {0.9F, ui.theme.accent});
  for (const QuestTally& tally : tallies_of(counter.world, state)) {
    ui.bar(tally_line(counter.rules, tally), static_cast<float>(tally.count), static_cast<float>(tally.wanted));
  }
  if (!rule.reward.empty()) heading(ui, "Reward");
  for (const Goods& each : rule.reward) {
    const Box line = ui.box(2);
    draw_icon(ui, counter.world, each.item.name, Box::at(line.min, Vec2{2, 2} * ui.unit()));
    ui.write(words_of(counter.rules, each), {line.min + Vec2{2.8F * ui.unit(), 0}, line.max}, {0.9F});
  }
}

}  // namespace

void journal_page(Counter& counter) {
  Ui& ui = counter.ui;
  const List<QuestState> quests = quests_of(counter.world, counter.player);
  if (quests.empty()) return ui.label("No quests yet", {.color = ui.theme.dim, .align = Align::center});
  const QuestState* shown = quests.begin();
  const auto rows = [&] {
    for (const QuestState& state : quests) {
      const std::string title = rpg::title_of(counter.rules.find<QuestRule>(state.quest)->title, state.quest.name);
      const bool is_active = state.stage == QuestStage::active;
      ui.item(title, ui.theme.text_size + 1.5F, [&](Canvas&, Box row) {
        const Box inner{row.min + Vec2{ui.unit(), 0}, row.max - Vec2{ui.unit(), 0}};
        ui.write(title, {inner.min, inner.max - Vec2{5 * ui.unit(), 0}},
                 {.color = is_active ? ui.theme.text : ui.theme.dim});
        if (!is_active)
          ui.write(state.stage == QuestStage::done ? "Done" : "Failed", inner, {0.8F, ui.theme.dim, Align::end});
      });
      if (&state == quests.begin()) start_here(counter);
      if (ui.has_focus()) shown = &state;
    }
  };
  panes(ui, {[&] { ui.scroll("quests", 24, rows); }, [&] { quest_details(counter, *shown); }});
}

void quest_tracker(Ui& ui, const World& world, Player player) {
  const List<QuestState> quests = quests_of(world, player);
  const QuestStep* step = quests.empty() ? nullptr : step_of(rules_of(world), quests[0]);
  if (!step) return;
  write_over_level(ui, rpg::title_of(step->text, step->name), ui.box(1.4F), {0.9F, ui.theme.accent});
  for (const QuestTally& tally : tallies_of(world, quests[0])) {
    write_over_level(ui, tally_line(rules_of(world), tally), ui.box(1.1F), {.scale = 0.8F});
  }
}

}  // namespace orrery::app::items
