#pragma once

#include <optional>
#include <string>
#include <vector>

#include "orrery/scene/image.hpp"

// What pictures of Aseprite's and LDtk's files should look like.
namespace orrery::corpus {

/// What `orrery render` must draw.
struct Expected {
  std::string label;
  std::vector<std::string> arguments;  ///< The file, and any options.
  Image picture;
  /// Where the picture lies within what is drawn, if it is only a part of that.
  std::optional<Int2> corner{};
};

/// For a PNG beside Aseprite files. X.png is the first frame of X.aseprite and X_02.png the second, unless X.png is
/// the sheet of an export, whose every frame must then match its source's.
std::vector<Expected> expected_of_png(const std::string& path);

/// The tiles of each level of an LDtk project, painted one by one from the file's own source rectangles, with none of
/// the importer's code.
std::vector<Expected> expected_of_ldtk(const std::string& path);

Image cut(const Image& image, IntBox area);

}  // namespace orrery::corpus
