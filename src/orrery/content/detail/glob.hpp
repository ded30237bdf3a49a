#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "orrery/content/detail/node.hpp"

namespace orrery::content {

/// `?` is one character and `*` any, within a name; `**` crosses folders, and `**/` may be none.
bool matches_glob(std::string_view pattern, std::string_view path);
/// A list of such, as paths from the game's folder. It throws a Refusal.
std::vector<std::string> patterns_in(const Node& list);

}  // namespace orrery::content
