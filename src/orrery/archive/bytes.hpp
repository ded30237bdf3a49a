#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace orrery {

using Bytes = std::vector<std::byte>;
using ByteView = std::span<const std::byte>;

}  // namespace orrery
