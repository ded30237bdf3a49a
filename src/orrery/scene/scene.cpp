#include "orrery/scene/scene.hpp"

#include "orrery/scene/motion.hpp"
#include "orrery/scene/named.hpp"
#include "orrery/scene/placed_map.hpp"
#include "orrery/world/game.hpp"

namespace orrery {
namespace {

template <class... Ts>
void name_components(Game& game) {
  (game.component<Ts>(), ...);
}

}  // namespace

void scene(Game& game) {
  name_components<Transform, Attached, Displacement, Velocity, Named, Sprite, Label, TileSprite, MapObject>(game);
}

}  // namespace orrery
