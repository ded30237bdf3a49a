#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "orrery/content/detail/node.hpp"

namespace orrery::content::tiled {

std::string decode_base64(const Node& text);

/// The tile ids in `data`, which is encoded as `layer` says. Refuses it unless there is one for each cell.
std::unique_ptr<std::uint32_t[]> decode_tiles(const Node& layer, const Node& data, Int2 size);

}  // namespace orrery::content::tiled
