#include "orrery/edit/new_map.hpp"

#include "orrery/edit/map_file.hpp"

namespace orrery::edit {

Result<std::string> new_map(Name file, Int2 cells, Int2 tile_size, std::span<const TilesetUse> tilesets) {
  std::string text = MapFile::blank(cells, tile_size);
  Errors errors;
  const auto change = [&](const auto& make) {
    const Result<Splices> splices = make(*MapFile::parse(text, file));
    splices ? void(text = spliced(text, *splices)) : void(errors = splices.errors());
  };
  Value solid = Value::of_table();
  solid.set("solid", Value::of_boolean(true));
  for (const TilesetUse& use : tilesets) change([&use](const MapFile& map) { return map.add_tileset(use); });
  change([](const MapFile& map) { return map.add_layer(MapLayer::Kind::tiles, "ground"); });
  change([&solid](const MapFile& map) { return map.add_layer(MapLayer::Kind::tiles, "walls", solid); });
  change([](const MapFile& map) { return map.add_layer(MapLayer::Kind::objects, "objects"); });
  if (!errors.empty()) return errors;
  return text;
}

}  // namespace orrery::edit
