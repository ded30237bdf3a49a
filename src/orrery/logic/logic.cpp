#include "orrery/logic/logic.hpp"

#include "orrery/logic/dialogue.hpp"
#include "orrery/logic/navigation.hpp"
#include "orrery/logic/parts.hpp"
#include "orrery/logic/trees.hpp"

namespace orrery {

void logic(Game& game) {
  game.add(stock_parts);
  game.add(stock_leaves);
  game.add(navigation);
  game.add(dialogue);
}

}  // namespace orrery
