#pragma once

#include "orrery/app/detail/window/screen.hpp"
#include "orrery/timeline/playback.hpp"

// In real time, until the player quits or the requested ticks have run.

namespace orrery::app {

/// Obeys `run`, `host` or `join`.
void play_in_window(const Launch& launch);
/// Plays on from where a replay stands.
void take_over(const Launch& launch, Screen& screen, const Playback& playback);

/// Obeys `edit`.
void open_editor(const Launch& launch);
/// Opens the editor on a replay, at the tick where that stands.
void edit_replay(const Launch& launch, Screen& screen, const Playback& playback);

}  // namespace orrery::app
