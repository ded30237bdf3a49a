#pragma once

#include "orrery/archive/detail/saved_world.hpp"

namespace orrery::archive {

/// Runs the game's migrations and checks on a world that `saved.reader` has just unpacked.
void apply_save_rules(SavedWorld& saved, World& world);

}  // namespace orrery::archive
