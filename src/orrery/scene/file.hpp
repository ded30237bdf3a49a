#pragma once

#include <initializer_list>
#include <string>

#include "orrery/core/name.hpp"

namespace orrery {

/// Content: a file as it is, for the loaders of other types to build on. They must copy what they keep of it.
struct FileBytes {
  std::string bytes;
};

/// The same without a byte-order mark. UTF-16 is refused.
struct FileText {
  std::string text;
};

/// In any case. They are given in lower case, with their dots.
bool has_extension(Name file, std::initializer_list<std::string_view> extensions);

}  // namespace orrery
