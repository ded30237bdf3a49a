#pragma once

namespace orrery {

class Canvas;
class World;

/// Draws what the physics sees in the canvas's level: tile outlines, colliders, bodies, contacts and joints. Give it to
/// `View::draw`. In any game, F3 and `--show-physics` draw it over the level.
void draw_physics(Canvas& canvas, const World& world);

}  // namespace orrery
