// Which item screen shows when, and for whom; and what shows during play.

#include "orrery/app/rpg_screens.hpp"

#include <algorithm>
#include <map>
#include <memory>

#include "orrery/app/detail/items/counter.hpp"
#include "orrery/app/menus.hpp"
#include "orrery/app/rpg_hud.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/render/view.hpp"
#include "orrery/rpg/bazaar.hpp"
#include "orrery/rpg/chests.hpp"
#include "orrery/rpg/equipment.hpp"
#include "orrery/rpg/quests.hpp"
#include "orrery/rpg/shops.hpp"
#include "orrery/rpg/trade.hpp"
#include "orrery/world/game.hpp"
#include "orrery/world/inputs.hpp"

namespace orrery {
namespace app::items {
namespace {

using namespace rpg;

const Control* bag_button(const Controls& controls) {
  const auto& buttons = controls.buttons();
  const auto found = std::ranges::find(buttons, "bag", &Control::name);
  return found != buttons.end() ? &*found : nullptr;
}

bool presses_bag_button(const Controls& controls, const MenuInput& input) {
  const Control* button = bag_button(controls);
  const auto has = [](const std::string& names, const std::string& name) {
    return !name.empty() && concat(' ', names, ' ').find(concat(' ', name, ' ')) != std::string::npos;
  };
  return button &&
         (has(button->binding.pad, input.pad_button) ||
          std::ranges::any_of(button->binding.keys, [&](const std::string& keys) { return has(keys, input.key); }));
}

bool has_bag(const World& world, Player player) { return world.has<Inventory>(body_of(world, player)); }

/// One screen shows at a time, for one of the local players. Another's visit waits its turn.
class Screens {
 public:
  explicit Screens(Menus& menus) : menus_(menus) {}

  void watch_button(const World& world, Player player, const InputFrame& frame) {
    const bool is_down = bag_button(world.game().controls) && frame.button(world.game().controls.button_slot("bag"));
    const bool was_down = std::exchange(held_[player], is_down);
    if (is_down && !was_down && has_bag(world, player) && menus_.current().empty()) open("bag", player);
  }

  void pause_buttons(Ui& ui, const World& world) {
    const List<Player> players = seated(world);
    for (const Player player : players) {
      if (ui.button(players.size() > 1 ? concat(name_of(world, player), "'s bag") : "Bag")) open("bag", player);
    }
  }

  void show_bag(Ui& ui, const World& world) {
    if (!seated(world).contains(shown_)) return menus_.close();
    Counter counter = counter_for(ui, world);
    bag_screen(counter);
    if (counter.is_closed || presses_bag_button(menus_.shown.controls, counter.input)) menus_.close();
  }

  void show_visit(Ui& ui, const World& world) {
    const Visit* visit = seated(world).contains(shown_) ? world.find<Visit>(body_of(world, shown_)) : nullptr;
    if (!visit) return menus_.close();
    Counter counter = counter_for(ui, world);
    const Entity host = visit->host;
    if (visit->venue == Venue::chest && world.has<Chest>(host)) {
      chest_screen(counter, host);
    } else if (visit->venue == Venue::shop && world.has<Shop>(host)) {
      shop_screen(counter, host);
    } else if (visit->venue == Venue::bazaar && world.has<Bazaar>(host)) {
      bazaar_screen(counter, host);
    } else if (world.has<Offer>(host) && world.has<Offer>(counter.body) && world.has<Player>(host)) {
      const Player other = world.get<Player>(host);
      trade_screen(counter, host, menus_.seat_of(other) ? [this, other] { shown_ = other; } : std::function<void()>{});
      if (counter.is_closed) dismissed_[other] = desk.seconds;
    } else {
      counter.is_closed = true;
    }
    if (!counter.is_closed) return;
    counter.send(EndVisit{});
    dismissed_[counter.player] = desk.seconds;
    menus_.close();
  }

  void show_hud(Ui& ui, const World& world) {
    desk.pass_time(ui.canvas().frame_seconds());
    const List<Player> players = seated(world);
    open_due_visit(world, players);
    if (!menus_.current().empty()) return;
    ui.window("#purse", {.width = 34, .anchor = {1, 0}, .has_panel = false}, [&] {
      if (ui.canvas().local_players().size() > 3) ui.space(8);  // Their health bars reach this corner.
      for (const Player player : players) show_purse(ui, world, player, players.size() > 1);
      if (!ui.canvas().local_players().empty()) quest_tracker(ui, world, ui.canvas().local_players()[0]);
      ui.space(0.6F);
      for (const Notice& notice : desk.notices) {
        const bool is_named = notice.player && players.size() > 1;
        show_notice(ui, world, notice, is_named ? concat(name_of(world, *notice.player), ": ") : "");
      }
      show_requests(ui, world, players);
    });
  }

  /// It is dropped if it is for someone elsewhere.
  void tell(Notice notice) {
    if (!notice.player || menus_.seat_of(*notice.player)) desk.tell(std::move(notice));
  }

  Desk desk;

 private:
  /// Those who play here and have a bag.
  List<Player> seated(const World& world) const {
    List<Player> players = Inputs{world}.players();
    players.erase_if([&](Player player) { return !menus_.seat_of(player) || !has_bag(world, player); });
    return players;
  }

  void open(const char* screen, Player player) {
    shown_ = player;
    desk.picked.reset();
    std::erase_if(desk.notices, [](const Notice& notice) { return notice.is_bad; });
    menus_.open(screen);
  }

  Counter counter_for(Ui& ui, const World& world) {
    const auto send = [this, seat = menus_.seat_of(shown_).value_or(0)](const Any& command) {
      menus_.send_any(command, seat);
    };
    return {ui,
            world,
            shown_,
            body_of(world, shown_),
            desk,
            send,
            seated(world).size() > 1 ? concat(name_of(world, shown_), "  ·  ") : ""};
  }

  /// A visit whose screen has been closed lasts until that command lands, or for good if a rewind takes it back.
  void open_due_visit(const World& world, const List<Player>& players) {
    constexpr float longest_lag_seconds = 2;
    std::erase_if(dismissed_, [&](const auto& entry) {
      return !world.has<Visit>(body_of(world, entry.first)) || desk.seconds - entry.second > longest_lag_seconds;
    });
    for (const Player player : players) {
      const bool is_due = world.has<Visit>(body_of(world, player)) && !dismissed_.contains(player);
      if (is_due && menus_.current().empty()) open("visit", player);
    }
  }

  static void show_purse(Ui& ui, const World& world, Player player, bool is_named) {
    const Box line = ui.box(1.6F);
    draw_money(ui, world, count_of(goods_of(world, body_of(world, player)), coins), line);
    if (is_named) write_over_level(ui, name_of(world, player), line.moved({-9 * ui.unit(), 0}), {.scale = 0.8F});
  }

  static void show_notice(Ui& ui, const World& world, const Notice& notice, const std::string& whose) {
    Box line = ui.box(1.8F);
    if (!notice.item.empty()) {
      line.max.x -= 2.4F * ui.unit();
      draw_icon(ui, world, notice.item,
                Box::at({line.max.x + 0.6F * ui.unit(), line.min.y}, Vec2{1.8F, 1.8F} * ui.unit()));
    }
    write_over_level(ui, whose + notice.text, line, {0.9F, notice.is_bad ? ui.theme.bad : ui.theme.text});
  }

  static void show_requests(Ui& ui, const World& world, const List<Player>& players) {
    for (const auto [asker, request] : world.query<const Player, const TradeRequest>()) {
      if (players.contains(request.with)) {
        write_over_level(ui, concat(name_of(world, asker), " wants to trade: open your bag"), ui.box(1.8F), {0.9F});
      } else if (players.contains(asker)) {
        write_over_level(ui, concat("Waiting for ", name_of(world, request.with), " to trade"), ui.box(1.8F), {0.9F});
      }
    }
  }

  Menus& menus_;
  Player shown_;
  std::map<Player, bool> held_;
  std::map<Player, float> dismissed_;
};

std::optional<Notice> notice_of(const Rules& rules, const QuestState& state) {
  const auto* rule = rules.find<QuestRule>(state.quest);
  if (!rule) return std::nullopt;
  const char* news = state.stage == QuestStage::done     ? "Quest done: "
                     : state.stage == QuestStage::failed ? "Quest failed: "
                     : state.place == 0                  ? "New quest: "
                                                         : "Quest updated: ";
  return Notice{.player = rule->shared ? std::nullopt : std::optional{state.owner},
                .text = news + rpg::title_of(rule->title, state.quest.name),
                .is_bad = state.stage == QuestStage::failed};
}

void add_notices(View& view, const std::shared_ptr<Screens>& screens) {
  view.on_cue<Gained>([screens](Effects& effects, const Gained& gained) {
    screens->tell({gained.player, "+ " + words_of(rules_of(effects.world()), gained.goods), gained.goods.item.name});
  });
  view.on_cue<Refused>([screens](Effects&, const Refused& refused) {
    screens->tell({.player = refused.player, .text = std::string{words_for(refused.why)}, .is_bad = true});
  });
  view.on_cue<ItemBroke>([screens](Effects& effects, const ItemBroke& broke) {
    const auto* player = effects.world().find<Player>(broke.wearer);
    const std::string title = item_title(rules_of(effects.world()), broke.item.name);
    if (player) screens->tell({*player, title + " broke", broke.item.name, true});
  });
  view.on_cue<QuestChanged>([screens](Effects& effects, const QuestChanged& changed) {
    if (auto notice = notice_of(rules_of(effects.world()), changed.state)) screens->tell(*std::move(notice));
  });
}

}  // namespace
}  // namespace app::items

void rpg_screens(Menus& menus, View& view) {
  using app::items::Screens;
  rpg_hud(menus, view);
  const auto screens = std::make_shared<Screens>(menus);
  for (const auto& [name, show] : {std::pair{"bag", &Screens::show_bag}, std::pair{"visit", &Screens::show_visit}}) {
    const auto page = [screens, member = show](Ui& ui, const World& world) { (*screens.*member)(ui, world); };
    if (!menus.has_screen(name)) menus.screen(name, page, {.can_cancel = false});
  }
  if (!menus.character_choices.controls)
    menus.character_choices = {app::items::origin_choices, app::items::origin_summary};
  menus.extend("pause", [screens](Ui& ui, const World& world) { screens->pause_buttons(ui, world); });
  menus.hud([screens](Ui& ui, const World& world) { screens->show_hud(ui, world); });
  view.on_input([screens](const World& world, Player player, PlayerInput& input) {
    screens->watch_button(world, player, input.frame);
  });
  app::items::add_notices(view, screens);
}

}  // namespace orrery
