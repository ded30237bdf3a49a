#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "orrery/world/game.hpp"

// A player's level and a solution to it, as a short text to pass on.

namespace orrery::edit {

/// In characters: a code after the game's name, and a text in which one is looked for.
inline constexpr std::size_t longest_code = 8000, longest_pasted_text = 65'536;

/// What a game's levels and solutions are.
struct LevelRules {
  /// A command that starts the level that it describes. It may not hold an Any. Ranges on its integers shorten codes.
  const TypeInfo* level = nullptr;
  /// The commands that a solution may send. A code cannot hold any other.
  std::vector<const TypeInfo*> commands{};
  /// Whether a solution may use buttons, axes and the pointer too.
  bool has_controls = false;
  /// How long a solution may take.
  float most_seconds = 300;
  /// What is wrong with a level whose fields are in their ranges, or nothing. The command must check it too.
  std::function<std::string(const Any& level)> fault_of{};
  /// Asked after each tick. If the controls can lead to another level, it must say no there.
  std::function<bool(const World&)> is_solved{};
};

/// What the first player does in one tick. The frame is held until the next move.
struct Move {
  std::uint32_t tick = 0;  ///< From 0, which is the tick after the level's command.
  InputFrame frame{};
  List<Any> commands{};
};

struct SharedLevel {
  Any level;
  std::vector<Move> moves{};  ///< By rising tick.
  std::uint32_t ticks = 0;    ///< It is solved within so many.
  /// Set by `read_level_code`. Such a level is as good as any, if its solution still works.
  bool is_from_another_version = false;
};

/// Such as "crates-102WK…". It refuses what `read_level_code` would, and does not try the solution.
Result<std::string> write_level_code(const Game& game, const LevelRules& rules, const SharedLevel& shared);
/// Finds the code in a text, whatever its case and whatever breaks it up. It does not try the solution: use a Proof.
/// An error's message is for the player.
Result<SharedLevel> read_level_code(const Game& game, const LevelRules& rules, std::string_view text);

/// Plays a solution in a world of its own: a new one with the seed 0, in whose first tick one player joins, bringing
/// nothing, and sends the level. The game must outlive it.
class Proof {
 public:
  Proof(const Game& game, LevelRules rules, SharedLevel shared);

  /// Runs at most so many ticks, and returns whether it is over.
  bool run(std::uint32_t ticks = UINT32_MAX);
  bool is_solved() const { return is_solved_; }
  /// Why not, once it is over.
  const Errors& errors() const { return errors_; }
  /// From 0 to 1.
  float progress() const;

  const SharedLevel& shared() const { return shared_; }
  const World& world() const { return world_; }

 private:
  void step();
  void give_up(const std::string& why);

  LevelRules rules_;
  SharedLevel shared_;
  World world_;
  std::size_t next_move_ = 0;
  bool is_solved_ = false;
  Errors errors_;
};

}  // namespace orrery::edit
