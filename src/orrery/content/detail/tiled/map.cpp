#include "orrery/content/detail/tiled/map.hpp"

#include <algorithm>

#include "orrery/content/detail/map_budgets.hpp"
#include "orrery/content/detail/tiled/document.hpp"
#include "orrery/content/detail/tiled/map_objects.hpp"
#include "orrery/content/detail/tiled/tile_data.hpp"

namespace orrery::content::tiled {
namespace {

/// What a group hands down to its layers.
struct Inherited {
  LayerStyle style;
  float opacity = 1;
  std::optional<std::int16_t> layer;
  Value properties;
};

class MapFileReader {
 public:
  MapFileReader(const Content& content, const Node& root)
      : root_(root),
        expansion_(Budget::for_expansion(root.file())),
        reading_{content, root.file(), expansion_, {types_for(content, root.file()), expansion_}},
        map_(reading_.map),
        budgets_(root.file()) {}

  TileMap read() {
    read_frame();
    Report& report = reading_.report;
    report.attempt([&] { map_.properties = reading_.properties.of(root_, root_["class"].text()); });
    const Node tilesets = root_["tilesets"];
    const std::vector<Name> names = embedded_names(tilesets);
    for (std::size_t i = 0; i < names.size(); ++i) {
      report.attempt([&] { reading_.tilesets.add(reading_.content, tilesets.child(tilesets.items()[i]), names[i]); });
    }
    map_.tilesets = reading_.tilesets.uses();

    read_layers(root_["layers"], {});
    number_layers();
    if (is_infinite_) map_.cells = box_around_chunks();
    report.attempt([&] { compile_objects(reading_, object_layers_); });
    report.finish();
    return std::move(map_);
  }

 private:
  void read_frame() {
    map_.grid = read_grid(root_);
    farthest_cell_ = farthest_cell(map_.grid);
    is_infinite_ = root_["infinite"].boolean();
    map_.cells.max = {root_["width"].int32(0, farthest_cell_), root_["height"].int32(0, farthest_cell_)};
    if (!is_infinite_ && std::int64_t{map_.cells.max.x} * map_.cells.max.y > limits::map_cells) {
      root_.refuse(concat("the map is ", map_.cells.max.x, " by ", map_.cells.max.y, " cells, and the most is ",
                          limits::map_cells, " in all; split it, or make it infinite"));
    }
    const std::size_t order = root_["renderorder"].choice({"right-down", "right-up", "left-down", "left-up"});
    map_.draws_upward = order % 2 == 1;
    map_.draws_leftward = order >= 2;
    map_.parallax_origin = {root_["parallaxoriginx"].pixels(), root_["parallaxoriginy"].pixels()};
    map_.background = read_layer_color(root_["backgroundcolor"]);
  }

  /// Tiled passes over these colours unless they start with #.
  static std::optional<Color> read_layer_color(const Node& node) {
    return node.text().starts_with('#') ? read_color(node) : std::nullopt;
  }

  Inherited inherit(const Node& node, const Inherited& group) {
    const Value properties = reading_.properties.of(node, node["class"].text());
    expansion_.spend(bytes_of(group.properties), node.line());
    Value merged = group.properties;
    merged.merge(properties);

    constexpr double most_parallax = 1e6;
    const auto parallax = [&](std::string_view key, float outer) {
      const double factor = outer * node[key].number(-most_parallax, most_parallax, 1);
      return static_cast<float>(math::clamp(factor, -most_parallax, most_parallax));
    };
    const LayerStyle& outer = group.style;
    const std::optional<std::int16_t> layer = says_layer(node, properties);
    return {{.name = node["name"].text(),
             .offset = outer.offset + offset_of(node),
             .parallax = {parallax("parallaxx", outer.parallax.x), parallax("parallaxy", outer.parallax.y)},
             .tint = outer.tint * read_layer_color(node["tintcolor"]).value_or(Color{}),
             .visible = outer.visible && node["visible"].boolean(true),
             .solid = says_solid(properties).value_or(outer.solid || names_collisions(node["name"].text()))},
            group.opacity * static_cast<float>(node["opacity"].number(0, 1, 1)),
            layer ? layer : group.layer,
            std::move(merged)};
  }

  void read_layers(const Node& list, const Inherited& group) {
    for (const Value& item : list.items()) {
      budgets_.layers.spend(1, item.line);
      reading_.report.attempt([&] {
        const std::string place = "layer " + in_quotes(list.child(item)["name"].text());
        read_layer(list.child(item), place, group);
      });
    }
  }

  void read_layer(const Node& unnamed, const std::string& place, const Inherited& group) {
    const Node node = unnamed.called(place);
    Inherited own = inherit(node, group);
    const std::size_t type = node["type"].choice({"tilelayer", "imagelayer", "objectgroup", "group"});
    if (type == 3) return read_layers(node["layers"], own);

    constexpr std::array kinds{MapLayer::Kind::tiles, MapLayer::Kind::image, MapLayer::Kind::objects};
    MapLayer& layer = map_.layers.emplace_back(MapLayer{kinds[type], own.style, std::move(own.properties)});
    layer.properties.line = node.line();
    layer.style.tint = layer.style.tint.faded(own.opacity);
    chosen_layers_.push_back(own.layer);
    if (layer.kind == MapLayer::Kind::tiles) {
      read_tiles(node, layer);
    } else if (layer.kind == MapLayer::Kind::image) {
      layer.image = read_picture(reading_.content, node);
      layer.repeats_x = node["repeatx"].boolean();
      layer.repeats_y = node["repeaty"].boolean();
    } else {
      object_layers_.push_back({unnamed, map_.layers.size() - 1});
    }
  }

  void read_tiles(const Node& node, MapLayer& layer) {
    const Node chunks = node["chunks"];
    for (const Value& chunk : chunks.items()) read_block(node, chunks.child(chunk), layer);
    const bool has_data = node["data"].text().find_first_not_of(" \t\r\n") != std::string_view::npos;
    if (has_data || (!is_infinite_ && chunks.items().empty())) read_block(node, node, layer);
  }

  /// Reads a rectangle of cells: a whole layer, or one of its chunks.
  void read_block(const Node& node, const Node& block, MapLayer& layer) {
    const IntBox cells = cells_of_block(block, map_.cells.max, farthest_cell_);
    const Int2 corner = cells.min, size = cells.size();
    budgets_.cells.spend(std::int64_t{size.x} * size.y, block.line());
    const Node data = block["data"];
    const auto ids = decode_tiles(node, data, size);

    const std::uint32_t* next = ids.get();
    std::uint32_t checked = 0;
    ChunkTiles* chunk = nullptr;
    Int2 chunk_place;
    for (Int2 cell = corner; size.x > 0 && cell.y < corner.y + size.y; ++cell.y) {
      for (cell.x = corner.x; cell.x < corner.x + size.x; ++cell.x) {
        const Tile tile = on_grid({*next++}, map_.grid);
        if (!tile) continue;
        if (tile.id() != checked && !reading_.tilesets.holds(tile.id())) {
          data.refuse(concat("cell ", cell.x, ", ", cell.y, ": ", reading_.tilesets.why_missing(tile.id())));
        }
        checked = tile.id();
        if (!chunk || chunk_place != chunk_of(cell)) {
          chunk_place = chunk_of(cell);
          const auto [found, is_new] = layer.chunks.try_emplace({chunk_place.y, chunk_place.x});
          if (is_new) budgets_.chunks.spend(1, block.line());
          chunk = &found->second;
        }
        (*chunk)[index_in_chunk(cell)] = tile;
      }
    }
  }

  /// Sprites are in layer 0 unless they say otherwise, which puts them with the top-most objects.
  void number_layers() {
    const std::size_t zero = object_layers_.empty() ? map_.layers.size() : object_layers_.back().index;
    for (std::size_t i = 0; i < map_.layers.size(); ++i) {
      map_.layers[i].style.layer = chosen_layers_[i].value_or(static_cast<std::int16_t>(i - zero));
    }
  }

  IntBox box_around_chunks() const {
    IntBox box{{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};
    for (const MapLayer& layer : map_.layers) {
      for (const auto& [place, tiles] : layer.chunks) {
        const Int2 corner{place.second * chunk_side, place.first * chunk_side};
        box.min = {math::min(box.min.x, corner.x), math::min(box.min.y, corner.y)};
        box.max = {math::max(box.max.x, corner.x + chunk_side), math::max(box.max.y, corner.y + chunk_side)};
      }
    }
    return box.empty() ? IntBox{{}, {1, 1}} : box;
  }

  Node root_;
  Budget expansion_;
  MapReading reading_;
  TileMap& map_;
  MapBudgets budgets_;
  bool is_infinite_ = false;
  std::int64_t farthest_cell_ = 0;
  std::vector<ObjectLayer> object_layers_;
  /// For each of the map's layers, the number that a property gives it.
  std::vector<std::optional<std::int16_t>> chosen_layers_;
};

}  // namespace

Grid read_grid(const Node& root) {
  constexpr std::array orientations{Orientation::orthogonal, Orientation::isometric, Orientation::staggered,
                                    Orientation::hexagonal, Orientation::oblique};
  constexpr std::int64_t most = limits::image_side;
  Grid grid;
  grid.orientation =
      orientations[root["orientation"].choice({"orthogonal", "isometric", "staggered", "hexagonal", "oblique"})];
  const bool staggers = grid.orientation == Orientation::staggered || grid.orientation == Orientation::hexagonal;
  grid.tile_size = {root["tilewidth"].int32(staggers ? 2 : 1, most), root["tileheight"].int32(staggers ? 2 : 1, most)};
  if (staggers) {
    grid.staggers_columns = root["staggeraxis"].choice({"y", "x"}) == 1;
    grid.staggers_even = root["staggerindex"].choice({"odd", "even"}) == 1;
  }
  if (grid.orientation == Orientation::hexagonal) grid.hex_side = root["hexsidelength"].int32(0, most, 0);
  if (grid.orientation == Orientation::isometric) grid.rows = root["height"].int32(0, limits::cell_coordinate);
  if (grid.orientation == Orientation::oblique) {
    grid.skew = {root["skewx"].int32(-most, most, 0), root["skewy"].int32(-most, most, 0)};
    if (grid.skew.x * grid.skew.y == grid.tile_size.x * grid.tile_size.y) {
      root.refuse("skewx and skewy flatten the grid to a line; change one of them");
    }
  }
  return grid;
}

std::int64_t farthest_cell(const Grid& grid) {
  const std::int64_t longest_step = math::max(grid.tile_size.x, grid.tile_size.y) + grid.hex_side +
                                    math::max(math::abs(grid.skew.x), math::abs(grid.skew.y));
  return math::min(limits::cell_coordinate, limits::pixel_coordinate / longest_step);
}

Vec2 offset_of(const Node& node) {
  const bool is_old_image = node["type"].text() == "imagelayer" && !node["offsetx"] && !node["offsety"];
  return {node[is_old_image ? "x" : "offsetx"].pixels(), node[is_old_image ? "y" : "offsety"].pixels()};
}

IntBox cells_of_block(const Node& block, Int2 map_size, std::int64_t farthest) {
  const Int2 corner{block["x"].int32(-farthest, farthest, 0), block["y"].int32(-farthest, farthest, 0)};
  return {corner, corner + Int2{block["width"].int32(0, farthest - corner.x, map_size.x),
                                block["height"].int32(0, farthest - corner.y, map_size.y)}};
}

TileMap load_map(const Content& content, Name name) {
  const std::shared_ptr<const Value> document = open_document(content, name, "map");
  return MapFileReader{content, {*document, name}}.read();
}

}  // namespace orrery::content::tiled
