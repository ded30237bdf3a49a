#include "orrery/physics/physics.hpp"

#include "orrery/physics/detail/systems.hpp"
#include "orrery/scene/scene.hpp"

namespace orrery {

void physics(Game& game) {
  game.add(scene);
  game.component<Collider>();
  game.component<Body>();
  game.component<Character>();
  game.component<Joint>();
  game.component<Outline>();
  game.component<ExtraShapes>();
  game.system(Phase::move, detail::step_bodies).named("physics.bodies").before("scene.rewind");
  game.system(Phase::move, detail::move_characters).named("physics.characters").predicted().before("scene.displace");
  game.system(Phase::move, detail::slide).named("physics.slide").predicted().before("scene.displace");
  game.system(Phase::collide, detail::update_contacts).named("physics.overlap").early();
  game.on<detail::OverlapChanged>(detail::announce);
  game.on<LevelDiscarding>(detail::end_contacts);
  game.on<detail::TouchChanged>(detail::announce_touch);
  game.on<LevelDiscarding>(detail::end_touches);
  game.saves.on_load(detail::check_contacts, LoadStage::before_migrations);
}

}  // namespace orrery
