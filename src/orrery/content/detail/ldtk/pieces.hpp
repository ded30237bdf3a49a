#pragma once

#include <vector>

#include "orrery/content/detail/library.hpp"

// The parts of an LDtk project, by name:
//   Atlas    game.ldtk, game.ldtk#world=Caves, either with #depth=1, game.ldtk#level=Cellar, Cellar.ldtkl
//   TileMap  game.ldtk#level=Cellar, and game.ldtk#level=Cellar#grid=8 for its layers of another size of cell
//   Tileset  game.ldtk#tileset=Rocks, with #area=x,y,w,h for one picture of any size, and game.ldtk#values=Layer
//   Image    game.ldtk#values=Layer, the colours of an IntGrid layer's values
namespace orrery::content::ldtk {

/// Whether the name is one of those.
bool owns(Name name);

// Each of these throws a Refusal.
Atlas load_atlas(const Content& content, Name name);
TileMap load_map(const Content& content, Name name);
Tileset load_tileset(const Content& content, Name name);
Image load_image(const Content& content, Name name);

/// The name itself and, if it is a whole project's, the Atlas of each of its worlds and levels.
std::vector<Name> atlases_in(const Content& content, Name name);
/// The Atlas of each depth of each of a project's worlds.
std::vector<Name> depths_in(const Content& content, Name file);

}  // namespace orrery::content::ldtk
