#include "orrery/content/detail/engine_properties.hpp"

#include <algorithm>

#include "orrery/content/detail/folder.hpp"
#include "orrery/core/ascii.hpp"

namespace orrery::content {
namespace {

using Kind = Value::Kind;

bool means_solid(std::string_view name) {
  const std::string lower = ascii::lower_case(name);
  return lower == "solid" || lower == "collides" || lower == "collision";
}

}  // namespace

bool means_one_way(std::string_view name) {
  const std::string lower = ascii::lower_case(name);
  return lower == "one_way" || lower == "one-way" || lower == "oneway";
}

std::optional<bool> says_solid(const Value& properties) {
  std::optional<bool> solid;
  for (const Value& property : properties.items) {
    if (!means_solid(property.key)) continue;
    if (property.kind == Kind::boolean || property.text == "true" || property.text == "false") {
      solid = solid == true || property.integer != 0 || property.text == "true";
    }
  }
  return solid;
}

bool says_one_way(const Value& properties) {
  return std::ranges::any_of(properties.items, [](const Value& property) {
    return means_one_way(property.key) &&
           (property.kind == Kind::boolean ? property.integer != 0 : property.text == "true");
  });
}

std::optional<std::int16_t> says_layer(const Node& owner, const Value& properties) {
  const Value* layer = properties.find("layer");
  if (!layer || layer->kind != Kind::integer) return std::nullopt;
  return static_cast<std::int16_t>(owner.child(*layer).integer(INT16_MIN, INT16_MAX));
}

bool is_engine_property(std::string_view name) { return name == "layer" || means_solid(name) || means_one_way(name); }

bool names_collisions(std::string_view layer) {
  const std::string lower = ascii::lower_case(layer);
  return lower == "collision" || lower == "collisions";
}

void read_surface(const Node& node, TileInfo& tile) {
  tile.one_way = says_one_way(tile.properties);
  tile.solid = says_solid(tile.properties).value_or(tile.one_way);
  const auto read = [&](std::string_view name, double most, float& into) {
    const Value* given = tile.properties.find(name);
    if (given && (given->kind == Value::Kind::integer || given->kind == Value::Kind::real)) {
      into = static_cast<float>(node.child(*given).number(0, most));
    }
  };
  read("friction", 1000, tile.friction);
  read("bounce", 10, tile.bounce);
}

}  // namespace orrery::content
