#pragma once

#include <span>
#include <string_view>

namespace orrery::app {

struct TemplateFile {
  std::string_view path, bytes;
};

/// All that is under the repository's templates folder. The build writes it.
std::span<const TemplateFile> template_files();

}  // namespace orrery::app
