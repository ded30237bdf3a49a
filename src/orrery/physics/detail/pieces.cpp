#include "orrery/physics/detail/pieces.hpp"

#include <algorithm>
#include <functional>

#include "orrery/physics/detail/polygons.hpp"
#include "orrery/scene/tile_map.hpp"
#include "orrery/world/content.hpp"
#include "orrery/world/world.hpp"

namespace orrery::detail {
namespace {

using Polygon = std::vector<Vec2>;

void add_segments(Pieces& pieces, const Polygon& points) {
  const std::size_t count = points.size();
  const bool is_loop = count > 3 && points.front() == points.back();
  for (std::size_t i = 1; i < count; ++i) {
    const Vec2 before = points[i > 1 ? i - 2 : is_loop ? count - 2 : 0];
    pieces.push_back(Convex::link(before, points[i - 1], points[i], points[i + 1 < count ? i + 1 : is_loop ? 1 : i]));
  }
}

/// Mirroring leaves it clockwise, and a rectangle becomes a box.
void place_polygon(Convex& piece, const Affine& placement) {
  const std::span<Vec2> corners{piece.corners.data(), piece.count};
  const Affine linear{{}, placement.x_axis, placement.y_axis};
  if (cross(linear.x_axis, linear.y_axis) < 0) std::ranges::reverse(corners);
  const auto is_square = [&](std::size_t i) {
    const Vec2 in = linear * (corners[i + 1] - corners[i]), out = linear * (corners[(i + 2) % 4] - corners[i + 1]);
    return math::abs(dot(in, out)) <= 1e-5F * math::abs(cross(in, out));
  };
  if (piece.count == 4 && is_square(0) && is_square(1) && is_square(2)) piece.form = Convex::Form::box;
  for (Vec2& corner : corners) corner = placement * corner;
}

/// `across` and `down` lead from the centre to the middles of the frame's sides.
void add_ellipse(Pieces& pieces, Vec2 center, Vec2 across, Vec2 down) {
  if (distance(perpendicular(across), down) < slop || distance(perpendicular(down), across) < slop) {
    pieces.push_back(Convex::of({&center, 1}, length(across)));
    return;
  }
  constexpr std::uint32_t sides = Convex::most_corners - 2;
  for (int quarter = 0; quarter < 4; ++quarter, across = std::exchange(down, -across)) {
    Convex& fan = pieces.emplace_back(Convex::of({&center, 1}));
    for (std::uint32_t i = 0; i <= sides; ++i) {
      const Rotation turn = Rotation::from_degrees(90.0F / sides * static_cast<float>(i));
      fan.corners[fan.count++] = center + across * turn.cos + down * turn.sin;
    }
  }
}

Convex capsule_of(Vec2 center, Vec2 across, Vec2 down) {
  if (length_squared(across) < length_squared(down)) std::swap(across, down);
  const Vec2 axis = normalized(across);
  const float radius = math::abs(cross(axis, down));
  return Convex::of(std::array{center - across + axis * radius, center + across - axis * radius}, radius);
}

std::string add_drawn(Pieces& pieces, const World& world, Entity entity, const Affine& placement) {
  if (const Outline* own = world.find<Outline>(entity)) return add_pieces(pieces, *own, placement);
  const TileSprite* sprite = world.find<TileSprite>(entity);
  if (sprite && sprite->tile) {
    const std::vector<TileInfo>& tiles = world.content().get<Tileset>(sprite->tileset).tiles;
    if (const std::size_t index = sprite->tile.id() - 1; index < tiles.size() && !tiles[index].shapes.empty()) {
      const Affine of_tile = placement * tile_placement(sprite->area, tiles[index], sprite->tile);
      for (const Outline& outline : tiles[index].shapes) {
        if (std::string fault = add_pieces(pieces, outline, of_tile); !fault.empty()) return fault;
      }
      return {};
    }
  }
  const MapObject* object = world.find<MapObject>(entity);
  return object ? add_pieces(pieces, object->outline, placement) : std::string{};
}

[[noreturn]] void refuse(Entity entity, std::string_view fault) {
  fail(concat(entity ? to_string(entity) + ": its collider" : "the collider", fault));
}

/// It is written field by field, since a whole Convex is far more than a circle needs.
inline Box place_plain(Convex& piece, const Collider& collider, Vec2 center, Rotation rotation) {
  const Vec2 half = collider.size / 2;
  if (collider.radius != 0 || (collider.capsule && half.x == half.y)) {
    const float radius = collider.capsule ? half.x : collider.radius;
    piece.corners[0] = center;
    piece.count = 1;
    piece.radius = radius;
    piece.form = Convex::Form::plain;
    return Box{center, center}.grown(radius);
  }
  const Vec2 across = rotation.forward() * half.x, down = perpendicular(rotation.forward()) * half.y;
  piece = collider.capsule ? capsule_of(center, across, down)
                           : Convex{.corners = {center - across - down, center + across - down, center + across + down,
                                                center - across + down},
                                    .count = 4,
                                    .form = Convex::Form::box};
  return piece.bounds();
}

}  // namespace

Box place_simple(Convex& piece, const Collider& collider, const Transform& at) {
  return place_plain(piece, collider, at * collider.offset, at.rotation);
}

Box bounds_of(std::span<const Convex> pieces) {
  Box box = pieces.front().bounds();
  for (const Convex& piece : pieces.subspan(1)) box = box.merged(piece.bounds());
  return box;
}

const char* fault_of(const Collider& collider) {
  const bool is_circle = collider.radius != 0, has_size = collider.size != Collider::default_size || collider.capsule;
  if (is_circle ? has_size || collider.outline : has_size && collider.outline) {
    return "has more than one of size, radius and outline; give only one";
  }
  if (!(collider.radius >= 0 && math::is_finite(collider.radius))) return "needs a positive radius";
  const Vec2 size = collider.size;
  if (!(size.x > 0 && size.y > 0 && math::is_finite(size.x + size.y))) return "needs a positive size";
  if (!(collider.friction >= 0 && collider.bounce >= 0 && collider.density >= 0 &&
        math::is_finite(collider.friction + collider.bounce + collider.density))) {
    return "has a friction, bounce or density that is negative or not finite";
  }
  return nullptr;
}

std::string fault_of(const Outline& outline) {
  Pieces pieces;
  return add_pieces(pieces, outline, {});
}

std::string add_pieces(Pieces& pieces, const Outline& outline, const Affine& placement) {
  if (outline.form == Outline::Form::point || outline.points.empty()) return {};
  if (cross(placement.x_axis, placement.y_axis) == 0) return "has no area";
  thread_local Polygon points;
  points.clear();
  for (const Vec2 point : outline.points) {
    points.push_back(placement * point);
    if (!math::is_finite(length_squared(point) + points.back().x + points.back().y)) return "is not finite";
  }

  const bool is_round = outline.form == Outline::Form::ellipse || outline.form == Outline::Form::capsule;
  if (is_round && points.size() == 4) {
    const Vec2 across = (points[1] - points[0]) / 2, down = (points[3] - points[0]) / 2;
    if (cross(outline.points[1] - outline.points[0], outline.points[3] - outline.points[0]) == 0)
      return "has no area; give it a width and a height";
    if (outline.form == Outline::Form::ellipse) {
      add_ellipse(pieces, points[0] + across + down, across, down);
    } else {
      pieces.push_back(capsule_of(points[0] + across + down, across, down));
    }
    return {};
  }
  if (outline.form == Outline::Form::polyline) {
    if (std::ranges::adjacent_find(outline.points, std::not_equal_to{}) == outline.points.end()) return "has no length";
    points.erase(std::unique(points.begin(), points.end()), points.end());
    add_segments(pieces, points);
    return {};
  }
  const std::size_t first = pieces.size();
  std::string fault = split_polygon(outline.points, pieces);
  for (Convex& piece : std::span{pieces}.subspan(first)) place_polygon(piece, placement);
  return fault;
}

void add_pieces(Pieces& pieces, const World& world, Entity entity, const Collider& collider, const Transform& at,
                std::vector<Material>* materials) {
  const auto add = [&](const Collider& shape, Rotation rotation, const Outline* outline) {
    const Transform placed{at * shape.offset, rotation};
    if (!math::is_finite(placed.position.x + placed.position.y + rotation.cos + rotation.sin))
      refuse(entity, " is not at a finite position");
    if (const char* fault = fault_of(shape)) refuse(entity, concat(' ', fault));
    const Affine placement{placed.position, rotation.forward(), perpendicular(rotation.forward())};
    if (shape.outline) {
      const std::string fault =
          outline ? add_pieces(pieces, *outline, placement) : add_drawn(pieces, world, entity, placement);
      if (!fault.empty()) refuse(entity, "'s outline " + fault);
    } else {
      place_plain(pieces.emplace_back(), shape, placed.position, rotation);
    }
    if (!materials) return;
    materials->resize(pieces.size(), {shape.layers, shape.mask, shape.friction, shape.bounce, shape.density,
                                      shape.one_way ? -placement.y_axis : Vec2{}, shape.sensor});
  };
  add(collider, at.rotation, nullptr);
  if (const ExtraShapes* extras = world.find<ExtraShapes>(entity)) {
    for (const ExtraShape& extra : extras->shapes) add(extra.collider, at.rotation * extra.rotation, &extra.outline);
  }
}

}  // namespace orrery::detail
