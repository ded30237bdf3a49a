#pragma once

#include <string>

namespace orrery {

/// Content: a file as it is, for the loaders of other types to build on. They must copy what they keep of it.
struct FileBytes {
  std::string bytes;
};

/// The same without a byte-order mark. UTF-16 is refused.
struct FileText {
  std::string text;
};

}  // namespace orrery
