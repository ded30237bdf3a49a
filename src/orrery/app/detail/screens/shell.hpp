#pragma once

#include <optional>

#include "orrery/app/detail/dialogue/dialogue_view.hpp"
#include "orrery/app/detail/screens/menu_files.hpp"
#include "orrery/app/detail/screens/preferences.hpp"
#include "orrery/app/detail/screens/rebinding.hpp"
#include "orrery/app/menus.hpp"

namespace orrery::app {

class MatchRun;
class Station;
class WindowedClient;

/// The engine's side of Menus: it shows the top screen, and keeps its input from the game.
class Shell {
 public:
  using Wish = Menus::Wish;

  struct Question {
    std::string title, text, yes;
    std::function<void()> action;
  };

  explicit Shell(Station& owner);
  Shell(const Shell&) = delete;
  ~Shell();

  /// Call it after the devices are polled, and before any tick.
  void begin_frame(float seconds);
  void draw(Canvas& canvas, const World& world, bool is_in_play);
  /// Before the frame's ticks, so that they get none of its input.
  void open(std::string name);

  /// Whether a screen has the input in place of the game.
  bool has_input() const;
  /// Whether it is being typed in, or waits for a key to bind.
  bool takes_any_key() const { return ui_.is_typing() || rebinding || is_covered; }
  /// What the devices did for menus in this frame.
  const MenuInput& input() const { return input_; }
  bool holds_play() const;
  bool wants_to_quit() const;
  Wish take_wish() { return std::exchange(menus.wish_, Wish::none); }

  bool has_commands() const { return !menus.commands_.empty(); }
  void take_commands(std::uint32_t seat, Player player, PlayerInput& input);
  /// Those for seats that no one has.
  void drop_commands();

  void leave_title();
  /// The ready screens close for a match, and come back if it never begins.
  void begin_match(MatchRun& run);
  void end_match();
  /// The same for a server.
  void begin_visit(WindowedClient& client);
  void end_visit(bool has_connected);
  /// For a world in which the local player has another number.
  void forget_seats();

  // For the ready screens.

  /// Shows it over the screen. The focus starts on its refusal.
  void ask(Question question) { question_ = std::move(question); }
  void add_extensions(std::string_view screen, Ui& ui, const World& world) const;
  std::string title() const;
  /// Gives the devices the profile's Rebindings.
  void apply_rebindings();

  Station& station;
  Menus& menus;
  Profile& profile;
  DialogueView dialogue;
  bool is_at_title = false;
  bool is_covered = false;  ///< The editor has the input, in place of both the game and its screens.
  MatchRun* match = nullptr;
  WindowedClient* visit = nullptr;
  std::string match_save;     ///< Where the match was kept when the host went, if it was.
  std::string wanted_replay;  ///< To be shown before the next frame.
  std::vector<Bindable> bindables;
  std::optional<Bindable> rebinding;
  bool is_deleting = false;
  std::string invite, key;  ///< These are secrets, so the profile does not keep them.

 private:
  std::string_view top() const;
  bool shows_match() const;
  bool has_pause_button() const;
  bool can_pause() const;
  void draw_screen(std::string_view name, const World& world);
  void draw_question();
  void draw_pause_button(Canvas& canvas);

  Ui ui_;
  OptionalFile<Theme> theme_;
  MenuInput input_;
  std::string shown_;  ///< The screen of the last frame.
  std::optional<Question> question_;
  std::vector<std::string> before_match_;
  Box pause_button_;
  bool hovers_ = false;  ///< Whether the mouse has ever moved, so that its place is known.
};

}  // namespace orrery::app
