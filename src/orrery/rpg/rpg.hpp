#pragma once

namespace orrery {
class Game;
}

namespace orrery::rpg {

/// Every feature of this layer, and `logic`. A game may add just those that it needs instead.
void all(Game& game);

}  // namespace orrery::rpg
