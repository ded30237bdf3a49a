#pragma once

#include <string>

namespace orrery {
class OldSave;
class World;
}  // namespace orrery

// For a world whose rows came from a file.

namespace orrery::detail {

/// Says what no sequence of calls could have led to in its clock, levels, families, seats and states, or returns an
/// empty string. Until it does, the world may only be destroyed. It removes the states of enums that are gone.
std::string find_flaw(World& world);

/// Ends the running actions that the game no longer has.
void drop_unknown_actions(World& world, OldSave& save);

}  // namespace orrery::detail
