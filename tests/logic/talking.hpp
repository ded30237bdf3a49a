#pragma once

#include <gmock/gmock.h>

#include <optional>

#include "orrery/logic/wording.hpp"
#include "support/worlds.hpp"

namespace orrery::test {

/// A singleton: what the commands of the tests' scripts have done.
struct Stage {
  int gold = 0, steps = 0, halts = 0;
  List<Text> notes;
};
ORRERY_DESCRIBE(Stage, gold, steps, halts, notes);

/// The script of one node, Start, whose body begins on line 3.
std::string start_node(std::string_view body);

/// A game with one script and one player. Its commands are `give N`, `note TEXT [MORE]` and `pace TICKS`, which blocks.
class Talk {
 public:
  explicit Talk(const std::string& script);

  /// Empty if the script loads.
  std::string errors() const;
  /// Makes the world if there is none, and starts a node for the player.
  Entity begin(Name node = "Start");
  void step(const TickInput& input = {}) { game.step(*world, input); }
  /// Reads on to the end, or to options for which no choice is left. Choices count from 1. It gives the lines, parted
  /// by `|`, with options as `[a/b/(unavailable)]`.
  std::string hear(std::vector<std::uint32_t> choices = {});
  std::string play(std::vector<std::uint32_t> choices = {}) { return begin(), hear(std::move(choices)); }
  /// Goes on from another game's world.
  std::string load_from(const Talk& other);

  const RunningDialogue& running() const { return world->get<RunningDialogue>(latest); }
  const Stage& stage() const { return world->get<Stage>(); }
  std::string reports() const { return to_string(game.content.take_reports()); }
  std::string said(const SpokenLine& line) const { return wording_of(game.content, line, language).text; }

  Game game{"talk"};
  std::optional<World> world;
  Entity hero, latest;
  std::string language;
};

template <class Command>
TickInput sending(const Command& command, std::uint32_t player = 0) {
  TickInput input;
  input.of({player}).commands.push_back(Any{command});
  return input;
}

}  // namespace orrery::test
