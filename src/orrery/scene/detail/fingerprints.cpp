#include "orrery/scene/detail/fingerprints.hpp"

#include "orrery/core/reflect.hpp"
#include "orrery/scene/prefab.hpp"
#include "orrery/scene/tile_map.hpp"
#include "orrery/world/content.hpp"

namespace orrery::detail {
namespace {

/// Hashes described values, in order.
template <class... Ts>
std::uint64_t hash_all(const Ts&... values) {
  std::uint64_t hash = 0;
  ((hash = mix(hash, hash_value(values))), ...);
  return hash;
}

/// The order of a table's entries, like their lines, is only how the file was written.
std::uint64_t hash_properties(const Value& value) {
  const bool is_table = value.kind == Value::Kind::table;
  if (value.kind == Value::Kind::none || (is_table && value.items.empty())) return 0;
  std::uint64_t items = 0;
  for (const Value& item : value.items) {
    items = is_table ? items + mix(hash_text(item.key), hash_properties(item)) : mix(items, hash_properties(item));
  }
  return hash_all(static_cast<std::uint8_t>(value.kind), value.integer, value.real, hash_text(value.text), items);
}

/// So is the order of an entity's components.
std::uint64_t hash_bundle(const Bundle& bundle) {
  std::uint64_t hash = hash_value(bundle.level);
  for (const BundledEntity& entity : bundle.entities) {
    std::uint64_t components = 0;
    for (const Any& component : entity.components) components += hash_all(component);
    hash = hash_all(hash, entity.id, entity.parent, components);
  }
  return hash;
}

std::uint64_t hash_prefab(const Prefab& prefab) { return hash_bundle(prefab.bundle); }

std::uint64_t hash_map(const TileMap& map) {
  std::uint64_t hash = hash_all(map.grid, map.cells, hash_bundle(map.objects), hash_properties(map.properties));
  for (const TilesetUse& use : map.tilesets) hash = hash_all(hash, use);
  for (const MapLayer& layer : map.layers) {
    hash = hash_all(hash, static_cast<std::uint8_t>(layer.kind), layer.style, hash_properties(layer.properties));
    for (const auto& [place, tiles] : layer.chunks) hash = hash_all(hash, place.first, place.second, tiles);
  }
  for (const auto& [id, properties] : map.object_properties) hash = hash_all(hash, id, hash_properties(properties));
  return hash;
}

std::uint64_t hash_atlas(const Atlas& atlas) {
  std::uint64_t hash = 0;
  for (const Atlas::Entry& entry : atlas.maps) hash = hash_all(hash, entry.map, entry.position);
  return hash;
}

std::uint64_t hash_tileset(const Tileset& tileset) {
  std::uint64_t hash =
      hash_all(tileset.offset, tileset.fits_grid, tileset.keeps_aspect, hash_properties(tileset.properties));
  for (const TileInfo& tile : tileset.tiles) {
    hash = hash_all(hash, tile.solid, tile.one_way, tile.friction, tile.bounce, tile.class_name,
                    hash_properties(tile.properties));
    // Shapes are placed by the size of their picture.
    for (const Outline& shape : tile.shapes) hash = hash_all(hash, shape, tile.picture.area.size());
  }
  return hash;
}

std::uint64_t hash_marks(const SpriteSheet::Marks& marks) {
  std::uint64_t hash = hash_all(marks.pivot.has_value(), marks.pivot.value_or(Vec2{}));
  for (const SpriteSheet::Point& point : marks.points)
    hash = hash_all(hash, point.name, point.position, point.rotation);
  for (const SpriteSheet::HitBox& box : marks.boxes) hash = hash_all(hash, box.name, box.area);
  for (const Name event : marks.events) hash = hash_all(hash, event);
  return hash;
}

std::uint64_t hash_sheet(const SpriteSheet& sheet) {
  std::uint64_t hash = sheet.frames.size();
  for (const SpriteSheet::Clip& clip : sheet.clips) {
    hash = hash_all(hash, clip.name, clip.loops);
    for (const SpriteSheet::Step& step : clip.steps) hash = hash_all(hash, step.frame, step.seconds);
  }
  for (std::uint32_t frame = 0; frame < sheet.marks.size(); ++frame) {
    if (sheet.marks[frame].empty()) continue;
    // Marks are placed by the size of their frame.
    const Int2 size = frame < sheet.frames.size() ? sheet.frames[frame].area.size() : Int2{};
    hash = hash_all(hash, frame, size, hash_marks(sheet.marks[frame]));
  }
  return hash;
}

}  // namespace

void set_scene_fingerprints(Content& content) {
  content.set_fingerprint("prefab", hash_prefab);
  content.set_fingerprint("map", hash_map);
  content.set_fingerprint("map list", hash_atlas);
  content.set_fingerprint("tileset", hash_tileset);
  content.set_fingerprint("sprite sheet", hash_sheet);
}

}  // namespace orrery::detail
