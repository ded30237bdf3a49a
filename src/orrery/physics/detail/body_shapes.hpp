#pragma once

#include <optional>
#include <vector>

#include "orrery/physics/body.hpp"
#include "orrery/physics/detail/pieces.hpp"

namespace orrery::detail {

/// Which way of finding contacts a piece can take.
enum class Figure : std::uint8_t { circle, box, other };

/// A circle or a box in a form that vector code can load. For any other piece only the last two mean anything.
struct alignas(32) Frame {
  Vec2 center;
  Rotation turn;
  Vec2 half;       ///< A circle's radius is both.
  float grip = 0;  ///< The square root of its friction.
  float bounce = 0;
};

Figure figure_of(const Convex& shape);
Frame frame_of(const Convex& shape, const Material& material);

/// Of pieces about their entity's origin.
Mass mass_of(std::span<const Convex> pieces, std::span<const Material> materials, float pixels_per_metre);

/// The shapes and masses of a level's awake bodies, in their own coordinates and in the order of a query. It is a
/// cache, made anew when a body comes or goes or a shape changes.
struct BodyShapes {
  struct Build {
    Entity entity, owner;
    Vec2 center;
    float inverse_mass = 0, inverse_inertia = 0;
    float thinnest = 0;  ///< The least half width of any solid piece.
    float reach = 0;     ///< The furthest that turning moves any part, for each radian.
    std::uint32_t first_piece = 0, end_piece = 0;
  };

  /// It lasts until the next call.
  static const BodyShapes& of(const World& world, Level level);

  std::vector<Build> bodies;
  // These go by piece. Sensors are left out.
  Pieces pieces;
  std::vector<Material> materials;
  std::vector<Frame> frames;
  std::vector<Figure> figures;
  bool has_sensors = false;

 private:
  /// What a collider that is one piece by itself came to. Most bodies are like many others.
  struct Known {
    Collider collider;
    Build build;
    Convex piece;
    Material material;
    Frame frame;
    Figure figure = Figure::other;
  };

  void add(const World& world, Entity entity, const Collider& collider);
  void add_simple(const World& world, Entity entity, const Collider& collider);

  std::vector<Known> known_;  ///< By a hash of the size.
  std::optional<std::uint64_t> version_;
  float pixels_per_metre_ = 0;
};

}  // namespace orrery::detail
