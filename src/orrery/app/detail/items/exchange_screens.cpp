// The screens of chests, trade and bazaars.

#include <algorithm>

#include "orrery/app/detail/items/counter.hpp"
#include "orrery/core/sort.hpp"
#include "orrery/rpg/bazaar.hpp"
#include "orrery/rpg/chests.hpp"
#include "orrery/rpg/trade.hpp"

namespace orrery::app::items {

using namespace rpg;

namespace {

enum Pane : std::uint8_t { own_bag, listings };

/// Sends a command for the goods at once if there is only one, and otherwise picks them to ask how many.
template <class Command>
void send_or_pick(Counter& counter, const Goods& goods, std::int32_t first_count) {
  if (goods.count == 1) return counter.send(Command{goods});
  counter.desk.picked = {.goods = goods, .count = first_count};
}

template <class Command>
void ask_how_many(Counter& counter, std::string_view verb) {
  ask_about_picked(counter, [&](Picked& picked) {
    stepper(counter.ui, "How many", picked.count, picked.goods.count);
    const bool is_pressed = first_button(counter.ui, verb);
    if (is_pressed) counter.send(Command{picked.goods.times(picked.count)});
    return is_pressed;
  });
}

std::optional<Goods> offer_pane(Counter& counter, std::string_view title, const Offer& offer) {
  const Box line = counter.ui.box(1.7F);
  counter.ui.write(title, line, {0.85F, counter.ui.theme.dim});
  if (offer.is_accepted) counter.ui.write("✓ Accepted", line, {0.85F, counter.ui.theme.accent, Align::end});
  return shelf(counter, offer.goods, {.key = title, .empty_cells = most_offered, .most_height = 8.7F});
}

void listing_rows(Counter& counter, Name market) {
  List<TakeListing> all = listings_in(counter.world, market);
  sort_by(all, [&](const TakeListing& each) {
    return std::pair{item_title(counter.rules, each.goods.item.name), 1.0 * each.price / each.goods.count};
  });
  for (const TakeListing& each : all) {
    const bool is_own = each.seller == as_seller(counter.world, counter.body);
    const std::string seller{each.seller.character ? each.seller.name.view()
                                                   : name_of(counter.world, each.seller.player)};
    if (priced_row(counter, each.goods, is_own ? "Yours" : seller, each.price,
                   !is_own && each.price > counter.money())) {
      counter.desk.picked = {.goods = each.goods, .pane = listings, .price = each.price, .seller = each.seller};
    }
  }
  if (all.empty()) counter.ui.label("Nothing is listed", {0.9F, counter.ui.theme.dim});
}

bool bazaar_choices(Counter& counter, Picked& picked, float fee) {
  Ui& ui = counter.ui;
  if (picked.pane == listings) {
    const bool is_pressed = ui.button(
        picked.seller == as_seller(counter.world, counter.body) ? "Take back" : concat("Buy for ", picked.price));
    if (is_pressed) counter.send(TakeListing{picked.seller, picked.goods, picked.price});
    return is_pressed;
  }
  stepper(ui, "How many", picked.count, picked.goods.count);
  const std::string note = fee > 0 ? concat(", less a fee of ", math::round(fee * 100), '%') : "";
  stepper(ui, concat("Price for them all", note), picked.price, most_count);
  const bool is_pressed = first_button(ui, "List");
  if (is_pressed) counter.send(ListGoods{picked.goods.times(picked.count), picked.price});
  return is_pressed;
}

}  // namespace

void chest_screen(Counter& counter, Entity chest) {
  const auto& own = counter.world.get<Chest>(chest);
  const Entity holder = contents_of(counter.world, chest, counter.body);
  const List<Goods>& held = goods_of(counter.world, holder);
  const std::string title = rpg::title_of(own.title, "chest");
  const auto contents = [&] {
    // The focus stays here as the last thing goes, so that one press too many stores nothing.
    if (held.empty() && first_button(counter.ui, "Empty")) counter.is_closed = true;
    if (held.empty() && !own.stores) return;
    if (const auto pressed = inventory_pane(counter, holder, title, true)) counter.send(TakeFromChest{*pressed});
  };
  const auto bag = [&] {
    const auto pressed = inventory_pane(counter, counter.body, "Your bag", false);
    if (pressed) send_or_pick<PutInChest>(counter, *pressed, pressed->count);
  };
  const auto take_all = [&] {
    if (!counter.ui.button("Take all", !held.empty())) return;
    for (const Goods& each : held) counter.send(TakeFromChest{each});
  };
  frame(counter, title, [&] { panes(counter.ui, {contents, bag, [&] { details(counter); }}); }, take_all);
  ask_how_many<PutInChest>(counter, "Store");
}

void trade_screen(Counter& counter, Entity other, const std::function<void()>& hand_over) {
  Ui& ui = counter.ui;
  const Offer &own = counter.world.get<Offer>(counter.body), &theirs = counter.world.get<Offer>(other);
  const std::string partner = name_of(counter.world, counter.world.get<Player>(other));
  const auto bag = [&] {
    List<Goods> left = counter.bag();
    for (const Goods& each : own.goods) take_from(left, each);
    heading(ui, "Your bag");
    const auto pressed = shelf(counter, left, {.key = "bag", .is_first = true});
    if (pressed) send_or_pick<OfferGoods>(counter, *pressed, 1);
  };
  const auto offers = [&] {
    if (const auto pressed = offer_pane(counter, "You give", own)) counter.send(WithdrawGoods{*pressed});
    offer_pane(counter, concat(partner, " gives"), theirs);
  };
  // A change that lands just before a press must not be accepted unseen.
  constexpr float seconds_to_see = 0.5F;
  Desk& desk = counter.desk;
  if (std::exchange(desk.revision, own.revision) != own.revision) desk.revised_at = desk.seconds;
  const bool is_seen = desk.seconds - desk.revised_at >= seconds_to_see;
  const auto buttons = [&] {
    const bool is_pressed = ui.item("Accept", ui.theme.text_size + 1.5F, [&](Canvas&, Box box) {
      ui.write(own.is_accepted ? "✓ Accepted" : "Accept", box,
               {.color = is_seen ? ui.theme.text : ui.theme.dim, .align = Align::center});
    });
    const bool accepts = is_pressed && is_seen;
    if (accepts) counter.send(AcceptTrade{own.revision});
    if (hand_over && (ui.button(concat(partner, "'s turn")) || accepts)) hand_over();
  };
  frame(counter, concat("Trade with ", partner), [&] { panes(ui, {bag, offers, [&] { details(counter); }}); }, buttons);
  ask_how_many<OfferGoods>(counter, "Offer");
}

void bazaar_screen(Counter& counter, Entity bazaar) {
  Ui& ui = counter.ui;
  const auto& own = counter.world.get<Bazaar>(bazaar);
  const auto listed = [&] {
    heading(ui, "For sale");
    const auto* page = counter.world.find<BazaarPage>(counter.body);
    const bool has_pages = page && page->count > 1;
    ui.scroll("listings", has_pages ? 17 : 22, [&] { listing_rows(counter, own.market); });
    if (!has_pages) return;
    std::int32_t number = page->number;
    stepper(ui, concat("Page, of ", page->count), number, page->count);
    if (number != page->number) counter.send(TurnToPage{number});
  };
  const auto bag = [&] {
    const auto pressed = inventory_pane(counter, counter.body, "Your bag", false,
                                        [](const Goods& each) { return each.item.name != coins; });
    const auto* rule = pressed ? counter.rules.find<ItemRule>(pressed->item) : nullptr;
    if (rule) counter.desk.picked = {.goods = *pressed, .pane = own_bag, .price = rule->price};
  };
  frame(counter, rpg::title_of(own.title, "bazaar"), [&] { panes(ui, {listed, bag, [&] { details(counter); }}); });
  ask_about_picked(counter, [&](Picked& picked) { return bazaar_choices(counter, picked, own.fee); });
}

}  // namespace orrery::app::items
