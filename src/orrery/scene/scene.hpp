#pragma once

namespace orrery {

class Game;

/// The feature that moves things, animates sprites and ends lifetimes. `run` adds it; a test that steps a game without
/// `run` writes `game.add(scene)`.
void scene(Game& game);

}  // namespace orrery
