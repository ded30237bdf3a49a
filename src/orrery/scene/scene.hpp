#pragma once

namespace orrery {

class Game;

/// The feature that moves things, animates sprites and ends lifetimes. `run` adds it; a test that steps a game without
/// `run` writes `game.add(scene)`.
///
/// Its systems, for `SystemOptions::before`: in Phase::move "scene.turn", "scene.displace", "scene.wrap" and
/// "scene.attach"; in Phase::late "scene.animate", "scene.lifetimes", "scene.day" and "scene.reattach".
void scene(Game& game);

}  // namespace orrery
