#include "orrery/render/detail/map_layers.hpp"

#include <algorithm>
#include <array>

#include "orrery/render/detail/tile_quads.hpp"

namespace orrery::detail {
namespace {

/// Beyond those in view. A full chunk takes 11 KB.
constexpr std::size_t spare_chunks = 2048;

/// A cell's line, then its place along that.
std::uint64_t order_of(const MapReader& map, Int2 cell) {
  const Grid& grid = map.grid();
  std::int64_t line = cell.y, along = cell.x;
  if (grid.orientation == Orientation::isometric) {
    line += cell.x;
  } else if (grid.orientation == Orientation::staggered || grid.orientation == Orientation::hexagonal) {
    if (grid.staggers_columns) line = 2 * line + (grid.is_shifted(cell) ? 1 : 0);
  } else if (const TileMap* source = map.source()) {
    if (source->draws_upward) line = -line;
    if (source->draws_leftward) along = -along;
  }
  return static_cast<std::uint64_t>(line - INT32_MIN) << 32 | static_cast<std::uint32_t>(along - INT32_MIN);
}

std::uint64_t bits_of(Int2 pair) {
  return std::uint64_t{static_cast<std::uint32_t>(pair.x)} << 32 | static_cast<std::uint32_t>(pair.y);
}

/// A hash of all that a chunk's quads depend on besides its tiles.
std::uint64_t look_of(const MapReader& map) {
  const Grid& grid = map.grid();
  std::uint64_t look = reinterpret_cast<std::uintptr_t>(map.source());
  for (const Int2 part : {grid.tile_size, grid.skew, Int2{grid.hex_side, grid.rows},
                          Int2{static_cast<int>(grid.orientation), grid.staggers_columns * 2 + grid.staggers_even}}) {
    look = mix(look, bits_of(part));
  }
  for (const TilesetUse& use : map.tilesets()) look = mix(look + use.first_id, use.tileset.hash());
  return look;
}

Quad quad_in_cell(Pictures& pictures, const Grid& grid, Vec2 corner, const Tileset& tileset, const TileInfo& info,
                  Tile tile) {
  Affine placement = tile_placement(grid, tileset, info, tile);
  placement.origin += corner;
  return quad_of(pictures, info, placement);
}

}  // namespace

void MapLayers::draw(Entity entity, const MapReader& map, std::size_t layer, const Options& options) {
  const LayerStyle& style = map.layer(layer);
  const Vec2 offset = map.origin() + style.offset + parallax_shift(style.parallax, options.parallax_away);
  // Snapping may move a picture by a pixel.
  const Box visible = options.lens.area().moved(-offset).grown(1);
  painter_.set_lens(options.lens, offset, style.tint);

  if (map.holds_tiles(layer)) {
    draw_tiles(entity, map, layer, visible, options.seconds);
  } else {
    draw_image(map.source()->layers[layer], visible);
  }
}

void MapLayers::trim() {
  if (std::exchange(edition_, pictures_.edition()) != pictures_.edition()) {
    chunks_.clear();
    reaches_.clear();
  }
  if (chunks_.size() > seen_ + spare_chunks) {
    std::erase_if(chunks_, [this](const auto& entry) { return entry.second.frame != frame_; });
  }
  ++frame_;
  seen_ = 0;
}

void MapLayers::draw_image(const MapLayer& layer, Box visible) {
  if (layer.image.image.empty() || layer.image.area.empty()) return;
  const Vec2 size = to_vec2(layer.image.area.size());
  const Vec2 first = to_vec2(floor_to_int2(visible.min / size)) * size;
  const Vec2 last = to_vec2(floor_to_int2(visible.max / size)) * size;
  const Box area =
      layer.image_area.value_or(Box{{layer.repeats_x ? first.x : 0, layer.repeats_y ? first.y : 0},
                                    size + Vec2{layer.repeats_x ? last.x : 0, layer.repeats_y ? last.y : 0}});
  if (!area.overlaps(visible)) return;
  Region region = pictures_.region_of(layer.image);
  if (region.width == 0) return;
  if (layer.repeats_x || layer.repeats_y) region.flags = Region::repeats;
  painter_.add({.at = {area.min}, .scale = area.size() / region.size(), .region = region});
}

void MapLayers::draw_tiles(Entity entity, const MapReader& map, std::size_t layer, Box visible, double seconds) {
  const IntBox cells = map.grid().cells_in(visible.grown(reach_of(map))).intersection(map.cells());
  if (cells.empty()) return;

  const std::uint64_t look = look_of(map), layer_key = mix(entity.index, layer);
  lines_.clear();
  const Int2 first = chunk_of(cells.min), last = chunk_of(cells.max - Int2{1, 1});
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      const auto [tiles, tiles_version] = map.chunk(layer, {x, y});
      if (!tiles) continue;
      Chunk& chunk = chunks_[mix(layer_key, bits_of({x, y}))];
      if (const std::uint64_t version = mix(look, tiles_version); chunk.version != version) {
        build(chunk, map, *tiles, {x * chunk_side, y * chunk_side});
        chunk.version = version;
      }
      chunk.frame = frame_;
      ++seen_;
      animate(chunk, map.grid(), seconds);
      for (const Line& line : chunk.lines) {
        if (line.bounds.overlaps(visible)) lines_.push_back(line);
      }
    }
  }
  sort_(lines_, [](const Line& line) { return line.order; });
  for (const Line& line : lines_) painter_.add(line.quads, pictures_.mixed());
}

void MapLayers::build(Chunk& chunk, const MapReader& map, const ChunkTiles& tiles, Int2 first_cell) {
  const auto cell_of = [first_cell](int index) { return first_cell + Int2{index % chunk_side, index / chunk_side}; };
  std::array<std::pair<std::uint64_t, int>, std::tuple_size_v<ChunkTiles>> ordered;
  std::size_t count = 0;
  for (int index = 0; index < std::ssize(tiles); ++index) {
    if (tiles[index]) ordered[count++] = {order_of(map, cell_of(index)), index};
  }
  std::sort(ordered.begin(), ordered.begin() + count);

  chunk.version = 0;  // In case a tileset fails to load.
  chunk.quads.clear();
  chunk.quads.reserve(count);  // The lines point into it.
  chunk.lines.clear();
  chunk.animated.clear();
  for (const auto& [order, index] : std::span{ordered}.first(count)) {
    const Tile tile = tiles[index];
    const MapReader::Found found = map.find(tile);
    if (!found.info) continue;
    const Vec2 corner = map.grid().corner_of(cell_of(index));
    const Quad& quad =
        chunk.quads.emplace_back(quad_in_cell(pictures_, map.grid(), corner, *found.tileset, *found.info, tile));
    Box bounds = quad.bounds();
    if (!found.info->animation.empty()) {
      chunk.animated.push_back({chunk.quads.size() - 1, corner, tile, found, found.info});
      bounds = bounds.grown(reach_of(map));  // Other frames may be larger.
    }
    if (chunk.lines.empty() || chunk.lines.back().order >> 32 != order >> 32) {
      chunk.lines.push_back({order, bounds, {&quad, 1}});
    } else {
      Line& line = chunk.lines.back();
      line = {line.order, line.bounds.merged(bounds), {line.quads.data(), line.quads.size() + 1}};
    }
  }
  ++painter_.stats.chunks_built;
}

void MapLayers::animate(Chunk& chunk, const Grid& grid, double seconds) {
  for (Animated& tile : chunk.animated) {
    const TileInfo& shown = *shown_at(*tile.found.tileset, *tile.found.info, seconds);
    if (&shown == tile.shown) continue;
    chunk.quads[tile.quad] = quad_in_cell(pictures_, grid, tile.corner, *tile.found.tileset, shown, tile.tile);
    tile.shown = &shown;
  }
}

float MapLayers::reach_of(const MapReader& map) {
  float reach = 0;
  for (const TilesetUse& use : map.tilesets()) {
    auto found = reaches_.find(use.tileset);
    if (found == reaches_.end()) {
      const auto& tileset = pictures_.content().get<Tileset>(use.tileset);
      float diagonal = 0;
      for (const TileInfo& info : tileset.tiles)
        diagonal = std::max(diagonal, length(to_vec2(info.picture.area.size())));
      found = reaches_.emplace(use.tileset, diagonal + length(tileset.offset)).first;
    }
    reach = std::max(reach, found->second);
  }
  return reach + length(to_vec2(map.grid().tile_size));
}

}  // namespace orrery::detail
