#include "orrery/scene/scene.hpp"

#include "orrery/world/game.hpp"

namespace orrery {

void scene(Game& /*game*/) {}

}  // namespace orrery
