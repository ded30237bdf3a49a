#pragma once

#include <map>
#include <optional>

#include "orrery/physics/detail/colliders.hpp"
#include "orrery/physics/detail/solid_tiles.hpp"

namespace orrery::detail {

/// The solid tiles of one map as rigid bodies meet them: outlines with no seams. It is a cache, made one patch of 16 by
/// 16 cells at a time, and checked against the tiles whenever `stamp` changes.
class TileOutlines {
 public:
  struct Source {
    const World& world;
    SolidTiles& tiles;
    std::uint64_t stamp = 0;  ///< It changes whenever the tiles may have.
  };

  /// Visits the pieces that meet the area, in an order that depends only on the state.
  void each_piece(const Source& source, Box area, Delegate<void(const Piece&)> visit);
  /// An outline does not block from within. So if the middle of a shape is inside solid tiles, this is a box that
  /// pushes the shape out by the nearest way. `area` is around the shape.
  std::optional<Piece> way_out(const Source& source, Box area, Vec2 middle);

 private:
  struct Patch {
    /// Each is slower to find than the one before, and changes less often. It is made anew when the last does.
    std::optional<std::uint64_t> stamp, chunks, tiles;
    std::vector<Piece> pieces;  ///< From the patch's corner.
    std::vector<Box> bounds;
    std::array<std::uint16_t, chunk_side> may_be_solid{};  ///< A bit for each cell's worth of the patch, by row.
  };

  const Patch& patch_at(const Source& source, Int2 place);
  static void build(const Source& source, Int2 place, Box area, Patch& patch);
  bool is_buried(const Source& source, Vec2 point);

  std::map<std::pair<std::int32_t, std::int32_t>, Patch> patches_;
};

}  // namespace orrery::detail
