#include "orrery/rpg/rpg.hpp"

#include "orrery/logic/logic.hpp"
#include "orrery/rpg/abilities.hpp"
#include "orrery/rpg/bazaar.hpp"
#include "orrery/rpg/chests.hpp"
#include "orrery/rpg/death.hpp"
#include "orrery/rpg/ground.hpp"
#include "orrery/rpg/looks.hpp"
#include "orrery/rpg/origins.hpp"
#include "orrery/rpg/outfits.hpp"
#include "orrery/rpg/quests.hpp"
#include "orrery/rpg/regions.hpp"
#include "orrery/rpg/swarms.hpp"
#include "orrery/rpg/trade.hpp"
#include "orrery/rpg/weapons.hpp"

namespace orrery::rpg {

void all(Game& game) {
  game.add(logic);
  game.add(looks);
  game.add(experience);
  game.add(weapons);
  game.add(abilities);
  game.add(ground);
  game.add(regions);
  game.add(swarms);
  game.add(chests);
  game.add(outfits);
  game.add(trade);
  game.add(bazaar);
  game.add(quests);
  game.add(origins);
}

}  // namespace orrery::rpg
