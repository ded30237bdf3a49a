#pragma once

#include "orrery/archive/replay.hpp"
#include "orrery/archive/save.hpp"
#include "orrery/server/options.hpp"

namespace orrery::serving {

/// A stranger's replay that is known to be cheap to read the inputs of.
struct Submission {
  Replay replay;
  SaveInfo start;
};

/// It runs none of the game's code, so any thread may call it. A Name lasts for ever, so the memory for those that are
/// new to this program is taken from `name_bytes_left`.
Result<Submission> open_submission(ByteView bytes, const Game& game, const ReplayBudget& budget,
                                   std::size_t& name_bytes_left);

}  // namespace orrery::serving
