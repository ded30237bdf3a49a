#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "orrery/render/detail/pictures.hpp"
#include "orrery/render/detail/radix_sort.hpp"
#include "orrery/scene/placed_map.hpp"

namespace orrery::detail {

/// Draws maps' tile and image layers. It keeps the quads of the chunks that have lately been seen.
class MapLayers {
 public:
  struct Options {
    Lens lens;
    Vec2 parallax_away;  ///< As `parallax_shift` takes it.
    double seconds = 0;  ///< For animated tiles.
  };

  MapLayers(Pictures& pictures, Painter& painter) : pictures_(pictures), painter_(painter) {}

  /// It leaves the Painter with the layer's offset and tint.
  void draw(Entity entity, const MapReader& map, std::size_t layer, const Options& options);
  /// Call it between frames.
  void trim();

 private:
  /// Tiles of one chunk that are drawn in a row. Tall tiles overlap the next chunk, so a line is drawn right across the
  /// screen before the next one.
  struct Line {
    std::uint64_t order;  ///< Of its first tile, among all the layer's.
    Box bounds;
    std::span<const Quad> quads;
  };

  struct Animated {
    std::size_t quad;
    Vec2 corner;
    Tile tile;
    MapReader::Found found;
    const TileInfo* shown;
  };

  struct Chunk {
    std::uint64_t version = 0;
    std::uint64_t frame = 0;  ///< When it was last seen.
    std::vector<Quad> quads;
    std::vector<Line> lines;
    std::vector<Animated> animated;
  };

  void draw_image(const MapLayer& layer, Box visible);
  void draw_tiles(Entity entity, const MapReader& map, std::size_t layer, Box visible, double seconds);
  void build(Chunk& chunk, const MapReader& map, const ChunkTiles& tiles, Int2 first_cell);
  void animate(Chunk& chunk, const Grid& grid, double seconds);
  /// How far a picture may lie from its cell.
  float reach_of(const MapReader& map);

  Pictures& pictures_;
  Painter& painter_;
  std::unordered_map<std::uint64_t, Chunk> chunks_;
  std::unordered_map<Name, float> reaches_;
  std::vector<Line> lines_;
  RadixSort<Line> sort_;
  std::uint64_t frame_ = 1, edition_ = 0;
  std::size_t seen_ = 0;  ///< Chunks, in this frame.
};

}  // namespace orrery::detail
