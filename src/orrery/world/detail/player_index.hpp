#pragma once

#include "orrery/core/delegate.hpp"
#include "orrery/world/world.hpp"

namespace orrery::detail {

/// The first entity with that Player, in the order of a query over all levels, for which `wanted` holds. It takes no
/// longer with more players. `wanted` must not look for another.
Entity first_of_player(const World& world, Player player, Delegate<bool(Entity)> wanted);

}  // namespace orrery::detail
