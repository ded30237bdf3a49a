#pragma once

#include "orrery/physics/collider.hpp"

namespace orrery {

class Game;

/// The feature that slides colliders along what is solid, and reports their overlaps. It adds `scene` too.
void physics(Game& game);

}  // namespace orrery
