#pragma once

#include "orrery/world/detail/shelves.hpp"
#include "orrery/world/world.hpp"

// What it takes to show things, so that it can be loaded before it is drawn.

namespace orrery::content {

void prefetch_level(const World& world, Level level);
/// For a piece that is on its shelf: prefetches those that it names, such as a sheet's images.
void prefetch_named_by(const Content& content, detail::PieceKey key);

}  // namespace orrery::content
