#pragma once

#include "orrery/logic/trees.hpp"

namespace orrery::trees {

void add_senses(Game& game);
void add_errands(Game& game);
void add_attack(Game& game);

}  // namespace orrery::trees
