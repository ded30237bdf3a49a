#pragma once

#include "orrery/core/geometry.hpp"
#include "orrery/core/list.hpp"
#include "orrery/world/entity.hpp"

namespace orrery {

class World;

/// Two colliders that overlap. `a` has the lower id.
struct Contact {
  Entity a, b;

  friend constexpr auto operator<=>(const Contact&, const Contact&) = default;
};
ORRERY_DESCRIBE(Contact, a, b);

/// A level's singleton, to read: what overlapped in the latest Phase::collide, in order. Two walls are never a contact.
struct Contacts {
  List<Contact> pairs;
};
ORRERY_DESCRIBE(Contacts, pairs);

/// Delivered when Phase::collide ends, level by level in the order of the contacts. An earlier listener may have
/// destroyed either entity; `on_overlap` looks after that.
struct OverlapBegan {
  Entity a, b;
};
ORRERY_DESCRIBE(OverlapBegan, a, b);

/// Delivered before the tick's OverlapBegan events. It also comes when one of the two is destroyed, leaves the level or
/// loses its Collider, and at the end of the phase in which their level is discarded.
struct OverlapEnded {
  Entity a, b;
};
ORRERY_DESCRIBE(OverlapEnded, a, b);

/// Queued in Phase::move, on every tick in which something solid stops an entity, once for each surface.
struct Blocked {
  Entity entity;
  Entity by;      ///< A wall, or a placed map.
  Vec2 normal;    ///< Out of the surface: (0, -1) for a floor.
  Vec2 velocity;  ///< What the entity's Velocity was. It has lost the part that led into the surface.
};
ORRERY_DESCRIBE(Blocked, entity, by, normal, velocity);

/// What the entity overlapped in the latest Phase::collide and is still alive, by id.
List<Entity> contacts_of(const World& world, Entity entity);

}  // namespace orrery
