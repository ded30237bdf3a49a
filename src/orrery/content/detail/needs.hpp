#pragma once

#include <set>

#include "orrery/world/detail/shelves.hpp"
#include "orrery/world/world.hpp"

// What it takes to show things, so that it can be loaded before it is drawn.

namespace orrery::content {

/// Files that are named, and that may go unused for long. They are for the caller to fetch.
struct NamedFiles {
  std::set<Name> sounds, streams, fonts;
};

void prefetch_level(const World& world, Level level, NamedFiles& named);
/// For a piece that is on its shelf: prefetches those that it names, such as a sheet's images.
void prefetch_named_by(const Content& content, detail::PieceKey key, NamedFiles& named);

}  // namespace orrery::content
