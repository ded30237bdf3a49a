#include "orrery/logic/logic.hpp"

#include "orrery/logic/parts.hpp"

namespace orrery {

void logic(Game& game) { game.add(stock_parts); }

}  // namespace orrery
