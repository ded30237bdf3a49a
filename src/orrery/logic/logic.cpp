#include "orrery/logic/logic.hpp"

#include "orrery/logic/dialogue.hpp"
#include "orrery/logic/navigation.hpp"
#include "orrery/logic/parts.hpp"

namespace orrery {

void logic(Game& game) {
  game.add(stock_parts);
  game.add(navigation);
  game.add(dialogue);
}

}  // namespace orrery
