#include "orrery/render/detail/tile_edges.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <tuple>

#include "orrery/core/reflect.hpp"
#include "orrery/render/detail/switches.hpp"
#include "orrery/scene/outlines.hpp"

namespace orrery::detail {
namespace {

/// Where an edge starts or stops covering its line.
struct End {
  std::array<std::int64_t, 3> line;
  double along;
  int winding;
  Vec2 point;
};

}  // namespace

void TileEdges::update(const MapReader& map, Box area, std::uint64_t revision) {
  // A tile's shapes may overhang its cell.
  const float overhang = 4 * length(to_vec2(map.grid().tile_size));
  std::vector<std::pair<std::size_t, IntBox>> parts;
  std::uint64_t version = mix(mix(revision, hash_value(map.grid())), reinterpret_cast<std::uintptr_t>(map.source()));
  for (const TilesetUse& use : map.tilesets()) version = mix(version, hash_value(use));
  for (std::size_t layer = 0; layer < map.layer_count(); ++layer) {
    const LayerStyle& style = map.layer(layer);
    if (!map.holds_tiles(layer) || style.parallax != Vec2{1, 1}) continue;
    const IntBox cells = map.grid().cells_in(area.moved(-style.offset).grown(overhang)).intersection(map.cells());
    if (cells.empty()) continue;
    const IntBox chunks{chunk_of(cells.min), chunk_of(cells.max - Int2{1, 1}) + Int2{1, 1}};
    version = mix(version, mix(hash_value(chunks), hash_value(style)));
    each_cell(chunks, [&](Int2 chunk) { version = mix(version, map.chunk(layer, chunk).version); });
    parts.emplace_back(layer, IntBox{cells_of(chunks.min).min, cells_of(chunks.max).min});
  }
  if (version == version_) return;

  edges_.clear();
  lines_.clear();
  for (const auto& part : parts) {
    map.each_tile(part.first, part.second, [&](Int2 cell, Tile tile) { add_tile(map, part.first, cell, tile); });
  }
  join();
  version_ = version;
}

void TileEdges::add_tile(const MapReader& map, std::size_t layer, Int2 cell, Tile tile) {
  const auto [tileset, info] = map.find(tile);
  if (!info) return;
  const LayerStyle& style = map.layer(layer);
  const bool is_solid = style.solid || info->solid || !info->shapes.empty();
  if (!switch_in(info->properties, "shadow").value_or(layer_switch(map, layer, "shadow").value_or(is_solid))) return;

  if (info->shapes.empty()) return add_polygon(map.grid().outline_of(cell).points(), {style.offset});
  Affine placement = tile_placement(map.grid(), *tileset, *info, tile);
  placement.origin += map.grid().corner_of(cell) + style.offset;
  for (const Outline& shape : info->shapes) {
    if (is_closed(shape)) {
      add_polygon(corners_of(shape), placement);
      continue;
    }
    for (std::size_t index = 1; index < shape.points.size(); ++index) {
      lines_.push_back({placement * shape.points[index - 1], placement * shape.points[index]});
    }
  }
}

void TileEdges::add_polygon(std::span<const Vec2> corners, const Affine& placement) {
  const bool is_clockwise = signed_area(corners) * cross(placement.x_axis, placement.y_axis) > 0;
  for (std::size_t index = 0; index < corners.size(); ++index) {
    const Vec2 a = placement * corners[index], b = placement * corners[(index + 1) % corners.size()];
    if (a != b) edges_.push_back(is_clockwise ? Edge{a, b} : Edge{b, a});
  }
}

void TileEdges::join() {
  // Along each line, edges that run opposite ways cancel, and what is left is the outline.
  std::vector<End> ends;
  for (const auto [from, to] : edges_) {
    const bool is_forward = std::tie(from.x, from.y) < std::tie(to.x, to.y);
    const Vec2 way = normalized(is_forward ? to - from : from - to);
    const auto along = [way](Vec2 point) { return double{way.x} * point.x + double{way.y} * point.y; };
    const double aside = double{way.x} * from.y - double{way.y} * from.x;
    const std::array<std::int64_t, 3> line{std::llround(way.x * 65536), std::llround(way.y * 65536),
                                           std::llround(aside * 64)};
    ends.push_back({line, along(from), 1, from});
    ends.push_back({line, along(to), -1, to});
  }
  std::ranges::sort(ends, {}, [](const End& end) { return std::tie(end.line, end.along); });

  edges_.clear();
  int winding = 0, run = 0;
  Vec2 start;
  for (std::size_t index = 0; index < ends.size(); ++index) {
    const End& end = ends[index];
    winding += end.winding;
    const bool is_last_here =
        index + 1 == ends.size() || ends[index + 1].line != end.line || ends[index + 1].along != end.along;
    if (!is_last_here || math::sign(winding) == run) continue;
    if (run != 0) edges_.push_back(run > 0 ? Edge{start, end.point} : Edge{end.point, start});
    run = math::sign(winding);
    start = end.point;
  }
}

}  // namespace orrery::detail
