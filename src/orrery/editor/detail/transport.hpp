#pragma once

// Starting, pausing and stopping play, for the bar, the timeline and the keys.

namespace orrery::editor {

class Desk;

/// Starts the game if it has not been, and otherwise pauses it or lets it go on.
void play_or_pause(Desk& desk);
/// Starts the game, paused, if it has not been. Returns whether there is now one to change.
bool ensure_play(Desk& desk);
/// Pauses, and goes so many ticks either way.
void step_play(Desk& desk, int ticks);
void draw_transport(Desk& desk);

}  // namespace orrery::editor
