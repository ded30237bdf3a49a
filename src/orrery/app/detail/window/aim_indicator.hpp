#pragma once

#include "orrery/render/canvas.hpp"

namespace orrery {
class World;
}

namespace orrery::app {

/// In the level: where the ability would go whose button each local player holds.
void draw_aim_indicators(Canvas& canvas, const World& world, Color color);

}  // namespace orrery::app
