#pragma once

#include <initializer_list>
#include <string_view>

#include "orrery/world/input.hpp"

namespace orrery {

class World;

/// One player's controls, as the world remembers them. A name that the game has not declared is a Fault.
/// Wherever a button is named, a direction of an axis will do too: "move.left", ".right", ".up" or ".down".
class PlayerControls {
 public:
  PlayerControls(const World& world, Player player) : world_(&world), player_(player) {}

  /// Whether the player has joined and not left. An absent player holds nothing.
  bool present() const;
  bool held(std::string_view button) const;
  /// Held now, and not on the tick before.
  bool pressed(std::string_view button) const { return held(button) && !ago(1).held(button); }
  bool released(std::string_view button) const { return !held(button) && ago(1).held(button); }
  /// Never longer than 1; y is down.
  Vec2 axis(std::string_view name) const;
  /// In world coordinates.
  Vec2 pointer() const { return frame().pointer; }

  /// The controls some ticks earlier. The world remembers one second; before that nothing is held.
  PlayerControls ago(std::uint32_t ticks) const;
  bool pressed_within(std::string_view button, float seconds) const;
  /// Whether the last was pressed on this tick, and the others in order within the time, with any presses between:
  /// `combo({"move.down", "move.right", "punch"}, 0.4F)`. A direction that comes first may be held already.
  bool combo(std::initializer_list<std::string_view> buttons, float seconds) const;

 private:
  const InputFrame& frame() const;

  const World* world_;
  Player player_;
  std::uint32_t ticks_ago_ = 0;
};

/// Reads the players' controls. Take a `const Inputs&` as a system's parameter, or make one from a world.
class Inputs {
 public:
  explicit Inputs(const World& world);

  PlayerControls of(Player player) const { return {*world_, player}; }
  /// Those who are present, by index.
  List<Player> players() const;
  /// Whether any player pressed it.
  bool any_pressed(std::string_view button) const;

  /// The length of a tick in seconds. `World::dt(entity)` gives it under an entity's time scale.
  float dt;

 private:
  const World* world_;
};

}  // namespace orrery
