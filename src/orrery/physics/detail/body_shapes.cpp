#include "orrery/physics/detail/body_shapes.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "orrery/scene/motion.hpp"
#include "orrery/scene/tile_map.hpp"
#include "orrery/world/world.hpp"

namespace orrery::detail {
namespace {

struct Area {
  float size = 0;
  Vec2 center;
  float spread = 0;  ///< The mean of the squared distance from the centre.
};

Area area_of(const Convex& shape) {
  const Vec2 origin = shape.corners[0];
  const float radius = shape.radius, disc = math::pi * radius * radius;
  if (shape.count == 1) return {disc, origin, radius * radius / 2};
  if (shape.count == 2) {
    // A box, and two half discs whose centres of area lie 4r / 3pi beyond its ends.
    const float half = distance(origin, shape.corners[1]) / 2, box = 4 * half * radius;
    const float of_box = (half * half + radius * radius) / 3;
    const float of_ends = radius * radius / 2 + half * half + 8 * half * radius / (3 * math::pi);
    return {box + disc, (origin + shape.corners[1]) / 2,
            radius > 0 ? (box * of_box + disc * of_ends) / (box + disc) : 0};
  }
  float size = 0, second_moment = 0;
  Vec2 first_moment;
  for (std::uint32_t i = 2; i < shape.count; ++i) {
    const Vec2 a = shape.corners[i - 1] - origin, b = shape.corners[i] - origin;
    const float triangle = math::abs(cross(a, b)) / 2;
    size += triangle;
    first_moment += (a + b) * (triangle / 3);
    second_moment += triangle * (dot(a, a) + dot(a, b) + dot(b, b)) / 6;
  }
  if (size == 0) return {0, origin, 0};
  const Vec2 center = first_moment / size;
  return {size, origin + center, second_moment / size - length_squared(center)};
}

/// From the middle to the nearest side.
float half_width(const Convex& shape) {
  if (shape.count < 3) return shape.radius;
  const Vec2 center = area_of(shape).center;
  float least = math::infinity;
  for (std::uint32_t i = 0; i < shape.count; ++i) {
    const Vec2 from = shape.corners[i], along = normalized(shape.corners[(i + 1) % shape.count] - from);
    least = math::min(least, math::abs(cross(along, center - from)));
  }
  return least;
}

}  // namespace

Figure figure_of(const Convex& shape) {
  return shape.count == 1 ? Figure::circle : shape.form == Convex::Form::box ? Figure::box : Figure::other;
}

Frame frame_of(const Convex& shape, const Material& material) {
  Frame frame{shape.corners[0], {}, {shape.radius, shape.radius}, math::sqrt(material.friction), material.bounce};
  if (shape.form != Convex::Form::box) return frame;
  const Vec2 across = shape.corners[1] - shape.corners[0], down = shape.corners[3] - shape.corners[0];
  frame.center = (shape.corners[0] + shape.corners[2]) / 2;
  frame.turn = Rotation::facing(across);
  frame.half = Vec2{length(across), length(down)} / 2;
  return frame;
}

Mass mass_of(std::span<const Convex> pieces, std::span<const Material> materials, float pixels_per_metre) {
  const bool has_solids = !std::ranges::all_of(materials, &Material::sensor);
  Mass whole;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const Area area = area_of(pieces[i]);
    const float mass = area.size * materials[i].density / (pixels_per_metre * pixels_per_metre);
    if ((has_solids && materials[i].sensor) || !(mass > 0)) continue;
    const float share = mass / (whole.kilograms + mass);
    const Vec2 apart = area.center - whole.center;
    whole.inertia += mass * area.spread + whole.kilograms * share * length_squared(apart);
    whole.center += apart * share;
    whole.kilograms += mass;
  }
  return whole;
}

const BodyShapes& BodyShapes::of(const World& world, Level level) {
  std::vector<BodyShapes>& by_level = world.cache<std::vector<BodyShapes>>();
  if (level.index >= by_level.size()) by_level.resize(level.index + 1);
  BodyShapes& shapes = by_level[level.index];

  const auto awake =
      world
          .query<Entity, const Collider, const ExtraShapes*, const Displacement*, const Attached*, const Outline*,
                 const MapObject*, const TileSprite*, With<Transform>, With<Body>, Without<Asleep>>()
          .in(level);
  const std::uint64_t version = awake.version();
  const float pixels_per_metre = physics_settings(world, level).pixels_per_metre;
  if (shapes.version_ == version && shapes.pixels_per_metre_ == pixels_per_metre) return shapes;

  shapes.version_.reset();  // A Fault may leave it half made.
  if (std::exchange(shapes.pixels_per_metre_, pixels_per_metre) != pixels_per_metre) shapes.known_.clear();
  shapes.has_sensors = false;
  shapes.bodies.clear();
  shapes.pieces.clear();
  shapes.materials.clear();
  shapes.frames.clear();
  shapes.figures.clear();
  awake.each([&](Entity entity, const Collider& collider, const ExtraShapes* extras, const Displacement* displacement,
                 const Attached* attached, auto... /*outlines*/) {
    if (displacement || attached) {
      fail(to_string(entity) +
           ": a Body moves by its own velocity, so it cannot have Velocity, Displacement or Attached");
    }
    extras || collider.outline || collider.sensor ? shapes.add(world, entity, collider)
                                                  : shapes.add_simple(world, entity, collider);
  });
  shapes.version_ = version;
  return shapes;
}

void BodyShapes::add_simple(const World& world, Entity entity, const Collider& collider) {
  known_.resize(64);
  Known& known =
      known_[mix(std::bit_cast<std::uint64_t>(collider.size) + std::bit_cast<std::uint32_t>(collider.radius)) % 64];
  // By their bytes, so that the result is to the bit what `add` would give.
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison)
  if (known.build.end_piece == 0 || std::memcmp(&known.collider, &collider, sizeof collider) != 0) {
    add(world, entity, collider);
    known = {collider, bodies.back(), pieces.back(), materials.back(), frames.back(), figures.back()};
    return;
  }
  Build& build = bodies.emplace_back(known.build);
  build.entity = entity;
  build.first_piece = static_cast<std::uint32_t>(pieces.size());
  build.end_piece = build.first_piece + 1;
  pieces.push_back(known.piece);
  materials.push_back(known.material);
  frames.push_back(known.frame);
  figures.push_back(known.figure);
}

void BodyShapes::add(const World& world, Entity entity, const Collider& collider) {
  const std::size_t first = pieces.size();
  add_pieces(pieces, world, entity, collider, {}, &materials);
  if (pieces.size() == first) fail(to_string(entity) + ": it is a Body, and its outline is missing or has no size");
  const Mass mass = mass_of(std::span{pieces}.subspan(first), std::span{materials}.subspan(first), pixels_per_metre_);
  Build build{.entity = entity,
              .owner = collider.owner,
              .center = mass.center,
              .inverse_mass = mass.kilograms > 0 ? 1 / mass.kilograms : 0,
              .inverse_inertia = mass.inertia > 0 ? 1 / mass.inertia : 0,
              .thinnest = math::infinity,
              .first_piece = static_cast<std::uint32_t>(first)};

  for (std::size_t i = first; i < pieces.size(); ++i) {
    has_sensors = has_sensors || materials[i].sensor;
    if (materials[i].sensor) continue;
    const Convex& piece = pieces[frames.size()] = pieces[i];
    const Frame& frame = frames.emplace_back(frame_of(piece, materials[figures.size()] = materials[i]));
    const bool is_simple = figures.emplace_back(figure_of(piece)) != Figure::other;
    build.thinnest = math::min(build.thinnest, is_simple ? math::min(frame.half.x, frame.half.y) : half_width(piece));
    for (const Vec2 corner : piece.points()) build.reach = math::max(build.reach, length_squared(corner - mass.center));
  }
  build.reach = math::sqrt(build.reach);
  pieces.resize(frames.size());
  materials.resize(frames.size());
  build.end_piece = static_cast<std::uint32_t>(frames.size());
  bodies.push_back(build);
}

}  // namespace orrery::detail
