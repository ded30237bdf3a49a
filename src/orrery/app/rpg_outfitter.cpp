// The shop between games. It deals by the game's own rules, in a copy of the title's world that is never stepped.

#include <memory>

#include "orrery/app/detail/items/counter.hpp"
#include "orrery/app/menus.hpp"
#include "orrery/app/rpg_screens.hpp"
#include "orrery/app/user_data.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/rpg/equipment.hpp"
#include "orrery/rpg/outfits.hpp"

namespace orrery {
namespace app::items {
namespace {

using namespace rpg;

/// Its player holds the outfit and nothing else.
struct FittingRoom {
  FittingRoom(const World& backdrop, Name shop_name, const Outfit& outfit) : world(backdrop), body(body_of(world, {})) {
    if (!body) body = world.spawn(Transform{});
    world.add(body, Inventory{outfit.items, endless_slots});
    shop = world.spawn(Shop{{shop_name}});
  }

  Refusal obey(const Any& command) {
    if (const auto* bought = command.as<Buy>()) return buy(world, body, shop, bought->item.name, bought->count);
    if (const auto* sold = command.as<Sell>()) return sell(world, body, shop, sold->goods);
    if (const auto* put = command.as<Equip>()) return equip(world, body, put->goods, put->slot);
    return unequip(world, body, command.as<Unequip>()->goods);
  }

  World world;
  Entity body, shop;
};

}  // namespace
}  // namespace app::items

void rpg_outfitter(Menus& menus, UserData& data) {
  using namespace app::items;
  struct State {
    std::optional<FittingRoom> room;
    Desk desk;
  };
  const auto state = std::make_shared<State>();

  menus.extend("title", [state, &menus, &data](Ui& ui, const World& world) {
    const Rules& rules = rules_of(world);
    for (const Name name : rules.names<ShopRule>()) {
      const ShopRule& shop = *rules.find<ShopRule>(name);
      if (!shop.between_games || !ui.button(title_of(shop.title, name))) continue;
      state->room.emplace(world, name, data.profile.get<Outfit>());
      state->desk = {};
      menus.open("outfitter");
    }
  });
  menus.screen("outfitter", [state, &menus, &data](Ui& ui, const World& /*backdrop*/) {
    if (!state->room) return menus.close();
    FittingRoom& room = *state->room;
    List<Any> commands;
    state->desk.pass_time(ui.canvas().frame_seconds());
    Counter counter{ui,        room.world,  {},
                    room.body, state->desk, [&](const Any& command) { commands.push_back(command); }};
    shop_screen(counter, room.shop);
    for (const Any& command : commands) {
      const Refusal why = room.obey(command);
      if (why != Refusal::none) state->desk.tell({.text = std::string{words_for(why)}, .is_bad = true});
      data.profile.edit<Outfit>().items = counter.bag();
    }
    if (!counter.is_closed) return;
    state->room.reset();
    menus.close();
  });

  data.bring<Outfit>();
  data.on_cue<Earned>([&menus](Profile& profile, const Earned& earned) {
    if (!menus.seat_of(earned.player) || earned.coins < 1) return;
    add_to(profile.edit<Outfit>().items, goods(coins, earned.coins));
  });
}

}  // namespace orrery
