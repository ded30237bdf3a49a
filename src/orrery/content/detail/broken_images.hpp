#pragma once

#include <vector>

#include "orrery/content/detail/node.hpp"
#include "orrery/content/detail/replacement.hpp"

// Sheets and tilesets load without a readable image wherever the simulation cannot tell. The view then reports the
// image and draws a placeholder, and `check` fails on it.

namespace orrery::content {

/// For where only the bounds of the image are at stake.
inline constexpr Int2 any_image_size{limits::image_side, limits::image_side};
/// For where it is only drawn.
inline constexpr Int2 placeholder_size{32, 32};

/// As `linked_image_size`, but an image whose size cannot be read has `otherwise`, unless that is empty.
Int2 linked_image_size_or(const Content& content, const Node& path, Name image, Int2 otherwise);

/// For a reload: gives a broken image's errors to the pieces that have done without it, so that their last good
/// versions stay, as the image's does.
void spoil_users_of_broken_images(detail::Shelves& shelves, std::vector<KeyedPiece>& fresh);

}  // namespace orrery::content
