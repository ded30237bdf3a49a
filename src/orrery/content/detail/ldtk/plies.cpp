#include "orrery/content/detail/ldtk/plies.hpp"

#include <algorithm>

namespace orrery::content::ldtk {
namespace {

/// Tiles that are scattered at random could each need a layer over their neighbour's. Past this many, order gives way.
constexpr std::size_t most_ordered = 256;
/// A tile that spans more cells than this each way is ordered only by those.
constexpr std::int32_t widest = 16;

}  // namespace

void put_tile(MapLayer& layer, Int2 cell, Tile tile, Budget& chunks) {
  const auto [chunk, is_new] = layer.chunks.try_emplace({chunk_of(cell).y, chunk_of(cell).x});
  if (is_new) chunks.spend(1);
  chunk->second[index_in_chunk(cell)] = tile;
}

Plies::Plies(const LayerStyle& style, std::int32_t grid, Int2 cells, Budget& chunks)
    : layers{{.style = style}},
      style_(style),
      grid_(grid),
      cells_(cells),
      chunks_(chunks),
      layers_by_look_{{{0, 0, style.tint.a}, {0}}},
      heights_(static_cast<std::size_t>(cells.x) * cells.y) {}

void Plies::add(Tile tile, IntBox area, float opacity) {
  const auto cell_at = [this](Int2 pixel) {
    return Int2{math::clamp(math::floor_div(pixel.x, grid_), 0, cells_.x - 1),
                math::clamp(math::floor_div(pixel.y, grid_), 0, cells_.y - 1)};
  };
  // A picture stands on the bottom-left corner of its cell.
  const Int2 cell = cell_at({area.min.x, area.max.y - 1});
  const Look look{area.min.x - cell.x * grid_, area.max.y - (cell.y + 1) * grid_, style_.tint.faded(opacity).a};
  const IntBox touched = IntBox{cell_at(area.min), cell_at(area.max - Int2{1, 1}) + Int2{1, 1}}.intersection(
      {cell - Int2{0, widest - 1}, cell + Int2{widest, 1}});
  const auto height = [this](Int2 at) -> std::uint16_t& { return heights_[at.y * cells_.x + at.x]; };

  std::uint16_t lowest = 0;
  each_cell(touched, [&](Int2 at) { lowest = math::max(lowest, height(at)); });
  const std::size_t layer = layer_for(look, lowest, cell);
  put_tile(layers[layer], cell, tile, chunks_);
  each_cell(touched, [&](Int2 at) { height(at) = math::max(height(at), static_cast<std::uint16_t>(layer + 1)); });
}

std::size_t Plies::layer_for(Look look, std::size_t lowest, Int2 cell) {
  std::vector<std::size_t>& alike = layers_by_look_[look];
  if (const auto found = std::ranges::lower_bound(alike, lowest); found != alike.end()) return *found;
  if (layers.size() >= most_ordered && !alike.empty() && !layers[alike.back()].tile(cell)) return alike.back();

  MapLayer& layer = layers.emplace_back(MapLayer{.style = style_});
  layer.style.offset += to_vec2({std::get<0>(look), std::get<1>(look)});
  layer.style.tint.a = std::get<2>(look);
  return alike.emplace_back(layers.size() - 1);
}

}  // namespace orrery::content::ldtk
