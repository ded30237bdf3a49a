#include <algorithm>

#include "orrery/app/detail/items/counter.hpp"
#include "orrery/core/sort.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/rpg/equipment.hpp"
#include "orrery/rpg/quests.hpp"
#include "orrery/rpg/trade.hpp"
#include "orrery/world/game.hpp"
#include "orrery/world/persistence.hpp"

namespace orrery::app::items {

using namespace rpg;

namespace {

/// A cell for each place to wear something, of the slots that some item is for.
void equipment_cells(Counter& counter) {
  Ui& ui = counter.ui;
  const Rules& rules = counter.rules;
  for (const Name name : rules.names<SlotRule>()) {
    const SlotRule& slot = *rules.find<SlotRule>(name);
    std::int32_t free = slot.holds;
    for (const Goods& each : counter.bag()) {
      if (each.slot.name != name) continue;
      if (cell(counter, each)) counter.desk.picked = {each};
      free -= each.count;
    }
    const auto is_for_it = [&](Name item) { return rules.find<ItemRule>(item)->slot.name == name; };
    for (; free > 0 && std::ranges::any_of(rules.names<ItemRule>(), is_for_it); --free) {
      const Box box = ui.box(4);
      ui.paint(ui.theme.track, box);
      ui.write(rpg::title_of(slot.title, name), box, {0.62F, ui.theme.dim, Align::center});
    }
  }
}

void bag_page(Counter& counter) {
  Ui& ui = counter.ui;
  const auto character = [&] {
    // Level with the bag's first row, so that a pad can step across.
    heading(ui, "Equipped");
    ui.grid(5, [&] { equipment_cells(counter); });
    portrait(counter, {counter.world, counter.body}, 9);
    stat_list(counter);
  };
  const auto bag = [&] {
    const auto shows = [&](const Goods& each) {
      return each.item.name != coins && !counter.rules.find<SlotRule>(each.slot);
    };
    if (const auto pressed = inventory_pane(counter, counter.body, "Bag", true, shows))
      counter.desk.picked = {*pressed};
  };
  panes(ui, {character, bag, [&] { details(counter); }});
}

bool item_choices(Counter& counter, Picked& picked) {
  Ui& ui = counter.ui;
  const auto* rule = counter.rules.find<ItemRule>(picked.goods.item);
  if (!rule) return false;
  const bool is_used = !rule->on_use.lines.empty() && ui.button("Use");
  if (is_used) counter.send(UseItem{picked.goods});
  const bool is_worn = wear_buttons(counter, picked.goods);
  if (rule->bound) return is_used || is_worn;
  const bool is_dropped = ui.button("Drop");
  if (is_dropped) counter.send(DropItem{picked.goods.times(picked.count)});
  stepper(ui, "How many to drop", picked.count, picked.goods.count);
  return is_used || is_worn || is_dropped;
}

void trade_buttons(Counter& counter) {
  const World& world = counter.world;
  if (std::ranges::count(world.game().command_types(), &type_of<AskToTrade>()) == 0) return;
  List<Entity> near = bodies_in(world, world.level_of(counter.body));
  const auto apart = [&](Entity other) {
    return distance(world.get<Transform>(other).position, world.get<Transform>(counter.body).position);
  };
  near.erase_if([&](Entity other) {
    // A server's client is not shown another's bag, and leaves the rest to the server.
    if (is_served(world) && !world.has<Inventory>(other)) return apart(other) > trade_reach;
    return !can_trade(world, counter.body, other);
  });
  // In a crowd, there is room only for those who have asked and those who are nearest.
  constexpr std::size_t most_shown = 3;
  if (near.size() > most_shown) {
    sort_by(near, [&](Entity other) {
      const auto* request = world.find<TradeRequest>(other);
      return std::pair{!request || request->with != counter.player, apart(other)};
    });
    near.resize(most_shown);
  }
  sort_by(near, [&](Entity other) { return world.get<Player>(other).index; });
  for (const Entity body : near) {
    const Player other = world.get<Player>(body);
    if (!counter.ui.button(concat("Trade with ", name_of(world, other)))) continue;
    counter.send(AskToTrade{other});
    counter.is_closed = true;
  }
}

}  // namespace

void bag_screen(Counter& counter) {
  std::vector<std::string_view> names{"Items"};
  if (!counter.rules.names<QuestRule>().empty()) names.emplace_back("Journal");
  if (has_skills(counter)) names.emplace_back("Skills");
  const auto pages = [&] {
    const std::string_view page = names[names.size() > 1 ? std::min(tabs(counter, names), names.size() - 1) : 0];
    (page == "Journal" ? journal_page : page == "Skills" ? skills_page : bag_page)(counter);
  };
  frame(counter, "Bag", pages, [&] { trade_buttons(counter); });
  ask_about_picked(counter, [&](Picked& picked) { return item_choices(counter, picked); });
}

}  // namespace orrery::app::items
