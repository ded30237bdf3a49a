#include "orrery/render/detail/silhouettes.hpp"

#include "orrery/scene/tile_map.hpp"

namespace orrery::detail {
namespace {

const TileInfo* tile_of(const World& world, Entity entity) {
  const auto* sprite = world.find<TileSprite>(entity);
  if (!sprite || !sprite->tile) return nullptr;
  const std::vector<TileInfo>& tiles = world.content().get<Tileset>(sprite->tileset).tiles;
  return sprite->tile.id() <= tiles.size() ? &tiles[sprite->tile.id() - 1] : nullptr;
}

struct Pixels {
  Fetched<Image> image{};
  IntBox area{};

  bool is_opaque(Int2 texel) const {
    const Int2 at = area.min + texel, size = image.value->size;
    return IntBox{{}, size}.contains(at) && image.value->pixels[std::int64_t{at.y} * size.x + at.x].a >= 128;
  }
};

Pixels pixels_of(const World& world, Entity entity) {
  Picture picture;
  if (const auto* sprite = world.find<Sprite>(entity)) {
    const Result<std::vector<Picture>> frames = frames_in(world.content(), sprite->sheet);
    if (frames && sprite->frame < frames->size()) picture = (*frames)[sprite->frame];
  } else if (const TileInfo* tile = tile_of(world, entity)) {
    picture = tile->picture;
  }
  return picture.image.empty() ? Pixels{} : Pixels{world.content().fetch<Image>(picture.image), picture.area};
}

/// Goes down the right side and up the left, keeping the corners at which that turns clockwise.
std::vector<Vec2> hull_around(const Pixels& pixels) {
  const Int2 size = pixels.area.size();
  std::vector<Vec2> hull;
  for (const bool is_right : {true, false}) {
    const std::size_t start = hull.size();
    const auto add = [&](Int2 corner) {
      const Vec2 point = to_vec2(corner);
      while (hull.size() >= start + 2 && cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0)
        hull.pop_back();
      hull.push_back(point);
    };
    for (int row = 0; row < size.y; ++row) {
      const int y = is_right ? row : size.y - 1 - row;
      int x = is_right ? size.x - 1 : 0;
      while (x >= 0 && x < size.x && !pixels.is_opaque({x, y})) x += is_right ? -1 : 1;
      if (x < 0 || x >= size.x) continue;
      add(is_right ? Int2{x + 1, y} : Int2{x, y + 1});
      add(is_right ? Int2{x + 1, y + 1} : Int2{x, y});
    }
  }
  return hull;
}

}  // namespace

bool Silhouettes::is_opaque(const World& world, Entity entity, Int2 texel) {
  const Pixels pixels = pixels_of(world, entity);
  return !pixels.image.value || pixels.is_opaque(texel);
}

std::span<const Vec2> Silhouettes::hull_of(const World& world, Entity entity) {
  placed_.clear();
  if (const auto* sprite = world.find<Sprite>(entity)) {
    if (sprite->sheet.empty()) return {};
    const Hull& hull = hull_of(world, entity, mix(sprite->sheet.hash(), sprite->frame));
    for (const Vec2 corner : hull.corners) placed_.push_back((corner - sprite->pivot * hull.size) * sprite->scale);
  } else if (const TileInfo* tile = tile_of(world, entity)) {
    const auto& shown = world.get<TileSprite>(entity);
    const Affine placement = tile_placement(shown.area, *tile, shown.tile);
    const Hull& hull = hull_of(world, entity, mix(shown.tileset.hash(), shown.tile.id()));
    for (const Vec2 corner : hull.corners) placed_.push_back(placement * corner);
  }
  return placed_;
}

const Silhouettes::Hull& Silhouettes::hull_of(const World& world, Entity entity, std::uint64_t key) {
  static const Hull none;
  if (std::exchange(edition_, pictures_.edition()) != pictures_.edition()) hulls_.clear();
  if (const auto found = hulls_.find(key); found != hulls_.end()) return found->second;
  const Pixels pixels = pixels_of(world, entity);
  if (pixels.image.is_loading) return none;
  return hulls_[key] = pixels.image.value ? Hull{hull_around(pixels), to_vec2(pixels.area.size())} : none;
}

}  // namespace orrery::detail
