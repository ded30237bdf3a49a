#pragma once

#include <memory>
#include <string>

#include "orrery/core/name.hpp"

// Unsaved edits, which a game's content is made from in place of what the disk has. A ContentLoader takes them up as it
// does a saved file. The game must have had `use_folder`.

namespace orrery {

class Game;

/// With null, it is as if there were no such file.
void set_draft(const Game& game, Name file, std::shared_ptr<const std::string> bytes);
void drop_draft(const Game& game, Name file);
/// Tells it that files have come or gone on the disk, so that a new script, say, is read.
void note_other_files(const Game& game);

}  // namespace orrery
