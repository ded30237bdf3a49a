#include "orrery/content/properties.hpp"

#include "orrery/content/detail/property_reader.hpp"
#include "orrery/scene/tile_map.hpp"
#include "orrery/world/content.hpp"
#include "orrery/world/world.hpp"

namespace orrery {

const Value* find_property(const World& world, Entity object, std::string_view name) {
  const auto* source = world.find<MapObject>(object);
  if (!source) return nullptr;
  const auto& all = world.content().get<TileMap>(source->map).object_properties;
  const auto own = all.find(source->id);
  return own != all.end() ? own->second.find(name) : nullptr;
}

void detail::read_property(const World& world, Entity object, std::string_view name, const TypeInfo& type, void* into) {
  const Value* value = find_property(world, object, name);
  if (!value) return;
  const auto& source = world.get<MapObject>(object);
  const auto entity_of = [&](std::int64_t id) -> std::optional<Entity> {
    for (const auto [entity, other] : world.query<Entity, const MapObject>()) {
      if (other.id == id && other.map == source.map && world.level_of(entity) == world.level_of(object)) return entity;
    }
    return Entity{};
  };
  const content::PropertyReader reader{std::string{source.map.view()}, 0, concat("object ", source.id), entity_of};
  if (const Errors errors = reader.read(type, into, *value, std::string{name}); !errors.empty())
    fail(to_string(errors));
}

}  // namespace orrery
