#pragma once

#include "orrery/app/detail/player/keeper.hpp"
#include "orrery/app/detail/player/score_keeper.hpp"
#include "orrery/app/detail/screens/shell.hpp"
#include "orrery/app/detail/window/screen.hpp"
#include "orrery/app/detail/window/tools.hpp"

namespace orrery::app {

class LocalPlayers;

/// What solo and online play in a window share: the screen, the player's files, the notices and the menus.
class Station {
 public:
  Station(const Launch& launched, Screen& opened);

  /// What the person in a seat does in the next tick, with the View's hooks and the menus' commands.
  void read_input(std::uint32_t seat, Player player, const World& world, PlayerInput& input);
  /// The same for all who play alone at this machine, with their joins.
  TickInput next_input(const LocalPlayers& players, const World& world);
  /// Gives those the devices afresh.
  void seat(const LocalPlayers& players);
  InputFrame take_controls(std::uint32_t seat);
  /// Draws it, and rumbles the pads of its players. `seated` are the local players by seat; with none, each player has
  /// the seat of their index.
  void draw(const Frame& frame, std::span<const Player> seated = {});
  /// Has the frame drawn, with a thumbnail if a save wants one, and then carries out the requests of UserData on
  /// `world`. Returns a world that has been loaded.
  std::unique_ptr<World> draw_and_keep(const World& world, float seconds, Delegate<void(Image* thumbnail)> draw_frame);

  /// Whether the key for the editor went down, in a program that has one.
  bool wants_tools() const { return launch.open_tools && screen.devices.pressed(EngineKey::editor); }
  /// It is made when it is first asked for.
  Tools& tools();

  const Launch& launch;
  Screen& screen;
  DataFolder folder;
  Notices notices;
  Keeper keeper;
  ScoreKeeper scores;
  Shell shell;

 private:
  bool has_drawn_ = false;
  std::unique_ptr<Tools> tools_;
};

}  // namespace orrery::app
