#pragma once

#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "orrery/app/dialogue_box.hpp"
#include "orrery/core/any.hpp"
#include "orrery/ui/ui.hpp"
#include "orrery/world/controls.hpp"

namespace orrery {

class Client;
class Window;
class World;
namespace app {
class Shell;
}

struct ScreenOptions {
  /// Whether solo play stands still while it is open. A match never does.
  bool pauses = true;
  /// Whether Escape or B closes it, where it has not asked `Ui::cancelled` itself.
  bool can_cancel = true;
};

/// A game's menus. Give it to `run`; a game that doesn't gets the ready screens as they are.
///
///     Menus menus;
///     menus.title = "Deep Mine";
///     menus.screen("shop", [&](Ui& ui, const World& world) {
///       ui.window("Shop", {}, [&] {
///         if (ui.button("Sword", world.get<Purse>().gold >= 10)) menus.send(Buy{"sword"});
///         if (ui.button("Back")) menus.close();
///       });
///     });
///     menus.extend("pause", [&](Ui& ui, const World&) { if (ui.button("Shop")) menus.open("shop"); });
///     return run(game, view, menus, argc, argv);
///
/// The ready screens are "title", "pause", "save", "load", "settings", "controls", "online", "host", "join", "scores"
/// and "achievements"; and "match", which comes by itself whenever a match is not running. Open screens form a stack,
/// whose top one is shown and takes all input: the local players are idle meanwhile. Headless and in a replay there are
/// no menus.
///
/// On a server, "connecting", "log_in", "characters" and "dismissed" come by themselves, and lead to "new_character"
/// and "chat".
class Menus {
 public:
  using Page = std::function<void(Ui&, const World&)>;

  std::string title;     ///< By default the game's name.
  Name logo;             ///< A picture that the title screen shows in place of it.
  std::string subtitle;  ///< A line under it.
  /// A theme.toml in the project takes its place.
  Theme theme;
  /// Those that the settings have a volume for.
  std::vector<std::string> buses{"master", "music", "effects", "ambience"};
  /// Whether a plain start shows the title screen, rather than a new game.
  bool shows_title = true;
  /// Whether there is a button in the top right corner that pauses, for a finger, or the mouse when it is there.
  bool has_pause_button = true;

  /// Whether the local players' dialogue is shown, and their controls are kept from the game meanwhile.
  bool shows_dialogue = true;
  /// A dialogue.toml in the project takes its place.
  DialogueLook dialogue_look;
  /// If it is set, it takes the place of the stock box. It makes its own windows.
  std::function<void(Ui&, const World&, const ShownDialogue&)> dialogue_box;

  /// What a player chooses for a character on a server, besides its name. `rpg_screens` fills in those that are not
  /// set.
  struct CharacterChoices {
    /// Controls for the window of "new_character". `choices` starts empty, and is what `Game::on_join` will get.
    std::function<void(Ui&, const World&, Any& choices)> controls;
    /// A few words for the list of characters.
    std::function<std::string(const World&, const Any& choices)> summary;
  };
  CharacterChoices character_choices;

  /// To read, for what a view draws itself: how things stand in this frame.
  struct Shown {
    Theme theme;
    Controls controls;  ///< As the player has bound them.
    MenuInput input;
    bool is_in_play = true;  ///< False at the title.
    std::string refusal{};   ///< Why a server refused the latest request, or has ended the connection.

    /// What a local player presses for a button, such as "Space" or "RT"; or nothing.
    std::string label_of(std::string_view button, std::size_t seat = 0, std::size_t seats = 1) const;
  };
  Shown shown;

  /// Adds a screen, or replaces a ready one. It makes its own windows.
  void screen(std::string name, Page page, ScreenOptions options = {}) {
    screens_[std::move(name)] = {std::move(page), options};
  }
  /// Whether `screen` has been given that name.
  bool has_screen(std::string_view name) const { return screens_.contains(name); }
  /// Adds controls inside the ready "title", "pause" or "settings".
  void extend(std::string name, Page controls);
  /// Shown during play, under any screen. Its windows are never modal, and take no input.
  void hud(Page page) { huds_.push_back(std::move(page)); }

  /// If it is open already, those above it close. A name that no screen has is a Fault.
  void open(std::string name);
  /// The top one.
  void close();
  void close_all() { open_.clear(); }
  /// The top one's name, or nothing.
  std::string_view current() const { return open_.empty() ? std::string_view{} : open_.back(); }
  /// As `Ui::focused`, for a test to steer by.
  const std::string& focused() const { return focused_; }
  /// As `Ui::place_of`, for a test to point at.
  std::optional<Box> place_of(std::string_view control) const { return ui_ ? ui_->place_of(control) : std::nullopt; }

  /// Puts a command in the next input of a local player, counted from 0. Where a screen holds solo play still, one tick
  /// runs for it, so that the screen shows what came of it. At the title it comes with the game's first tick.
  template <Described T>
  void send(const T& command, std::uint32_t seat = 0) {
    send_any(Any{command}, seat);
  }
  void send_any(Any command, std::uint32_t seat = 0) { commands_.emplace_back(seat, std::move(command)); }

  /// The seat of a player for whom a person at this machine has played a tick. Bots and remote players have none.
  std::optional<std::uint32_t> seat_of(Player player) const {
    const auto found = seats_.find(player);
    return found != seats_.end() ? std::optional{found->second} : std::nullopt;
  }

  /// The connection to a server, or null, for screens that take the place of the ready ones. Do not `update` it, or
  /// take its events.
  Client* client() const { return client_; }
  /// Closes that, and goes back to solo play, or ends the program if its command was `join`.
  void leave_server() { wish_for(Wish::title); }

  /// The system's clipboard. With no window, copying fails and it is empty.
  bool copy_to_clipboard(const std::string& text) const;
  std::string clipboard() const;

  /// Each autosaves the game that it ends, as quitting does. The first two close every screen, and during a
  /// match do no more.
  void new_game() { wish_for(Wish::new_game); }
  void go_to_title() { wish_for(Wish::title); }
  void quit() { wish_ = Wish::quit; }

 private:
  friend class app::Shell;

  enum class Wish : std::uint8_t { none, new_game, title, quit };

  struct Own {
    Page page;
    ScreenOptions options;
  };

  void wish_for(Wish wish) {
    close_all();
    wish_ = wish;
  }

  std::map<std::string, Own, std::less<>> screens_;
  std::vector<std::pair<std::string, Page>> extensions_;
  std::vector<Page> huds_;
  std::vector<std::string> open_;
  std::vector<std::pair<std::uint32_t, Any>> commands_;
  std::map<Player, std::uint32_t> seats_;
  std::string focused_;
  const Ui* ui_ = nullptr;
  Window* window_ = nullptr;
  Client* client_ = nullptr;
  Wish wish_ = Wish::none;
};

}  // namespace orrery
