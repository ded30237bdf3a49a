#pragma once

#include "orrery/scene/prefab.hpp"
#include "orrery/scene/tile_map.hpp"

// Brings a running world up to date with an edit of the content that its entities came from.
//
// A field takes its new value if the game has not changed it since. A Transform is moved and turned by as much as the
// edit did. Components and entities that the edit added or removed are added or removed.

namespace orrery {

/// For an entity that `spawn_prefab` made from `before`, and its children.
void follow_edit(World& world, Entity root, const Prefab& before, const Prefab& after);

/// For the tiles and objects of every placed map of that name. Objects are matched by id, and one that the game has
/// destroyed stays so. The world must have been loaded from a save since `after` became the content of that name.
void follow_edit(World& world, Name map, const TileMap& before, const TileMap& after);

}  // namespace orrery
