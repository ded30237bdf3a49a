#include "orrery/physics/detail/tile_outlines.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include "orrery/core/reflect.hpp"
#include "orrery/physics/detail/rims.hpp"
#include "orrery/world/world.hpp"

namespace orrery::detail {
namespace {

Vec2 patch_size(const SolidTiles& tiles) { return tiles.cell_size() * chunk_side; }

/// Its points are from the map's origin. A tile belongs to the patch that holds its anchor.
Int2 patch_of(const SolidTiles& tiles, Vec2 point) {
  constexpr Box in_reach = Box::around({}, {1 << 28, 1 << 28});
  return floor_to_int2(in_reach.nearest_to(point / patch_size(tiles)));
}

bool is_polygon(const Convex& shape) { return shape.count >= 3; }

}  // namespace

void TileOutlines::build(const Source& source, Int2 place, Box area, Patch& patch) {
  SolidTiles& tiles = source.tiles;
  const Vec2 corner = to_vec2(place) * patch_size(tiles);
  patch = {};
  std::vector<Slab> slabs;
  const auto add = [&](const SolidTiles::Part& part) {
    const bool is_own = patch_of(tiles, part.anchor) == place;
    if (is_polygon(part.shape)) {
      slabs.push_back({part.shape, part.material, part.anchor, is_own});
    } else if (is_own) {
      patch.pieces.push_back({part.shape, part.material});
    }
    if (part.material.only_side != Vec2{}) return;
    const Box cells{part.shape.bounds().min / tiles.cell_size(), part.shape.bounds().max / tiles.cell_size()};
    each_cell(IntBox{floor_to_int2(cells.min), floor_to_int2({math::ceil(cells.max.x), math::ceil(cells.max.y)})}
                  .intersection(cells_of({})),
              [&](Int2 cell) {
                patch.may_be_solid[static_cast<std::size_t>(cell.y)] |= static_cast<std::uint16_t>(1U << cell.x);
              });
  };
  tiles.each_part(source.world, area.moved(-corner), -corner, std::cref(add));
  add_rims(slabs, patch.pieces);
  for (Piece& piece : patch.pieces) {
    piece.identity.entity = tiles.map();
    piece.number = static_cast<std::uint32_t>(
        mix(mix(hash_value(place), hash_value(piece.shape.corners[0])), hash_value(piece.shape.corners[1])));
    patch.bounds.push_back(piece.shape.bounds());
  }
}

const TileOutlines::Patch& TileOutlines::patch_at(const Source& source, Int2 place) {
  Patch& patch = patches_[{place.y, place.x}];
  if (patch.stamp == source.stamp) return patch;
  // Far enough for the tiles that touch its own, and for those that touch them.
  const Vec2 size = patch_size(source.tiles);
  const Box area = Box::at(to_vec2(place) * size, size).grown(2 * source.tiles.tile_reach() + 1);
  if (const std::uint64_t chunks = source.tiles.version_of(source.world, area); patch.chunks != chunks) {
    const std::uint64_t tiles = source.tiles.hash_of(source.world, area);
    if (patch.tiles != tiles) build(source, place, area, patch);
    patch.chunks = chunks;
    patch.tiles = tiles;
  }
  patch.stamp = source.stamp;
  return patch;
}

void TileOutlines::each_piece(const Source& source, Box area, Delegate<void(const Piece&)> visit) {
  SolidTiles& tiles = source.tiles;
  const Vec2 origin = source.world.get<Transform>(tiles.map()).position;
  area = area.moved(-origin);
  if (!tiles.may_block(area)) return;
  constexpr std::size_t most_patches = 1 << 14;
  if (patches_.size() > most_patches) patches_.clear();

  const auto visit_patch = [&](Int2 place) {
    const Patch& patch = patch_at(source, place);
    const Vec2 corner = to_vec2(place) * patch_size(tiles);
    const Box within = area.moved(-corner);
    for (std::size_t i = 0; i < patch.pieces.size(); ++i) {
      if (!boxes_meet(patch.bounds[i], within)) continue;
      Piece piece = patch.pieces[i];
      piece.shape = piece.shape.moved(corner + origin);
      visit(piece);
    }
  };
  const Box anchors = area.grown(tiles.tile_reach());
  const IntBox places{patch_of(tiles, anchors.min), patch_of(tiles, anchors.max) + Int2{1, 1}};
  if (std::int64_t{places.size().x} * places.size().y <= 64) return each_cell(places, visit_patch);

  // A map may span millions of patches, and fill only a few.
  std::set<std::pair<std::int32_t, std::int32_t>> filled;
  const auto note = [&](const SolidTiles::Part& part) {
    const Int2 place = patch_of(tiles, part.anchor);
    filled.emplace(place.y, place.x);
  };
  tiles.each_part(source.world, area, {}, std::cref(note));
  for (const auto& [y, x] : filled) visit_patch({x, y});
}

/// The point is from the map's origin.
bool TileOutlines::is_buried(const Source& source, Vec2 point) {
  SolidTiles& tiles = source.tiles;
  if (!tiles.may_block({point, point})) return false;
  const Int2 place = patch_of(tiles, point);
  const Int2 cell = floor_to_int2((point - to_vec2(place) * patch_size(tiles)) / tiles.cell_size());
  if (cells_of({}).contains(cell) &&
      (patch_at(source, place).may_be_solid[static_cast<std::size_t>(cell.y)] >> cell.x & 1) == 0)
    return false;
  bool is_inside = false;
  const auto test = [&is_inside](const SolidTiles::Part& part) {
    is_inside = is_inside || (is_polygon(part.shape) && part.material.only_side == Vec2{} &&
                              nearest_point(part.shape, {}) == Vec2{});
  };
  tiles.each_part(source.world, Box{}.grown(slop), -point, std::cref(test));
  return is_inside;
}

std::optional<Piece> TileOutlines::way_out(const Source& source, Box area, Vec2 middle) {
  const Entity map = source.tiles.map();
  if (!is_buried(source, middle - source.world.get<Transform>(map).position)) return std::nullopt;

  // With no way out in sight, it rises.
  const Vec2 sight = patch_size(source.tiles) / 2;
  const Box whole_map = MapReader{source.world, map}.bounds();
  float depth = length(sight) + 1;
  Vec2 normal{0, -1};
  const auto consider = [&](const Piece& rim) {
    if (rim.shape.form != Convex::Form::rim || rim.material.only_side != Vec2{}) return;
    const Vec2 exit = nearest_point(rim.shape, middle);
    const Vec2 face = -perpendicular(normalized(rim.shape.corners[1] - rim.shape.corners[0]));
    const float away = distance(middle, exit);
    // To leave by the bottom or a side of the map is to be lost.
    if (away >= depth || dot(exit - middle, face) < -slop || (face.y > -0.5F && !whole_map.contains(exit + face)))
      return;
    depth = away;
    normal = away > 8 * slop ? (exit - middle) / away : face;
  };
  each_piece(source, Box::around(middle, sight), std::cref(consider));

  const Vec2 surface = middle + normal * depth, inward = normal * (-2 * (depth + length(area.size())));
  const Vec2 across = perpendicular(inward);
  return Piece{.shape = Convex::of(std::array{surface + across, surface - across, surface - across + inward * 2,
                                              surface + across + inward * 2}),
               .material = {.friction = 0},
               .identity = {map}};
}

}  // namespace orrery::detail
