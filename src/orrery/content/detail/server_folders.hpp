#pragma once

#include "orrery/content/detail/folder.hpp"

namespace orrery {
class Content;
class Game;
struct Bundle;
}  // namespace orrery

namespace orrery::content {

bool has_server_folders(const Game& game);

/// Whether it names something that has been left out of a PlayersCopy.
bool is_withheld(const Content& content, Name name);
/// Takes out the Brains whose trees have been.
void drop_withheld_parts(const Content& content, Bundle& bundle);

/// A warning for each thing in a server's folder that its clients would have to draw, hear or read.
Errors misplaced_in_server_folders(const Game& game);

}  // namespace orrery::content
