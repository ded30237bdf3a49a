#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "orrery/rpg/bazaar.hpp"
#include "orrery/rpg/items.hpp"
#include "orrery/ui/ui.hpp"

// What the item screens share.

namespace orrery::rpg {
class Sheet;
}

namespace orrery::app::items {

/// The goods that a small window is asking about.
struct Picked {
  rpg::Goods goods;
  int pane = 0;  ///< Each screen numbers its own.
  std::int32_t count = 1, price = 1;
  rpg::Seller seller{};
};

struct Notice {
  std::optional<Player> player;  ///< None if it is for all.
  std::string text;
  Name item{};
  bool is_bad = false;
  float age = 0;
};

/// What a screen keeps between frames.
struct Desk {
  std::optional<Picked> picked;
  std::uint32_t questions = 0;  ///< Names its window, so that each starts with a fresh focus.
  std::vector<Notice> notices;
  float seconds = 0;           ///< Real time, since play may stand still.
  std::uint32_t revision = 0;  ///< Of the trade that is shown,
  float revised_at = 0;        ///< and when that was first seen.

  void tell(Notice notice);
  void pass_time(float passed);
};

/// One frame of one player's screen.
struct Counter {
  Ui& ui;
  const World& world;
  Player player;
  Entity body;
  Desk& desk;
  std::function<void(const Any&)> on_command;
  std::string whose{};  ///< Goes before the title, where several play at one machine.
  const rpg::Rules& rules = rpg::rules_of(world);

  std::optional<rpg::Goods> focused{};
  MenuInput input{};        ///< What its main window was given.
  bool has_turned = false;  ///< To another tab, by a shoulder button.
  bool is_closed = false;

  template <class Command>
  void send(const Command& command) const {
    on_command(Any{command});
  }
  const List<rpg::Goods>& bag() const { return rpg::goods_of(world, body); }
  std::int64_t money() const { return rpg::count_of(bag(), rpg::coins); }
};

/// On a server, their character's, if they show it.
std::string name_of(const World& world, Player player);
/// "3 × Potion", or "Potion" for one.
std::string words_of(const rpg::Rules& rules, const rpg::Goods& goods);

// widgets.cpp

/// The item's icon, or else the start of its title.
void draw_icon(Ui& ui, const World& world, Name item, Box box);
/// An amount of money with its icon, at the right of the box.
void draw_money(Ui& ui, const World& world, std::int64_t amount, Box box, std::optional<Color> color = {});

/// The window of a screen, with the player's money, the latest notice and a way out. `buttons` go beside that.
void frame(Counter& counter, std::string_view title, const Ui::Body& body, const Ui::Body& buttons = {});
inline constexpr float pane_units = 24.5F;
/// Side by side, equally wide, and at least `pane_units` high, so that the window keeps its size.
void panes(Ui& ui, std::initializer_list<Ui::Body> bodies);
std::size_t tabs(Counter& counter, std::span<const std::string_view> names);
/// The latest control gets the focus as its screen opens, or as its tab is turned to.
void start_here(Counter& counter);
void heading(Ui& ui, std::string_view text, std::string_view aside = {});

/// Returns whether it was pressed. With the focus, its goods become `counter.focused`.
bool cell(Counter& counter, const rpg::Goods& goods);
struct Shelf {
  std::string_view key;
  std::int64_t empty_cells = 0;
  float most_height = 22.2F;
  bool is_first = false;  ///< Whether the focus starts on it.
};
/// A grid of stacks, by category and title. Returns the one that was pressed.
std::optional<rpg::Goods> shelf(Counter& counter, const List<rpg::Goods>& held, const Shelf& layout);
/// The same for an Inventory, under a heading that says how full it is.
std::optional<rpg::Goods> inventory_pane(Counter& counter, Entity holder, std::string_view title, bool is_first,
                                         const std::function<bool(const rpg::Goods&)>& shows = {});
/// A line with an icon, a title, a note under that, and a price.
bool priced_row(Counter& counter, const rpg::Goods& goods, std::string_view note, std::int64_t price, bool is_dear);

/// A small window for `desk.picked`, if there is one. `body` returns whether it has done.
void ask_about_picked(Counter& counter, const std::function<bool(Picked&)>& body);
/// Sets a number from 1 to `most`. It shows nothing if there is no choice.
void stepper(Ui& ui, std::string_view what, std::int32_t& value, std::int64_t most);
/// A button that has the focus when its window opens.
bool first_button(Ui& ui, std::string_view text);

// details.cpp

/// The character, as the Sheet has it look.
void portrait(Counter& counter, const rpg::Sheet& sheet, float height);
void stat_list(Counter& counter);
/// All about `counter.focused`, with what wearing it would change.
void details(Counter& counter, bool shows_portrait = false);
/// Buttons to put picked goods on or take them off. Returns whether one was pressed.
bool wear_buttons(Counter& counter, const rpg::Goods& held);

// The screens.

void bag_screen(Counter& counter);
void journal_page(Counter& counter);
bool has_skills(const Counter& counter);
void skills_page(Counter& counter);
void chest_screen(Counter& counter, Entity chest);
void shop_screen(Counter& counter, Entity shop);
/// `hand_over` is set where the other trader is at this machine too.
void trade_screen(Counter& counter, Entity other, const std::function<void()>& hand_over);
void bazaar_screen(Counter& counter, Entity bazaar);
/// The controls for a new character's Origin, if the rules have playable races or classes; and its words in a list.
void origin_choices(Ui& ui, const World& world, Any& choices);
std::string origin_summary(const World& world, const Any& choices);
/// The current step of the player's latest quest.
void quest_tracker(Ui& ui, const World& world, Player player);

/// Text that stands out against any level, at the right of the box.
void write_over_level(Ui& ui, std::string_view text, Box box, LabelStyle style = {});

}  // namespace orrery::app::items
