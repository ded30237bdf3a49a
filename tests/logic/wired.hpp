#pragma once

#include <gmock/gmock.h>

#include "orrery/logic/parts.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/logic/wiring.hpp"
#include "orrery/scene/named.hpp"
#include "support/worlds.hpp"

namespace orrery::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// What the action `note` has been given, and every logic error. It is a singleton, so it is restored with the world.
struct Notes {
  List<Text> lines;
};
ORRERY_DESCRIBE(Notes, lines);

/// Adds the stock parts and `note`.
void with_notes(Game& game);
/// Empties them too.
std::vector<std::string> take_notes(World& world);

class Wired : public testing::Test {
 public:
  Wired() { game.add(with_notes); }

  template <class... Ts>
  Entity named(Name name, const Ts&... components) {
    return world.spawn(Named{name}, components...);
  }
  /// Runs one line of wiring, and then a tick.
  void send(std::string_view line, Entity activator = {});
  std::vector<std::string> notes() { return take_notes(world); }
  /// Has each of these outputs note its own name, and its value if it has one.
  void watch(Entity entity, std::initializer_list<const char*> outputs);
  void run(int ticks) { run_ticks(game, world, ticks); }

  Game game{"wired"};
  World world{game};
};

}  // namespace orrery::test
