#include "orrery/scene/scene.hpp"

#include "orrery/scene/animation.hpp"
#include "orrery/scene/daylight.hpp"
#include "orrery/scene/detail/fingerprints.hpp"
#include "orrery/scene/detail/systems.hpp"
#include "orrery/scene/emitter.hpp"
#include "orrery/scene/lifetime.hpp"
#include "orrery/scene/light.hpp"
#include "orrery/scene/markers.hpp"
#include "orrery/scene/motion.hpp"
#include "orrery/scene/named.hpp"
#include "orrery/scene/placed_map.hpp"
#include "orrery/scene/rewind.hpp"
#include "orrery/scene/shading.hpp"
#include "orrery/scene/sound.hpp"
#include "orrery/scene/sprite_marks.hpp"
#include "orrery/scene/text_look.hpp"
#include "orrery/scene/zone.hpp"
#include "orrery/world/game.hpp"

namespace orrery {
namespace {

template <class... Ts>
void name_components(Game& game) {
  (game.component<Ts>(), ...);
}

}  // namespace

void scene(Game& game) {
  name_components<Transform, Attached, Displacement, Velocity, Lifetime, Named, Sprite, Animation, Label, TileSprite,
                  MapObject, Rewindable>(game);
  name_components<Zone, Light, ShadowCaster, Emissive, Ambient, DayClock, Shading, SpriteEffect, Hoverable>(game);
  name_components<Pinned, FittedAnimation>(game);
  name_components<Emitter, SoundLoop, Music, Ambience, Bar, TextLook>(game);
  detail::set_scene_fingerprints(game.content);
  game.saves.on_load(detail::update_maps, LoadStage::before_migrations);
  game.saves.on_load(detail::check_maps, LoadStage::after_migrations);
  game.saves.on_load(detail::check_animations, LoadStage::after_migrations);
  game.saves.on_load(detail::check_frames, LoadStage::after_migrations);
  game.system(Phase::move, detail::turn).named("scene.turn").predicted().early();
  game.system(Phase::move, detail::restore_rewound).named("scene.rewind").early();
  game.system(Phase::move, detail::displace).named("scene.displace").predicted().early();
  game.system(Phase::move, detail::wrap_around).named("scene.wrap").predicted().early();
  game.system(Phase::move, detail::follow_parents).named("scene.attach").predicted().early();
  game.system(Phase::late, detail::animate).named("scene.animate").predicted().early();
  game.system(Phase::late, detail::end_lifetimes).named("scene.lifetimes").early();
  game.system(Phase::late, detail::advance_day).named("scene.day").early();
  game.system(Phase::late, detail::record_histories).named("scene.record").early();
  game.system(Phase::late, detail::follow_parents).named("scene.reattach").predicted().early();
}

}  // namespace orrery
