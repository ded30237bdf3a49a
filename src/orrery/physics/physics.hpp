#pragma once

#include "orrery/physics/body.hpp"
#include "orrery/physics/character.hpp"
#include "orrery/physics/collider.hpp"
#include "orrery/physics/contacts.hpp"
#include "orrery/physics/explosion.hpp"
#include "orrery/physics/joint.hpp"
#include "orrery/physics/queries.hpp"
#include "orrery/physics/touches.hpp"
#include "orrery/world/game.hpp"

namespace orrery {

/// The feature that moves rigid bodies, slides colliders along what is solid, and reports overlaps. It adds `scene`
/// too.
///
/// Its systems are "physics.bodies", "physics.characters" and "physics.slide" in Phase::move, before "scene.displace",
/// and "physics.overlap" in Phase::collide.
void physics(Game& game);

/// Calls `function(World&, Entity with_a, Entity with_b)` when an entity with an A begins to overlap one with a B,
/// unless an earlier listener has destroyed either. It is called at most once for a pair. It adds `physics` to the
/// game.
template <class A, class B, class Function>
void on_overlap(Game& game, Function function) {
  game.add(physics);
  game.on<OverlapBegan>([function](World& world, const OverlapBegan& overlap) {
    if (world.has<A>(overlap.a) && world.has<B>(overlap.b)) {
      function(world, overlap.a, overlap.b);
    } else if (world.has<A>(overlap.b) && world.has<B>(overlap.a)) {
      function(world, overlap.b, overlap.a);
    }
  });
}

/// The same for solid things that begin to touch, with `function(World&, const Touch&)`, whose `a` has the A.
template <class A, class B, class Function>
void on_touch(Game& game, Function function) {
  game.add(physics);
  game.on<TouchBegan>([function](World& world, const TouchBegan& began) {
    for (const Touch& touch : {Touch{began}, began.flipped()}) {
      if (world.has<A>(touch.a) && world.has<B>(touch.b)) return static_cast<void>(function(world, touch));
    }
  });
}

}  // namespace orrery
