#pragma once

// What the editor shows first.

namespace orrery::editor {

class Desk;

/// The map that is being played, or else the game's first. A game with none is started, paused.
void open_first_file(Desk& desk);
/// Does as the options of `edit` say, and throws if it cannot.
void obey_request(Desk& desk);

}  // namespace orrery::editor
