#include "orrery/physics/physics.hpp"

#include "orrery/scene/scene.hpp"
#include "orrery/world/game.hpp"

namespace orrery {

void physics(Game& game) {
  game.add(scene);
  game.component<Collider>();
}

}  // namespace orrery
