#include <algorithm>

#include "orrery/content/detail/broken_images.hpp"
#include "orrery/content/detail/engine_properties.hpp"
#include "orrery/content/detail/ldtk/entities.hpp"
#include "orrery/content/detail/ldtk/pieces.hpp"
#include "orrery/content/detail/ldtk/plies.hpp"
#include "orrery/content/detail/map_budgets.hpp"

namespace orrery::content::ldtk {
namespace {

std::vector<float> read_floats(const Node& list, std::size_t count) {
  if (list.items().size() != count) list.expected(concat(count, " numbers"));
  std::vector<float> numbers;
  for (const Value& item : list.items()) numbers.push_back(list.child(item).pixels());
  return numbers;
}

/// Reads those of a level's layers that have one size of cell. The map of the commonest size has all the rest too.
class LevelReader {
 public:
  LevelReader(const Content& content, const Document& document, const Node& level, std::int32_t grid)
      : content_(content), document_(document), level_(level), grid_(grid), budgets_(level.file()) {}

  TileMap read(Name name) {
    const std::int64_t most = math::min(limits::pixel_coordinate, limits::cell_coordinate * grid_);
    size_ = {level_["pxWid"].int32(1, most), level_["pxHei"].int32(1, most)};
    map_.grid.tile_size = {grid_, grid_};
    map_.cells.max = level_cells();
    map_.parallax_origin = to_vec2(size_) / 2;
    if (level_["__bgColor"]) map_.background = read_color(level_["__bgColor"]);

    // The file lists them from the top. Sprites are in layer 0, which puts them with the top-most entities.
    const Node list = level_["layerInstances"];
    if (!list) list.expected("a list of layers");
    const std::span<const Value> layers = list.items();
    budgets_.layers.spend(std::ssize(layers), list.line());
    const auto top = std::ranges::find_if(
        layers, [&](const Value& item) { return list.child(item)["__type"].text() == "Entities"; });
    const std::ptrdiff_t zero = top == layers.end() ? -1 : top - layers.begin();
    for (const Value& item : layers) {
      if (list.child(item)["__gridSize"].int32(1, limits::image_side, grid_) != grid_) continue;
      const Int2 cells = cells_of(list.child(item));
      map_.cells.max = {math::max(map_.cells.max.x, cells.x), math::max(map_.cells.max.y, cells.y)};
    }
    const bool is_main = grid_ == document_.grids[0];
    if (is_main) report_.attempt([&] { read_background(static_cast<std::int16_t>(zero - std::ssize(layers))); });
    for (std::ptrdiff_t i = std::ssize(layers) - 1; i >= 0; --i) {
      report_.attempt([&] { read_layer(list.child(layers[i]), static_cast<std::int16_t>(zero - i), is_main); });
    }
    if (is_main)
      report_.attempt([&] { compile_entities(content_, document_, name, level_, entity_layers_, map_, report_); });
    report_.finish();
    return std::move(map_);
  }

 private:
  struct UsedTileset {
    const Tileset* tileset = nullptr;
    std::uint32_t first_id = 0;
  };

  Int2 level_cells() const { return {(size_.x + grid_ - 1) / grid_, (size_.y + grid_ - 1) / grid_}; }

  /// A layer that has an offset may have a column or a row more than its level.
  Int2 cells_of(const Node& layer) const {
    const std::int64_t most = math::min(limits::pixel_coordinate / grid_ + 1, limits::cell_coordinate);
    return {layer["__cWid"].int32(0, most, level_cells().x), layer["__cHei"].int32(0, most, level_cells().y)};
  }

  void read_background(std::int16_t number) {
    const Node given = level_["bgRelPath"];
    if (given.text().empty()) return;
    // Its path starts from the project, even in a level's own file.
    const Node path = Node{*document_.root, document_.file}.child(given.value()).called(place_);
    const Name image = linked_file(content_, path, "background");
    MapLayer layer{MapLayer::Kind::image, {.name = "background", .layer = number}};
    layer.image = {image, {{}, linked_image_size_or(content_, path, image, any_image_size)}};
    if (level_["bgPos"].text() == "Repeat") {
      layer.repeats_x = layer.repeats_y = true;
      layer.image_area = Box{{}, to_vec2(size_)};
    } else if (const Node at = level_["__bgPos"]) {
      const std::vector<float> crop = read_floats(at["cropRect"], 4), scale = read_floats(at["scale"], 2),
                               corner = read_floats(at["topLeftPx"], 2);
      const Box source = Box::at({crop[0], crop[1]}, {crop[2], crop[3]}).moved({0.5F, 0.5F});
      layer.image.area = layer.image.area.intersection({floor_to_int2(source.min), floor_to_int2(source.max)});
      layer.image_area = Box::at({corner[0], corner[1]}, source.size() * Vec2{scale[0], scale[1]});
      if (layer.image.area.empty() || layer.image_area->empty()) return;
    }
    map_.layers.push_back(std::move(layer));
  }

  void read_layer(const Node& unnamed, std::int16_t number, bool is_main) {
    const std::string place = concat(place_, ", layer ", in_quotes(unnamed["__identifier"].text()));
    const Node node = unnamed.called(place), defined = definition(document_.layers, node["layerDefUid"], "layer");
    const auto parallax = [&](std::string_view key) {
      return 1 - static_cast<float>(defined[key].number(-100, 100, 0));
    };
    LayerStyle style{.name = identifier_of(defined),
                     .offset = {node["__pxTotalOffsetX"].pixels(), node["__pxTotalOffsetY"].pixels()},
                     .parallax = {parallax("parallaxFactorX"), parallax("parallaxFactorY")},
                     .tint = Color{}.faded(static_cast<float>(node["__opacity"].number(0, 1, 1))),
                     .visible = node["visible"].boolean(true),
                     .layer = number};
    const std::size_t type = defined["__type"].choice({"Tiles", "AutoLayer", "IntGrid", "Entities"});
    if (type == 3) {
      if (!is_main) return;
      entity_layers_.push_back({unnamed, style});
      return map_.layers.push_back({MapLayer::Kind::objects, style});
    }
    if (defined["gridSize"].int32(1, limits::image_side) != grid_) return;

    budgets_.cells.spend(std::int64_t{map_.cells.max.x} * map_.cells.max.y, node.line());
    const std::size_t first = map_.layers.size();
    const Node tileset = node["__tilesetDefUid"];
    if (type == 2) read_values(node, style, !tileset);
    style.solid = type != 2 && names_collisions(style.name.view());
    if (tileset) read_tiles(node, node[type == 0 ? "gridTiles" : "autoLayerTiles"], defined, style);
    for (std::size_t i = first + 1; i < map_.layers.size(); ++i) {
      map_.layers[i].style.name = concat(style.name, '#', i - first + 1);
    }
  }

  UsedTileset use(Name name) {
    if (const auto found = used_.find(name); found != used_.end()) return found->second;
    const Tileset& tileset = need(content_.load<Tileset>(name));
    if (next_id_ + std::ssize(tileset.tiles) > limits::map_tiles) {
      level_.refuse(concat("its tilesets have more than ", limits::map_tiles, " tiles in all"));
    }
    map_.tilesets.push_back({name, next_id_});
    const auto count = static_cast<std::uint32_t>(math::max<std::size_t>(tileset.tiles.size(), 1));
    return used_[name] = {&tileset, std::exchange(next_id_, next_id_ + count)};
  }

  /// The editor shows their colours only where the layer has no tiles of its own.
  void read_values(const Node& node, const LayerStyle& style, bool is_shown) {
    const auto [tileset, first_id] = use(concat(document_.file, "#values=", style.name));
    const Node csv = node["intGridCsv"];
    const Int2 size = cells_of(node);
    const std::vector<std::int32_t> values = numbers_of(csv, static_cast<std::size_t>(size.x) * size.y);
    MapLayer& layer = map_.layers.emplace_back(MapLayer{.style = style});
    layer.style.visible &= is_shown;
    for (std::int32_t index = 0; index < std::ssize(values); ++index) {
      const auto value = static_cast<std::uint32_t>(values[index]);
      if (value == 0) continue;
      const Int2 cell{index % size.x, index / size.x};
      if (value > tileset->tiles.size() || tileset->tiles[value - 1].picture.image.empty()) {
        csv.refuse(concat("cell ", cell.x, ", ", cell.y, ": the layer defines no value ", values[index],
                          "; save the project again from LDtk"));
      }
      put_tile(layer, cell, {first_id + value - 1}, budgets_.chunks);
    }
  }

  void read_tiles(const Node& node, const Node& list, const Node& defined, const LayerStyle& style) {
    const Node source = definition(document_.tilesets, node["__tilesetDefUid"], "tileset");
    const auto [tileset, first_id] = use(concat(document_.file, "#tileset=", identifier_of(source)));
    const std::int32_t side = source["tileGridSize"].int32(1, limits::image_side);
    const double pivot_x = defined["tilePivotX"].number(0, 1, 0), pivot_y = defined["tilePivotY"].number(0, 1, 0);
    // A tile of another size than its cell lies by the pivot, and is flipped about the cell's middle.
    const auto place = [&](double pivot, std::int32_t length, bool is_flipped) {
      const std::int32_t start = math::floor_to_int(static_cast<float>(pivot * (grid_ - side)));
      return is_flipped ? grid_ - start - length : start;
    };

    Plies plies{style, grid_, map_.cells.max, budgets_.chunks};
    for (const Value& item : list.items()) {
      const Node tile = list.child(item);
      const auto index = static_cast<std::uint32_t>(tile["t"].integer(0, INT32_MAX));
      // The editor keeps, and does not show, the tiles of an image that has shrunk.
      if (index >= tileset->tiles.size() || tileset->tiles[index].picture.image.empty()) continue;
      const std::int32_t flips = tile["f"].int32(0, 3, 0);
      const bool flips_x = (flips & 1) != 0, flips_y = (flips & 2) != 0;
      const Int2 size = tileset->tiles[index].picture.area.size();
      const Int2 corner = pair_of(tile["px"]) + Int2{place(pivot_x, size.x, flips_x), place(pivot_y, size.y, flips_y)};
      const std::size_t before = plies.layers.size();
      plies.add({(first_id + index) | (flips_x ? Tile::flip_x : 0) | (flips_y ? Tile::flip_y : 0)},
                {corner, corner + size}, static_cast<float>(tile["a"].number(0, 1, 1)));
      budgets_.layers.spend(static_cast<std::int64_t>(plies.layers.size() - before), tile.line());
    }
    std::ranges::move(plies.layers, std::back_inserter(map_.layers));
  }

  const Content& content_;
  const Document& document_;
  Node level_;
  std::string place_{level_.place()};
  std::int32_t grid_;
  Int2 size_;
  MapBudgets budgets_;
  Report report_;
  TileMap map_;
  std::vector<EntityLayer> entity_layers_;
  std::unordered_map<Name, UsedTileset> used_;
  std::uint32_t next_id_ = 1;
};

}  // namespace

TileMap load_map(const Content& content, Name name) {
  const Document& document = need(content.load<Document>(file_of(name)));
  const auto [map, grid_text] = split_suffix(name, "grid");
  if (map == document.file) {
    refuse(map, 0,
           concat("a project is not one map; name a level, such as ", in_quotes(document.levels[0].map.view())));
  }
  const std::string place = "level " + in_quotes(split_suffix(map, "level").value);
  const Node listed = document.level(map).node.called(place);
  const auto grid =
      std::ranges::find_if(document.grids.begin() + (grid_text.empty() ? 0 : 1), document.grids.end(),
                           [text = grid_text](std::int32_t size) { return text.empty() || concat(size) == text; });
  if (grid == document.grids.end())
    listed.refuse(concat("it has no further layers on a grid of ", in_quotes(grid_text)));
  if (listed["layerInstances"] || !listed["externalRelPath"])
    return LevelReader{content, document, listed, *grid}.read(name);

  const Name file = linked_file(content, listed["externalRelPath"], "level file");
  const Value own = read_file(Library::of(content).folder, file);
  return LevelReader{content, document, Node{own, file}.called(place), *grid}.read(name);
}

}  // namespace orrery::content::ldtk
