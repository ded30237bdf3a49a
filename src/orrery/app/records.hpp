#pragma once

#include <cstdint>
#include <string>

#include "orrery/core/describe.hpp"
#include "orrery/core/name.hpp"
#include "orrery/core/text.hpp"

// Scores and achievements, as a project declares them and as a profile keeps them. scene/scores.hpp reports them.

namespace orrery {

enum class ScoreOrder : std::uint8_t { highest, lowest };
ORRERY_DESCRIBE(ScoreOrder, highest, lowest);

/// As "12,500", "12.50" and "1:02.50".
enum class ScoreFormat : std::uint8_t { number, decimal, time };
ORRERY_DESCRIBE(ScoreFormat, number, decimal, time);

struct ScoreBoard {
  Name name;
  Text title{};                            ///< By default its name.
  ScoreOrder order = ScoreOrder::highest;  ///< Which comes first.
  ScoreFormat format = ScoreFormat::number;
  std::uint32_t length = 10;
  bool allows_brings = false;  ///< On a server, as in BoardRule.
};
ORRERY_DESCRIBE(ScoreBoard, name, title, order, format, (length, range(1, 100)), allows_brings);

struct Achievement {
  Name name;
  Text title{};  ///< By default its name.
  Text description{};
  Name icon{};  ///< A picture or a sheet,
  std::uint16_t frame = 0;
  bool hidden = false;  ///< Until it is earned.
  std::uint32_t goal = 1;
};
ORRERY_DESCRIBE(Achievement, name, title, description, icon, frame, hidden, (goal, range(1, 1e9)));

/// The project's scores.toml.
struct ScoreRules {
  static constexpr const char* file = "scores.toml";

  List<ScoreBoard> boards;
  List<Achievement> achievements;
};
ORRERY_DESCRIBE(ScoreRules, boards, achievements);

struct KeptScore {
  Name board;
  double value = 0;
  Text player;
  std::int64_t earned_at = 0;  ///< Seconds since 1970.
  Text replay;                 ///< A file in the data folder's scores/, or empty.
  /// The game in which it was earned, when, and by which of its players.
  std::uint64_t seed = 0, tick = 0;
  std::uint32_t player_index = 0;
};
ORRERY_DESCRIBE(KeptScore, board, value, player, earned_at, replay, seed, tick, player_index);

struct KeptAchievement {
  Name name;
  std::uint32_t steps = 0;
  std::int64_t earned_at = 0;  ///< Seconds since 1970; 0 until it is earned.
};
ORRERY_DESCRIBE(KeptAchievement, name, steps, earned_at);

/// `data.profile.get<PlayerRecords>()`. What the project no longer declares stays in it.
struct PlayerRecords {
  List<KeptScore> scores;
  List<KeptAchievement> achievements;

  /// The best first, and of equal ones the earliest.
  List<KeptScore> on(const ScoreBoard& board) const;
  KeptAchievement progress(Name achievement) const;
};
ORRERY_DESCRIBE(PlayerRecords, scores, achievements);

std::string score_text(double value, ScoreFormat format);

}  // namespace orrery
