#include "orrery/scene/file.hpp"

#include <algorithm>

#include "orrery/core/ascii.hpp"

namespace orrery {

bool has_extension(Name file, std::initializer_list<std::string_view> extensions) {
  const std::string_view name = file.view(), own = name.substr(std::min(name.rfind('.'), name.size()));
  return std::ranges::any_of(extensions,
                             [&](std::string_view each) { return std::ranges::equal(own, each, {}, ascii::lower); });
}

}  // namespace orrery
