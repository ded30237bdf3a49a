#include "orrery/physics/physics.hpp"

#include "orrery/physics/detail/systems.hpp"
#include "orrery/scene/scene.hpp"

namespace orrery {

void physics(Game& game) {
  game.add(scene);
  game.component<Collider>();
  game.system(Phase::move, detail::slide).named("physics.slide").before("scene.displace");
  game.system(Phase::collide, detail::update_contacts).named("physics.overlap");
  // Types of event are delivered in the order in which they got their first listener.
  game.on<OverlapEnded>([](World& /*world*/, const OverlapEnded& /*ended*/) {});
}

}  // namespace orrery
