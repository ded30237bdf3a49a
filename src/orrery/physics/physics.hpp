#pragma once

#include "orrery/physics/collider.hpp"
#include "orrery/physics/contacts.hpp"
#include "orrery/physics/queries.hpp"
#include "orrery/world/game.hpp"

namespace orrery {

/// The feature that slides colliders along what is solid, and reports their overlaps. It adds `scene` too.
///
/// Its systems are "physics.slide" in Phase::move, before "scene.displace", and "physics.overlap" in Phase::collide.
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

}  // namespace orrery
