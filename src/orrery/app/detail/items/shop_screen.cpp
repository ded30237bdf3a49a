#include <algorithm>

#include "orrery/app/detail/items/counter.hpp"
#include "orrery/rpg/shops.hpp"

namespace orrery::app::items {

using namespace rpg;

namespace {

enum ShopPane : std::uint8_t { buying, selling };

std::string_view category_of(const Rules& rules, const Offering& ware) {
  const Name category = rules.find<ItemRule>(ware.item)->category;
  return category.empty() ? "Wares" : category.view();
}

/// One that is worn, or else any.
std::optional<Goods> owned_one(const Counter& counter, Name item) {
  const List<Goods> all = pick(counter.bag(), item, INT64_MAX);
  return all.empty() ? std::nullopt : std::optional{all.back().times(1)};
}

std::string marks_of(const Counter& counter, const Offering& ware, bool between_games) {
  const std::optional<Goods> own = owned_one(counter, ware.item.name);
  const std::int64_t count = count_of(counter.bag(), ware.item.name);
  std::string owned = !own ? "" : own->slot ? "● Equipped" : count > 1 ? concat("✓ Owned: ", count) : "✓ Owned";
  if (!ware.is_limited || between_games) return owned;
  return concat(owned, own ? "   " : "", ware.left > 0 ? concat(ware.left, " left") : "Sold out");
}

void sell_rows(Counter& counter, Entity shop) {
  bool is_any = false;
  for (const Goods& each : counter.bag()) {
    const std::int32_t price = price_paid(counter.world, shop, each);
    if (price == 0) continue;
    if (priced_row(counter, each, each.slot ? "● Equipped" : "", price, false)) {
      counter.desk.picked = {.goods = each, .pane = selling, .price = price};
    }
    if (!std::exchange(is_any, true)) start_here(counter);
  }
  if (!is_any) counter.ui.label("You have nothing that is wanted here", {.color = counter.ui.theme.dim});
}

bool deal(Counter& counter, Picked& picked, const List<Offering>& wares) {
  Ui& ui = counter.ui;
  const auto* ware = std::ranges::find(wares, picked.goods.item, &Offering::item);
  const bool buys = picked.pane == buying, is_on_offer = !buys || (ware != wares.end() && ware->left > 0);
  bool has_done = false;
  if (is_on_offer) {
    const std::int64_t affordable = picked.price > 0 ? counter.money() / picked.price : most_count;
    stepper(ui, "How many", picked.count, buys ? std::min<std::int64_t>(ware->left, affordable) : picked.goods.count);
    const Goods goods = picked.goods.times(picked.count);
    has_done = ui.item(buys ? "Buy" : "Sell", ui.theme.text_size + 1.5F, [&](Canvas&, Box box) {
      const Box inner{box.min + Vec2{ui.unit(), 0}, box.max - Vec2{ui.unit(), 0}};
      ui.write(buys ? "Buy" : "Sell", inner);
      draw_money(ui, counter.world, std::int64_t{picked.price} * picked.count, inner,
                 buys && affordable == 0 ? ui.theme.bad : ui.theme.text);
    });
    ui.prefer_focus();
    if (has_done) buys ? counter.send(Buy{goods.item, goods.count}) : counter.send(Sell{goods});
  }
  const std::optional<Goods> own = buys ? owned_one(counter, picked.goods.item.name) : std::nullopt;
  if (!is_on_offer && !own) ui.label(words_for(Refusal::sold_out), {.color = ui.theme.bad});
  return (own && wear_buttons(counter, *own)) || has_done;
}

}  // namespace

void shop_screen(Counter& counter, Entity shop) {
  Ui& ui = counter.ui;
  const Name name = counter.world.get<Shop>(shop).shop.name;
  const auto* rule = counter.rules.find<ShopRule>(name);
  const List<Offering> wares = wares_of(counter.world, shop, counter.body);
  std::vector<std::string_view> pages;
  for (const Offering& ware : wares) {
    if (const auto category = category_of(counter.rules, ware); std::ranges::count(pages, category) == 0) {
      pages.push_back(category);
    }
  }
  const std::size_t categories = pages.size();
  if (pages.empty() || rule->buy_back > 0) pages.emplace_back("Sell");

  frame(counter, rpg::title_of(rule ? rule->title : Text{}, name), [&] {
    const std::size_t tab = pages.size() > 1 ? tabs(counter, pages) : 0;
    const auto rows = [&] {
      if (tab == categories) return sell_rows(counter, shop);
      bool is_first = true;
      for (const Offering& ware : wares) {
        if (category_of(counter.rules, ware) != pages[tab]) continue;
        const bool is_dear = ware.price > counter.money();
        if (priced_row(counter, {ware.item}, marks_of(counter, ware, rule->between_games), ware.price, is_dear)) {
          counter.desk.picked = {.goods = {ware.item}, .pane = buying, .price = ware.price};
        }
        if (std::exchange(is_first, false)) start_here(counter);
      }
    };
    panes(ui, {[&] { ui.scroll(pages[tab], pane_units, rows); }, [&] { details(counter, true); }});
  });
  ask_about_picked(counter, [&](Picked& picked) { return deal(counter, picked, wares); });
}

}  // namespace orrery::app::items
