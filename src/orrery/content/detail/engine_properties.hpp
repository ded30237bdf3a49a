#pragma once

#include "orrery/content/detail/node.hpp"
#include "orrery/scene/tile.hpp"

// The properties that mean something to the engine, whichever editor they come from.
namespace orrery::content {

/// What a boolean `solid`, `collides` or `collision` among these properties says, in any case of letters.
std::optional<bool> says_solid(const Value& properties);
/// Whether a boolean `one_way`, `one-way` or `oneway` among them is set, in any case of letters.
bool says_one_way(const Value& properties);
/// What a whole number called `layer` says.
std::optional<std::int16_t> says_layer(const Node& owner, const Value& properties);

/// Whether a word is one of those for one way.
bool means_one_way(std::string_view name);
/// Whether one of those reads a property of this name.
bool is_engine_property(std::string_view name);

/// Whether a layer of this name is solid.
bool names_collisions(std::string_view layer);
/// Sets how a tile collides from its properties. A word such as "ice" for its friction is the game's own.
void read_surface(const Node& node, TileInfo& tile);

}  // namespace orrery::content
