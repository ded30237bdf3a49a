#pragma once

namespace orrery {
class World;
}

namespace orrery::detail {

/// Moves the colliders that something could block, and uses up their Displacement.
void slide(World& world);
void update_contacts(World& world);

}  // namespace orrery::detail
