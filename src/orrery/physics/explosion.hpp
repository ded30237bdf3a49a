#pragma once

#include "orrery/core/list.hpp"
#include "orrery/physics/collider.hpp"

namespace orrery {

class World;

struct Explosion {
  Vec2 center;
  float radius = 96;
  /// The impulse for each pixel of width that a body shows to the blast, at the centre. It falls to none at the radius.
  /// At 10, a crate of 32 pixels and one kilogram leaves at up to 320 pixels a second. A negative one pulls.
  float strength = 10;
  std::uint32_t layers = default_layer, mask = all_layers;
  Entity owner;                ///< It is left alone, and shelters nothing.
  bool walls_shelter = false;  ///< Whether a wall or a solid tile in the way spares a body.
};
ORRERY_DESCRIBE(Explosion, center, (radius, range(0.001, 1e6)), strength, layers, mask, owner, walls_shelter);

/// Pushes each dynamic body within the radius straight away from the centre, at its nearest point, and wakes it.
/// Returns those bodies, by id.
List<Entity> explode(World& world, const Explosion& explosion, Level level = main_level);

}  // namespace orrery
