#pragma once

#include <filesystem>

namespace orrery::corpus {

/// Tiled 1.8, which drew the references, does not know that a tile can be a part of its image, and draws all of it.
/// This mirrors a folder as that version reads it: with no such rectangles. Returns whether there were any.
bool mirror_without_sub_rectangles(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace orrery::corpus
