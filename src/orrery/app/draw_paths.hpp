#pragma once

namespace orrery {

class Canvas;
class World;

/// Draws each navigator of the canvas's level with the way that it has yet to go. Give it to `View::draw`. In any game,
/// F3 and `--show-physics` draw it over the level.
void draw_paths(Canvas& canvas, const World& world);

}  // namespace orrery
