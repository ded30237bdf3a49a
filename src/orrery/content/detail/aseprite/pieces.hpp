#pragma once

#include "orrery/content/detail/library.hpp"

// Aseprite's files and exports as sheets and images. "hero.aseprite", "hero.aseprite#layer=Cape",
// "hero.aseprite#tileset=Walls" and "hero.json" each name some frames. As an image, such a name is its first frame. As
// a sheet, its frames lie on images whose names add "#page=0" and so on.
namespace orrery::content::aseprite {

/// Whether the name is one of those.
bool owns(Name name);
/// Sets the loaders of what these are made from.
void install(Content& content);

// Each of these throws a Refusal.
SpriteSheet load_sheet(const Content& content, Name name);
/// The name of a file's frames, and those of its layers and tilesets.
std::vector<Name> parts_of(const Content& content, Name file);
Int2 image_size(const Content& content, Name name);
Image load_image(const Content& content, Name name);

}  // namespace orrery::content::aseprite
