#pragma once

#include <optional>

#include "content/fixture.hpp"
#include "orrery/physics/collider.hpp"
#include "orrery/rpg/stats.hpp"
#include "support/worlds.hpp"

namespace orrery::test {

using testing::IsEmpty;

/// A game with every role-playing feature, and one file of rules. Any logic error that a test does not take fails it.
class Arena : public InFolder {
 public:
  Arena();
  ~Arena() override;

  /// Writes the rules, starts the world, and has so many players join.
  void start(std::string_view rules, std::uint32_t players = 1);
  /// What is wrong with these rules, without starting.
  std::string refusal(std::string_view rules);

  /// A mover of radius 4 with 100 health, unless its race says otherwise.
  Entity actor(Vec2 at, Name faction, Name race = {});
  Entity monster(Vec2 at, Name race = {}) { return actor(at, "monsters", race); }
  /// The same for a player, who walks, and faces right.
  Entity hero(Vec2 at = {}, Name race = {}, std::uint32_t player = 0);
  Entity wall(Vec2 at, Vec2 size = {8, 64}) { return world().spawn(Transform{at}, Collider{.size = size}); }

  /// Runs lines of wiring at once.
  void order(Entity self, std::string_view lines, Entity activator = {});
  void run(int ticks, const Script& script = {}) { run_ticks(game, world(), ticks, script); }
  /// The first player's.
  Script holding(std::string_view button, Vec2 move = {}, Vec2 aim = {}) const;
  Script walking(Vec2 move) const { return holding({}, move); }
  template <class Command>
  void command(const Command& given, std::uint32_t player = 0) {
    TickInput input;
    input.of(Player{player}).commands.push_back(Any{given});
    game.step(world(), input);
  }

  World& world() { return world_.value(); }
  float health(Entity entity) { return world().get<rpg::Health>(entity).points; }
  float lost(Entity entity) { return world().get<rpg::Health>(entity).most - health(entity); }
  Vec2 at(Entity entity) { return world().get<Transform>(entity).position; }
  template <class T>
  std::size_t count() {
    return world().query<With<T>>().everywhere().size();
  }
  std::string take_errors() { return std::exchange(errors_, {}); }

 private:
  std::optional<World> world_;
  std::string errors_;
};

}  // namespace orrery::test
