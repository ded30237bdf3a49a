#pragma once

#include <map>
#include <span>
#include <vector>

#include "orrery/render/detail/moment.hpp"
#include "orrery/render/detail/silhouettes.hpp"
#include "orrery/render/detail/tile_edges.hpp"
#include "orrery/scene/light.hpp"

namespace orrery::detail {

/// All that casts shadows in part of a level, in one frame.
class Casters {
 public:
  /// An edge, from a light's position.
  struct Near {
    Edge edge;
    Vec2 nearest;  ///< Of its points, to the light.
    bool is_tiles;
  };

  explicit Casters(const Pictures& pictures) : silhouettes_(pictures) {}

  void gather(const Moment& moment, Box area, bool with_tiles);
  /// Those within `reach` of a light, without the casters that it is inside. They last until the next call.
  std::span<const Near> around(Vec2 center, float reach);

 private:
  struct Caster {
    Box bounds;
    std::uint32_t first, count;  ///< Among `corners_`.
    bool is_closed, is_two_sided, is_tiles;
    std::uint32_t seen_at = 0;
  };

  static constexpr int grid_side = 32;

  void add_entity(const Moment& moment, Entity entity, const Transform& at, const ShadowCaster& caster);
  void add_maps(const Moment& moment);
  /// Takes the corners from `caster.first` on, unless they are out of the area.
  void keep(Caster caster);
  IntBox cells_of(Box box) const;
  void add_near(const Caster& caster, Vec2 center, float reach);

  Silhouettes silhouettes_;
  Box area_;
  std::vector<Vec2> corners_;
  std::vector<Caster> casters_;
  std::vector<std::vector<std::uint32_t>> cells_{grid_side * grid_side};
  std::uint32_t searches_ = 0;
  std::vector<Near> near_;
  std::map<Entity, TileEdges> maps_;
};

}  // namespace orrery::detail
