#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "orrery/render/detail/pictures.hpp"
#include "orrery/scene/tile.hpp"
#include "orrery/world/world.hpp"

namespace orrery::detail {

/// Finds the opaque pixels of an entity's Sprite, or else of its TileSprite, for which it takes the first picture.
class Silhouettes {
 public:
  explicit Silhouettes(const Pictures& pictures) : pictures_(pictures) {}

  /// `texel` is from the picture's top-left corner. A placeholder is opaque all over.
  static bool is_opaque(const World& world, Entity entity, Int2 texel);
  /// The convex hull of those pixels, in the entity's own coordinates. It lasts until the next call.
  std::span<const Vec2> hull_of(const World& world, Entity entity);

 private:
  struct Hull {
    std::vector<Vec2> corners;  ///< In the picture's pixels.
    Vec2 size;
  };

  const Hull& hull_of(const World& world, Entity entity, std::uint64_t key);

  const Pictures& pictures_;
  std::uint64_t edition_ = 0;
  std::unordered_map<std::uint64_t, Hull> hulls_;
  std::vector<Vec2> placed_;
};

}  // namespace orrery::detail
