#include "orrery/logic/logic.hpp"

#include "orrery/physics/physics.hpp"

namespace orrery {

void logic(Game& game) { game.add(physics); }

}  // namespace orrery
