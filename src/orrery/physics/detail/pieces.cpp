#include "orrery/physics/detail/pieces.hpp"

#include <algorithm>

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

/// A corner with its two neighbours.
std::array<Vec2, 3> corner_at(const Polygon& points, std::size_t index) {
  return {points[(index + points.size() - 1) % points.size()], points[index], points[(index + 1) % points.size()]};
}

/// Positive if the way from `a` through `b` to `c` bends clockwise.
float bend(Vec2 a, Vec2 b, Vec2 c) { return cross(b - a, c - b); }

/// For a clockwise polygon.
bool is_convex(const Polygon& points) {
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vec2 from = points[i], to = points[(i + 1) % points.size()];
    if (std::ranges::any_of(points, [&](Vec2 point) { return bend(from, to, point) < 0; })) return false;
  }
  return true;
}

/// Whether the corner can be cut off a clockwise polygon.
bool is_ear(const Polygon& points, const std::array<Vec2, 3>& ear) {
  return bend(ear[0], ear[1], ear[2]) > 0 && std::ranges::none_of(points, [&](Vec2 point) {
           return std::ranges::find(ear, point) == ear.end() && bend(ear[0], ear[1], point) >= 0 &&
                  bend(ear[1], ear[2], point) >= 0 && bend(ear[2], ear[0], point) >= 0;
         });
}

void add_polygon(Pieces& pieces, Polygon& points) {
  // Cutting one up can take the cube of its corners.
  constexpr std::size_t most_corners = 1024;
  if (points.size() > most_corners) {
    fail(concat("a solid polygon has ", points.size(), " corners, and the limit is ", most_corners,
                "; split it, or draw it as a polyline"));
  }
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (points.size() > 1 && points.front() == points.back()) points.pop_back();
  float area = 0;
  for (std::size_t i = 2; i < points.size(); ++i) area += bend(points[0], points[i - 1], points[i]);
  if (area < 0) std::ranges::reverse(points);

  if (area != 0 && points.size() <= Convex::most_corners && is_convex(points)) {
    pieces.push_back(Convex::of(points));
    return;
  }
  for (std::size_t index = 0, misses = 0; area != 0 && points.size() >= 3 && misses++ < points.size();) {
    index = (index + 1) % points.size();
    const std::array<Vec2, 3> corner = corner_at(points, index);
    const bool is_flat = bend(corner[0], corner[1], corner[2]) == 0;
    if (!is_flat && !is_ear(points, corner)) continue;
    if (!is_flat) pieces.push_back(Convex::of(corner));
    points.erase(points.begin() + static_cast<std::ptrdiff_t>(index));
    if (points.size() < 3) return;
    misses = 0;
  }
  if (points.size() > 2) points.push_back(points.front());
  add_segments(pieces, points);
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

void add_capsule(Pieces& pieces, Vec2 center, Vec2 across, Vec2 down) {
  if (length_squared(across) < length_squared(down)) std::swap(across, down);
  const Vec2 axis = normalized(across);
  const float radius = math::abs(cross(axis, down));
  pieces.push_back(Convex::of(std::array{center - across + axis * radius, center + across - axis * radius}, radius));
}

void add_drawn(Pieces& pieces, const World& world, Entity entity, const Affine& placement) {
  if (const Outline* own = world.find<Outline>(entity)) return add_pieces(pieces, *own, placement);
  const TileSprite* sprite = world.find<TileSprite>(entity);
  if (sprite && sprite->tile) {
    const std::vector<TileInfo>& tiles = world.content().get<Tileset>(sprite->tileset).tiles;
    if (const std::size_t index = sprite->tile.id() - 1; index < tiles.size() && !tiles[index].shapes.empty()) {
      const Affine of_tile = placement * tile_placement(sprite->area, tiles[index], sprite->tile);
      for (const Outline& outline : tiles[index].shapes) add_pieces(pieces, outline, of_tile);
      return;
    }
  }
  if (const MapObject* object = world.find<MapObject>(entity)) add_pieces(pieces, object->outline, placement);
}

[[noreturn]] void refuse(Entity entity, const char* fault) {
  fail(concat(entity ? to_string(entity) + ": its collider" : "the collider", fault));
}

void check(Entity entity, const Collider& collider, const Transform& at) {
  if (!math::is_finite(at.position.x + at.position.y + at.rotation.cos + at.rotation.sin))
    refuse(entity, " is not at a finite position");
  const bool is_circle = collider.radius != 0, has_size = collider.size != Collider::default_size || collider.capsule;
  if (is_circle ? has_size || collider.outline : has_size && collider.outline) {
    refuse(entity, " has more than one of size, radius and outline; give only one");
  }
  if (!(collider.radius >= 0 && math::is_finite(collider.radius))) refuse(entity, " needs a positive radius");
  const Vec2 size = collider.size;
  if (!(size.x > 0 && size.y > 0 && math::is_finite(size.x + size.y))) refuse(entity, " needs a positive size");
  if (!(collider.friction >= 0 && collider.bounce >= 0 && collider.density >= 0 &&
        math::is_finite(collider.friction + collider.bounce + collider.density))) {
    refuse(entity, " has a friction, bounce or density that is negative or not finite");
  }
}

void add_simple(Pieces& pieces, const Collider& collider, const Affine& placement) {
  const Vec2 center = placement.origin, half = collider.size / 2;
  const Vec2 across = placement.x_axis * half.x, down = placement.y_axis * half.y;
  if (collider.radius != 0 || (collider.capsule && half.x == half.y)) {
    pieces.push_back(Convex::of({&center, 1}, collider.capsule ? half.x : collider.radius));
  } else if (collider.capsule) {
    add_capsule(pieces, center, across, down);
  } else {
    pieces.push_back(
        {.corners = {center - across - down, center + across - down, center + across + down, center - across + down},
         .count = 4,
         .form = Convex::Form::box});
  }
}

}  // namespace

Box bounds_of(std::span<const Convex> pieces) {
  Box box = pieces.front().bounds();
  for (const Convex& piece : pieces.subspan(1)) box = box.merged(piece.bounds());
  return box;
}

void add_pieces(Pieces& pieces, const Outline& outline, const Affine& placement) {
  thread_local Polygon points;
  points.clear();
  for (const Vec2 point : outline.points) points.push_back(placement * point);

  const bool is_round = outline.form == Outline::Form::ellipse || outline.form == Outline::Form::capsule;
  if (is_round && points.size() == 4) {
    const Vec2 across = (points[1] - points[0]) / 2, down = (points[3] - points[0]) / 2;
    if (cross(across, down) == 0) return;
    (outline.form == Outline::Form::ellipse ? add_ellipse : add_capsule)(pieces, points[0] + across + down, across,
                                                                         down);
  } else if (outline.form == Outline::Form::polyline) {
    add_segments(pieces, points);
  } else if (outline.form != Outline::Form::point) {
    add_polygon(pieces, points);
  }
}

void add_pieces(Pieces& pieces, const World& world, Entity entity, const Collider& collider, const Transform& at,
                std::vector<Material>* materials) {
  const auto add = [&](const Collider& shape, Rotation rotation, const Outline* outline) {
    const Transform placed{at * shape.offset, rotation};
    check(entity, shape, placed);
    const Affine placement{placed.position, rotation.forward(), perpendicular(rotation.forward())};
    if (!shape.outline) {
      add_simple(pieces, shape, placement);
    } else if (outline) {
      add_pieces(pieces, *outline, placement);
    } else {
      add_drawn(pieces, world, entity, placement);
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
