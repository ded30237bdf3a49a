#pragma once

#include "orrery/server/detail/database/sql.hpp"
#include "orrery/server/detail/scores/rerun.hpp"
#include "orrery/server/records.hpp"

// Leaderboards as the database holds them. Of equal scores the earlier is ahead, and banned accounts have no place.

namespace orrery::serving {

/// Keeps those that are the account's best, with the replay. It keeps nothing, and returns nothing, if another account
/// has submitted the run.
std::optional<List<VerifiedScore>> keep_scores(Sql& sql, std::int64_t account, std::span<const Earned> earned,
                                               const Bytes& replay);

Leaderboard read_board(Sql& sql, const BoardRule& board);

}  // namespace orrery::serving
