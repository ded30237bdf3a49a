#pragma once

namespace orrery {

class Game;

/// The feature that moves things, animates sprites and ends lifetimes. `run` adds it; a test that steps a game without
/// `run` writes `game.add(scene)`.
///
/// Its systems, for `SystemOptions::before`: in Phase::move "scene.turn", ".rewind", ".displace", ".wrap" and
/// ".attach"; in Phase::late "scene.animate", ".lifetimes", ".day", ".record" and ".reattach".
void scene(Game& game);

}  // namespace orrery
