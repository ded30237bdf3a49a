#pragma once

#include "orrery/app/detail/dialogue/stock_box.hpp"
#include "orrery/app/detail/screens/menu_files.hpp"
#include "orrery/world/input.hpp"

namespace orrery::app {

/// Shows the local players' dialogue, in the game's own box or the stock one, and gives it their controls.
class DialogueView {
 public:
  explicit DialogueView(const Launch& launch) : launch_(launch), look_(launch, dialogue_file) {}

  /// Call it with each seat's controls on their way to a tick. It empties them while that player is in a dialogue, and
  /// a button that is down at its end counts only once it has been let go.
  void take_controls(std::uint32_t seat, Player player, const World& world, InputFrame& frame);
  /// Before a Ui's frame: makes its input that of the player whose dialogue is shown.
  void steer(MenuInput& input, std::uint32_t seats_taken);
  /// A still gets no input: a screen lies over it, or the Ui has none.
  void show(Ui& ui, const World& world, bool is_still);

 private:
  struct Seat {
    std::optional<Player> player;
    std::uint32_t kept_back = 0;
    bool was_pressed = false;
    int was_pushed = 0;
    // Since the last frame.
    bool accepts = false;
    int step = 0;
  };

  bool is_wanted() const;
  std::optional<ShownDialogue> find_shown(const World& world, std::span<const Player> players) const;

  const Launch& launch_;
  OptionalFile<DialogueLook> look_;
  StockBox box_;
  std::vector<Seat> seats_;
  std::optional<std::uint32_t> shown_seat_;
  bool is_on_own_keys_ = false;  ///< Whether the latest key was none that menus know.
};

/// The same where there are no menus: in a screenshot or a replay.
class DialogueStills {
 public:
  explicit DialogueStills(const Launch& launch) : launch_(launch), theme_(launch, theme_file), view_(launch) {}

  void draw(Canvas& canvas, const World& world);

 private:
  const Launch& launch_;
  OptionalFile<Theme> theme_;
  DialogueView view_;
  Ui ui_;
};

/// For the settings. It adds nothing unless the dialogue has translations.
void language_choice(Ui& ui, const Launch& launch);

}  // namespace orrery::app
