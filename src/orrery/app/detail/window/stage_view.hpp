#pragma once

#include <optional>
#include <vector>

#include "orrery/app/menus.hpp"
#include "orrery/logic/interaction.hpp"
#include "orrery/platform/menu_input.hpp"
#include "orrery/render/view.hpp"
#include "orrery/ui/theme.hpp"
#include "orrery/world/input.hpp"

namespace orrery::app {

/// The top of an entity's sprite, if that has loaded, in the level's coordinates.
Vec2 top_of(const Canvas& canvas, const World& world, Entity entity);

/// Shows what the logic layer leaves for the view: the action menu, speech bubbles, camera shots and fades.
class StageView {
 public:
  StageView(const Game& game, const Menus& menus);

  /// This must outlive the view. In a game with none of those features, it adds nothing.
  void add_to(View& view);

  /// A frame's input, with its pointer in the overlays' coordinates. A press on a verb chooses it.
  void point(const MenuInput& input);
  /// Sends that choice for the first seat, in place of the button that the same press would work.
  void send_choice(PlayerInput& input);

 private:
  struct Row {
    Box box;
    UseVerb verb;
  };

  void aim(Camera& camera, const World& world) const;
  void draw(Canvas& canvas, const World& world);
  void draw_speech(Canvas& canvas, const World& world) const;
  void draw_menu(Canvas& canvas, const parts::VerbOffer& offer, std::size_t seat);

  const Game& game_;
  const Menus::Shown& shown_;
  const Theme& theme_;
  Player first_player_;
  std::vector<Row> rows_;   ///< Of the first seat's menu, as it was last drawn.
  std::vector<Box> menus_;  ///< Of all seats.
  DeviceKind device_ = DeviceKind::keyboard;
  Vec2 pointer_;
  std::optional<UseVerb> chosen_;
  bool swallows_action_ = false;
};

}  // namespace orrery::app
