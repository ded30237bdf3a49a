#pragma once

#include "orrery/app/detail/match_run.hpp"
#include "orrery/render/canvas.hpp"

namespace orrery::app {

/// What to show before a match has a scene: the game as it is one tick into solo play.
World backdrop_of(const Game& game);

/// Draws the lobby, or says why the match is not running. `saved` is where it was kept when the host went, if it was.
void draw_match_screen(Canvas& canvas, const MatchRun& run, const std::string& saved);

/// This machine's entry in the lobby, or null.
const MatchPeer* own_peer(const OnlineMatch& match);

}  // namespace orrery::app
