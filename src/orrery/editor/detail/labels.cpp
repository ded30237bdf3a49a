#include "orrery/editor/detail/labels.hpp"

#include <algorithm>
#include <array>

#include "orrery/scene/named.hpp"
#include "orrery/scene/placed_map.hpp"
#include "orrery/world/world.hpp"

namespace orrery::editor {

std::string title_of(const World& world, Entity entity) {
  if (!world.alive(entity)) return entity ? "gone" : "none";
  if (const auto* named = world.find<Named>(entity); named && !named->name.empty()) return concat(named->name);
  if (const auto* object = world.find<MapObject>(entity); object && !object->class_name.empty())
    return concat(object->class_name);
  if (const auto* placed = world.find<PlacedMap>(entity); placed && !placed->map.empty()) return concat(placed->map);
  if (const auto* player = world.find<Player>(entity)) return concat("player ", player->index + 1);

  // From the least telling.
  static constexpr auto common = std::to_array<std::string_view>(
      {"Transform", "Family", "MapObject", "Displacement", "Velocity", "Attached", "Links", "Wiring", "Lifetime",
       "Animation", "Collider", "Body", "Sprite", "TileSprite"});
  const auto rank = [](const TypeInfo* type) { return std::ranges::find(common, type->name); };
  const std::vector<const TypeInfo*> types = world.components_of(entity);
  return types.empty() ? "empty" : (*std::ranges::max_element(types, {}, rank))->name;
}

std::string label_of(const World& world, Entity entity) {
  return entity ? concat(title_of(world, entity), " #", entity.index) : "none";
}

}  // namespace orrery::editor
