#include <algorithm>

#include "orrery/app/detail/items/counter.hpp"
#include "orrery/app/detail/screens/panel.hpp"
#include "orrery/app/detail/screens/ready_screens.hpp"
#include "orrery/core/sort.hpp"
#include "orrery/logic/names.hpp"
#include "orrery/world/content.hpp"
#include "orrery/world/persistence.hpp"

namespace orrery::app::items {

using namespace rpg;

namespace {

constexpr int shelf_columns = 5;
constexpr float cell_units = 4, notice_seconds = 4;
constexpr std::size_t most_cells = 1000, most_notices = 5;

std::string short_count(std::int64_t count) {
  return count < 10'000       ? concat(count)
         : count < 10'000'000 ? concat(count / 1000, 'k')
                              : concat(count / 1'000'000, 'M');
}

float width_of(Ui& ui, std::string_view text) {
  return ui.canvas().measure(text, {.size = ui.theme.text_size * ui.unit(), .look = {.font = ui.theme.font}}).x;
}

List<Goods> stacks_of(const Rules& rules, List<Goods> held) {
  sort_by(held, [&](const Goods& each) {
    const auto* rule = rules.find<ItemRule>(each.item);
    return std::tuple{each.item.name != coins, rule ? rule->category.view() : "", item_title(rules, each.item.name),
                      each.wear, each.charges_used};
  });
  List<Goods> stacks;
  for (const Goods& each : held) {
    const auto* rule = rules.find<ItemRule>(each.item);
    const std::int32_t size = rule && rule->needs_slot() ? rule->stack_size() : most_count;
    for (std::int32_t left = each.count; left > 0 && stacks.size() < most_cells; left -= size) {
      stacks.push_back(each.times(std::min(left, size)));
    }
  }
  return stacks;
}

void draw_goods(Counter& counter, const Goods& goods, Box box) {
  Ui& ui = counter.ui;
  const float unit = ui.unit();
  draw_icon(ui, counter.world, goods.item.name, box.grown(-0.5F * unit));
  const Box inner = box.grown(-0.25F * unit);
  if (goods.count > 1) write_over_level(ui, short_count(goods.count), band_of(inner, 0.62F, 1), {.scale = 0.8F});
  if (goods.slot) ui.write("●", band_of(inner, 0, 0.3F), {0.6F, ui.theme.accent});
  const auto* rule = counter.rules.find<ItemRule>(goods.item);
  if (const float left = rule ? condition_of(*rule, goods) : 1; left < 1) {
    const Box track = band_of(inner, 0.93F, 1);
    ui.paint(ui.theme.track, track);
    ui.paint({left < 0.25F ? ui.theme.bad : ui.theme.accent, 0.1F}, Box::at(track.min, track.size() * Vec2{left, 1}));
  }
}

}  // namespace

void Desk::tell(Notice notice) {
  std::erase_if(notices, [&](const Notice& old) { return old.is_bad && old.text == notice.text; });
  if (notices.size() == most_notices) notices.erase(notices.begin());
  notices.push_back(std::move(notice));
}

void Desk::pass_time(float passed) {
  seconds += passed;
  for (Notice& notice : notices) notice.age += passed;
  std::erase_if(notices, [](const Notice& notice) { return notice.age > notice_seconds; });
}

std::string name_of(const World& world, Player player) {
  if (!is_served(world)) return concat("Player ", player.index + 1);
  const auto* tag = world.find<NameTag>(body_of(world, player));
  return tag ? one_line(tag->text) : "Someone";
}

std::string words_of(const Rules& rules, const Goods& goods) {
  return concat(goods.count > 1 ? concat(goods.count, " × ") : "", item_title(rules, goods.item.name));
}

void write_over_level(Ui& ui, std::string_view text, Box box, LabelStyle style) {
  style.align = Align::end;
  ui.write(text, box.moved(Vec2{1, 1} * ui.unit() / 10), {style.scale, Color::rgb(0).faded(0.85F), style.align});
  ui.write(text, box, style);
}

void draw_icon(Ui& ui, const World& world, Name item, Box box) {
  const Rules& rules = rules_of(world);
  const auto* rule = rules.find<ItemRule>(item);
  const float side = math::min(box.size().x, box.size().y);
  if (rule && !rule->icon.sheet.name.empty()) {
    const auto sheet = world.content().fetch<SpriteSheet>(rule->icon.sheet.name).value;
    if (!sheet || rule->icon.frame >= sheet->frames.size()) return;
    const Vec2 size = to_vec2(sheet->frames[rule->icon.frame].area.size());
    ui.paint({.image = rule->icon.sheet.name, .frame = rule->icon.frame},
             Box::around(box.center(), size * side / math::max(size.x, size.y) / 2));
  } else if (item == coins) {
    ui.paint({Color::rgb(0xf2c14e), side * 0.36F / ui.unit(), Color::rgb(0x9a6b16)},
             Box::around(box.center(), Vec2{side, side} * 0.36F));
  } else {
    ui.write(item_title(rules, item), box.grown(ui.unit() / 3),
             {0.65F, rule ? ui.theme.text : ui.theme.dim, Align::center});
  }
}

void draw_money(Ui& ui, const World& world, std::int64_t amount, Box box, std::optional<Color> color) {
  const std::string text = concat(amount);
  const float half = 0.85F * ui.unit();
  write_over_level(ui, text, box, {.color = color});
  draw_icon(ui, world, coins,
            Box::around({box.max.x - width_of(ui, text) - 1.3F * half, box.center().y}, {half, half}));
}

void frame(Counter& counter, std::string_view title, const Ui::Body& body, const Ui::Body& buttons) {
  Ui& ui = counter.ui;
  ui.window(concat('#', counter.player.index, title), {.width = 72, .anchor = {0.5F, 0.3F}}, [&] {
    counter.input = ui.input();
    const Box top = ui.box(2.4F);
    ui.write(concat(counter.whose, title), {top.min, top.max - Vec2{12 * ui.unit(), 0}}, {.scale = 1.35F});
    draw_money(ui, counter.world, counter.money(), top);
    body();
    ui.grid(3, [&] {
      const Box line = ui.box(ui.theme.text_size + 1.5F);
      const auto is_theirs = [&](const Notice& notice) {
        return notice.player.value_or(counter.player) == counter.player;
      };
      const std::vector<Notice>& notices = counter.desk.notices;
      if (const auto last = std::find_if(notices.rbegin(), notices.rend(), is_theirs); last != notices.rend()) {
        ui.write(last->text, line, {0.9F, last->is_bad ? ui.theme.bad : ui.theme.accent});
      }
      ui.grid(1, buttons ? buttons : [] {});
      if (ui.button("Close") || ui.cancelled()) counter.is_closed = true;
    });
  });
}

void panes(Ui& ui, std::initializer_list<Ui::Body> bodies) {
  const float width = bodies.size() == 3 ? 21.6F : 33;
  ui.grid(static_cast<int>(bodies.size()), [&] {
    for (const Ui::Body& body : bodies) {
      ui.column(width, [&] {
        const float top = ui.box(0).min.y;
        body();
        ui.space(math::max(pane_units - (ui.box(0).min.y - top) / ui.unit(), 0.0F));
      });
    }
  });
}

std::size_t tabs(Counter& counter, std::span<const std::string_view> names) {
  counter.has_turned = counter.ui.input().tab != 0;
  const std::size_t chosen = counter.ui.tabs(names);
  if (counter.has_turned) counter.ui.take_focus();
  return chosen;
}

void start_here(Counter& counter) {
  counter.ui.prefer_focus();
  if (std::exchange(counter.has_turned, false)) counter.ui.take_focus();
}

void heading(Ui& ui, std::string_view text, std::string_view aside) {
  const Box line = ui.box(1.7F);
  ui.write(text, line, {0.85F, ui.theme.dim});
  ui.write(aside, line, {0.85F, ui.theme.dim, Align::end});
}

bool cell(Counter& counter, const Goods& goods) {
  const bool is_pressed = counter.ui.item(item_title(counter.rules, goods.item.name), cell_units,
                                          [&](Canvas&, Box box) { draw_goods(counter, goods, box); });
  if (counter.ui.has_focus()) counter.focused = goods;
  return is_pressed;
}

std::optional<Goods> shelf(Counter& counter, const List<Goods>& held, const Shelf& layout) {
  Ui& ui = counter.ui;
  std::optional<Goods> pressed;
  ui.scroll(layout.key, layout.most_height, [&] {
    ui.grid(shelf_columns, [&] {
      const List<Goods> stacks = stacks_of(counter.rules, held);
      for (const Goods& stack : stacks) {
        if (cell(counter, stack)) pressed = stack;
        if (&stack == stacks.begin() && layout.is_first) start_here(counter);
      }
      // The pad cannot scroll to what takes no focus, so only those that show are drawn.
      const auto shown = static_cast<std::int64_t>((layout.most_height + 0.5F) / (cell_units + 0.5F)) * shelf_columns;
      for (std::int64_t i = std::min(layout.empty_cells, shown - std::ssize(stacks)); i > 0; --i) {
        ui.paint(ui.theme.track, ui.box(cell_units));
      }
    });
  });
  return pressed;
}

std::optional<Goods> inventory_pane(Counter& counter, Entity holder, std::string_view title, bool is_first,
                                    const std::function<bool(const Goods&)>& shows) {
  const auto& inventory = counter.world.get<Inventory>(holder);
  const std::int64_t used = slots_used(counter.rules, inventory.items);
  heading(counter.ui, title, inventory.slots == endless_slots ? "" : concat(used, " / ", inventory.slots));
  List<Goods> shown = inventory.items;
  shown.erase_if([&](const Goods& each) { return shows && !shows(each); });
  return shelf(counter, shown, {.key = title, .empty_cells = inventory.slots - used, .is_first = is_first});
}

bool priced_row(Counter& counter, const Goods& goods, std::string_view note, std::int64_t price, bool is_dear) {
  Ui& ui = counter.ui;
  const std::string title = item_title(counter.rules, goods.item.name);
  const bool is_pressed = ui.item(title, cell_units, [&](Canvas&, Box row) {
    const float unit = ui.unit();
    draw_goods(counter, goods, Box::at(row.min, Vec2{cell_units, cell_units} * unit));
    const Box words{row.min + Vec2{(cell_units + 0.5F) * unit, 0}, row.max - Vec2{unit, 0}};
    const Box left{words.min, words.max - Vec2{width_of(ui, concat(price)) + 2.5F * unit, 0}};
    ui.write(title, note.empty() ? left : band_of(left, 0.1F, 0.55F));
    ui.write(note, band_of(left, 0.52F, 0.9F), {0.75F, ui.theme.accent});
    draw_money(ui, counter.world, price, words, is_dear ? ui.theme.bad : ui.theme.text);
  });
  if (ui.has_focus()) counter.focused = goods;
  return is_pressed;
}

void ask_about_picked(Counter& counter, const std::function<bool(Picked&)>& body) {
  std::optional<Picked>& picked = counter.desk.picked;
  if (!picked) return;
  Ui& ui = counter.ui;
  ui.window(concat("#picked ", counter.desk.questions), {.width = 37}, [&] {
    const Box top = ui.box(3);
    draw_icon(ui, counter.world, picked->goods.item.name, Box::at(top.min, Vec2{3, 3} * ui.unit()));
    ui.write(item_title(counter.rules, picked->goods.item.name), {top.min + Vec2{4 * ui.unit(), 0}, top.max}, {1.2F});
    const bool has_done = body(*picked);
    if (ui.button("Cancel") || ui.cancelled() || has_done) {
      picked.reset();
      ++counter.desk.questions;
    }
  });
}

void stepper(Ui& ui, std::string_view what, std::int32_t& value, std::int64_t most) {
  most = std::clamp<std::int64_t>(most, 1, most_count);
  std::int64_t wanted = value;
  const auto steps = [&](std::initializer_list<int> sizes) {
    for (const int size : sizes) {
      if (math::abs(size) < most && ui.button(concat(size < 0 ? "−" : "+", math::abs(size)))) wanted += size;
    }
  };
  if (most > 1) {
    heading(ui, what);
    ui.grid(most > 100  ? 7
            : most > 10 ? 5
                        : 3,
            [&] {
              steps({-100, -10, -1});
              ui.write(short_count(value), ui.box(ui.theme.text_size + 1.5F),
                       {.color = ui.theme.accent, .align = Align::center});
              steps({1, 10, 100});
            });
  }
  value = static_cast<std::int32_t>(std::clamp<std::int64_t>(wanted, 1, most));
}

bool first_button(Ui& ui, std::string_view text) {
  const bool is_pressed = ui.button(text);
  ui.prefer_focus();
  return is_pressed;
}

}  // namespace orrery::app::items
