#pragma once

#include <optional>
#include <string_view>

#include "orrery/scene/placed_map.hpp"

namespace orrery::detail {

/// A boolean property that a map's author may have set.
inline std::optional<bool> switch_in(const Value& properties, std::string_view name) {
  const Value* value = properties.find(name);
  return value && value->kind == Value::Kind::boolean ? std::optional{value->integer != 0} : std::nullopt;
}

inline std::optional<bool> layer_switch(const MapReader& map, std::size_t layer, std::string_view name) {
  const TileMap* source = map.source();
  return source && layer < source->layers.size() ? switch_in(source->layers[layer].properties, name) : std::nullopt;
}

}  // namespace orrery::detail
