#pragma once

#include "orrery/world/game.hpp"

namespace orrery {

/// The feature that adds all of wiring, behaviour trees, dialogue and navigation, with their stock parts and actions.
/// Each is also a feature by itself.
void logic(Game& game);

}  // namespace orrery
