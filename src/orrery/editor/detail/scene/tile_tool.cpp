#include "orrery/editor/detail/scene/tile_tool.hpp"

#include <algorithm>
#include <unordered_set>

#include "orrery/editor/detail/brush.hpp"
#include "orrery/editor/detail/scene/open_map.hpp"
#include "orrery/editor/detail/scene/overlays.hpp"
#include "orrery/editor/detail/scene/pictures.hpp"
#include "orrery/editor/detail/showing.hpp"
#include "orrery/editor/detail/widgets.hpp"
#include "orrery/scene/edit_map.hpp"

namespace orrery::editor {
namespace {

constexpr std::size_t most_cells = std::size_t{1} << 20;
constexpr std::int64_t most_in_brush = 64 * 64;

std::int64_t count_of(IntBox cells) { return cells.empty() ? 0 : std::int64_t{cells.size().x} * cells.size().y; }
std::size_t index_in(Int2 size, Int2 cell) { return static_cast<std::size_t>(cell.y) * size.x + cell.x; }

Int2 cell_under(const MapReader& map, std::size_t layer, const PanZoom& view) {
  return map.grid().cell_at(Box::around({}, {1e7F, 1e7F}).nearest_to(view.mouse() - origin_of(map, layer)));
}

Tile tile_for(const Brush& brush, Int2 offset) {
  const auto wrapped = [](int place, int count) { return place - math::floor_div(place, count) * count; };
  if (brush.tool == Tool::erase) return {};
  return brush.tiles[index_in(brush.size, {wrapped(offset.x, brush.size.x), wrapped(offset.y, brush.size.y)})];
}

/// The cells with the same tile that are joined to this one by their sides. It stops just past the most.
std::vector<Int2> region_of(const MapReader& map, std::size_t layer, Int2 start) {
  const Grid& grid = map.grid();
  const Tile wanted = map.tile(layer, start);
  std::vector<Int2> region;
  std::unordered_set<std::uint64_t> seen;
  const auto visit = [&](Int2 cell) {
    if (map.cells().contains(cell) && map.tile(layer, cell) == wanted &&
        seen.insert(std::uint64_t{static_cast<std::uint32_t>(cell.x)} << 32 | static_cast<std::uint32_t>(cell.y))
            .second)
      region.push_back(cell);
  };
  visit(start);
  for (std::size_t next = 0; next < region.size() && region.size() <= most_cells; ++next) {
    const Vec2 middle = grid.center_of(region[next]);
    const CellOutline outline = grid.outline_of(region[next]);
    for (std::size_t i = 0; i < outline.count; ++i) {
      const Vec2 beyond = outline.corners.at(i) + outline.corners.at((i + 1) % outline.count) - middle;
      visit(grid.cell_at(beyond));
    }
  }
  return region;
}

/// `from(cell)` is where each cell of the new brush was, and `flip(tile)` what becomes of its tile.
template <class From, class Flip>
void rearrange(Brush& brush, Int2 size, From from, Flip flip) {
  std::vector<Tile> tiles;
  each_cell({{}, size}, [&](Int2 cell) {
    const Tile tile = brush.tiles[index_in(brush.size, from(cell))];
    tiles.push_back(tile ? Tile{flip(tile)} : tile);
  });
  brush.tiles = std::move(tiles);
  brush.size = size;
}

void turn_brush(Brush& brush, const Grid& grid) {
  const Int2 size = brush.size;
  if (shortcut("x")) {
    rearrange(
        brush, size, [size](Int2 cell) { return Int2{size.x - 1 - cell.x, cell.y}; },
        [](Tile tile) { return tile.bits ^ Tile::flip_x; });
  } else if (shortcut("y")) {
    rearrange(
        brush, size, [size](Int2 cell) { return Int2{cell.x, size.y - 1 - cell.y}; },
        [](Tile tile) { return tile.bits ^ Tile::flip_y; });
  } else if (shortcut("r") && grid.orientation != Orientation::hexagonal) {
    // A quarter turn clockwise swaps x and y, and then flips x.
    const auto turn = [](Tile tile) {
      return ((tile.bits & ~(Tile::flip_x | Tile::flip_y)) ^ Tile::flip_diagonal) |
             (tile.has(Tile::flip_y) ? 0 : Tile::flip_x) | (tile.has(Tile::flip_x) ? Tile::flip_y : 0);
    };
    rearrange(brush, {size.y, size.x}, [size](Int2 cell) { return Int2{cell.y, size.y - 1 - cell.x}; }, turn);
  }
}

}  // namespace

void TileTool::update(Desk& desk, const PanZoom& view) {
  if (PanZoom::is_called_off() || ImGui::IsItemActivated()) layer_.reset();
  const std::optional<std::size_t> layer = layer_ ? layer_ : layer_for(desk, MapLayer::Kind::tiles);
  const bool is_pressed = ImGui::IsItemClicked() && !view.is_panning();
  if (!layer && is_pressed) desk.complain({{.message = "the map has no tile layer; add one in the Tiles panel"}});
  if (!layer) return;
  const MapReader map{desk.world(), map_entity(desk)};
  const Int2 cell = cell_under(map, *layer, view);
  turn_brush(desk.brush, map.grid());
  if (!layer_ && (is_pressed || ImGui::IsItemClicked(ImGuiMouseButton_Right))) {
    copies_ = !is_pressed;
    begin(desk, *layer, cell);
  }
  if (!layer_) return;

  // The mouse may have crossed many cells since the last frame.
  const bool is_stroke = !copies_ && (desk.brush.tool == Tool::paint || desk.brush.tool == Tool::erase);
  const Int2 way = cell - last_;
  const int steps = is_stroke ? math::max(math::abs(way.x), math::abs(way.y)) : 0;
  for (int step = 1; step <= steps; ++step)
    stamp(desk, last_ + floor_to_int2(to_vec2(way) * (static_cast<float>(step) / static_cast<float>(steps)) +
                                      Vec2{0.5F, 0.5F}));
  last_ = cell;
  if (!ImGui::IsMouseDown(copies_ ? ImGuiMouseButton_Right : ImGuiMouseButton_Left)) end(desk, cell);
}

void TileTool::begin(Desk& desk, std::size_t layer, Int2 cell) {
  from_ = last_ = cell;
  laid_.clear();
  if (copies_) return void(layer_ = layer);
  const auto allows = [this, layer](const edit::MapFile& file) -> Result<edit::Splices> {
    is_infinite_ = file.is_infinite();
    if (layer < file.layers().size() && !file.layers()[layer].is_locked) return edit::Splices{};
    return Error{.message = "that layer is locked in Tiled"};
  };
  if (!desk.change_map({}, desk.map(), allows)) return;
  const MapReader map{desk.world(), map_entity(desk)};
  const auto is_known = [&map](Tile tile) { return !tile || map.find(tile).info; };
  if (desk.brush.tool != Tool::erase && !std::ranges::all_of(desk.brush.tiles, is_known))
    return desk.complain({{.message = "choose a tile in the Tiles panel first"}});

  layer_ = layer;
  if (desk.brush.tool == Tool::paint || desk.brush.tool == Tool::erase) stamp(desk, cell);
  if (desk.brush.tool != Tool::fill) return;
  const std::vector<Int2> region = region_of(map, layer, cell);
  if (region.size() > most_cells)
    return desk.complain({{.message = concat("that would fill more than ", most_cells, " cells")}});
  for (const Int2 each : region) lay(desk, each);
}

void TileTool::stamp(Desk& desk, Int2 cell) {
  each_cell({cell, cell + (desk.brush.tool == Tool::erase ? Int2{1, 1} : desk.brush.size)},
            [&](Int2 each) { lay(desk, each); });
}

void TileTool::lay(Desk& desk, Int2 cell) {
  const Entity entity = map_entity(desk);
  const MapReader map{desk.world(), entity};
  const Tile tile = tile_for(desk.brush, cell - from_);
  const bool is_gap = !tile && desk.brush.tiles.size() > 1 && desk.brush.tool != Tool::erase;
  if (!layer_ || is_gap || (!is_infinite_ && !map.cells().contains(cell)) || map.tile(*layer_, cell) == tile) return;
  set_tile(desk.showing.preview(), entity, *layer_, cell, tile);
  laid_.push_back({cell, tile});
}

void TileTool::end(Desk& desk, Int2 cell) {
  const MapReader map{desk.world(), map_entity(desk)};
  Brush& brush = desk.brush;
  const std::size_t layer = layer_.value_or(0);
  const IntBox cells =
      is_infinite_ || copies_ ? box_between(from_, cell) : box_between(from_, cell).intersection(map.cells());
  if (copies_ && count_of(cells) <= most_in_brush) {
    brush.size = cells.size();
    brush.tiles.clear();
    each_cell(cells, [&](Int2 each) { brush.tiles.push_back(map.tile(layer, each)); });
    if (brush.tool == Tool::erase) brush.tool = Tool::paint;
  } else if (copies_ || (brush.tool == Tool::rectangle && count_of(cells) > std::int64_t{most_cells})) {
    desk.complain({{.message = "that is too many cells at once"}});
  } else if (brush.tool == Tool::rectangle) {
    const IntBox inside = ImGui::GetIO().KeyShift ? IntBox{cells.min + Int2{1, 1}, cells.max - Int2{1, 1}} : IntBox{};
    each_cell(cells, [&](Int2 each) {
      if (!inside.contains(each)) lay(desk, each);
    });
  }
  layer_.reset();
  if (laid_.empty()) return;
  desk.change_map(brush.tool == Tool::erase  ? "Erase"
                  : brush.tool == Tool::fill ? "Fill"
                                             : "Paint",
                  desk.map(), [this, layer](const edit::MapFile& file) { return file.set_tiles(layer, laid_); });
}

void TileTool::draw(Desk& desk, const PanZoom& view) const {
  const std::optional<std::size_t> layer = layer_for(desk, MapLayer::Kind::tiles);
  if (!layer || (!view.is_hovered && !layer_)) return;
  const MapReader map{desk.world(), map_entity(desk)};
  const Brush& brush = desk.brush;
  const Grid& grid = map.grid();
  const Vec2 origin = origin_of(map, *layer);
  const Int2 cell = cell_under(map, *layer, view);
  const bool is_box = layer_ && (copies_ || brush.tool == Tool::rectangle);
  const IntBox cells =
      is_box ? box_between(from_, cell) : IntBox{cell, cell + (brush.tool == Tool::paint ? brush.size : Int2{1, 1})};
  const IntBox inside =
      is_box && ImGui::GetIO().KeyShift ? IntBox{cells.min + Int2{1, 1}, cells.max - Int2{1, 1}} : IntBox{};
  if (!(layer_ && copies_) && count_of(cells) <= most_in_brush) {
    each_cell(cells, [&](Int2 each) {
      const Tile tile = tile_for(brush, each - (layer_ ? from_ : cell));
      const MapReader::Found found = map.find(tile);
      if (!found.info || inside.contains(each)) return;
      const Affine placement =
          Affine{origin + grid.corner_of(each)} * tile_placement(grid, *found.tileset, *found.info, tile);
      draw_picture(desk, found.info->picture, screen_of(view) * placement, Color{}.faded(0.75F));
    });
  }

  // Each corner of the box is that corner of the cell there.
  std::vector<Vec2> edge;
  const Int2 last = cells.max - Int2{1, 1};
  const std::array ends{cells.min, Int2{last.x, cells.min.y}, last, Int2{cells.min.x, last.y}};
  const CellOutline outline = grid.outline_of(cell);
  edge.reserve(outline.count);
  for (std::size_t i = 0; i < outline.count; ++i)
    edge.push_back(origin + grid.outline_of(ends.at(i * ends.size() / outline.count)).corners.at(i));
  draw_outline(view, edge, brush.tool == Tool::erase ? ink::bad : layer_ && copies_ ? ink::info : ink::accent);
}

}  // namespace orrery::editor
