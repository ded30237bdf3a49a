#include "orrery/scene/file.hpp"

#include <algorithm>

namespace orrery {

bool has_extension(Name file, std::initializer_list<std::string_view> extensions) {
  const std::string_view name = file.view(), own = name.substr(std::min(name.rfind('.'), name.size()));
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; };
  return std::ranges::any_of(extensions,
                             [&](std::string_view each) { return std::ranges::equal(own, each, {}, lower); });
}

}  // namespace orrery
