#pragma once

#include "orrery/physics/detail/space.hpp"

namespace orrery::detail {

/// The part of `move` that does not lead into a surface.
inline Vec2 along(Vec2 move, Vec2 normal) { return move - normal * math::min(0.0F, dot(move, normal)); }

struct Surface {
  Entity entity;
  Vec2 normal;
  Vec2 point;  ///< In the level. It is found only for a dynamic body.
};

/// What is left of a velocity that has met those surfaces.
Vec2 along(Vec2 velocity, std::span<const Surface> surfaces);

/// Moves one collider at a time. It works in offsets from the collider's position, where floats are precise.
///
/// Seams do not snag because a shape rests exactly on a surface, but hits something only by sinking `slop` into it.
class Slider {
 public:
  enum class Kind : std::uint8_t { wall, kinematic, dynamic };

  struct Obstacle {
    Convex shape;
    Entity entity;
    Vec2 only_side;
    Kind kind = Kind::wall;
    float travelled = 0;  ///< How far it has just moved, and so may have risen into what was above it.
    bool is_ignored = false;
  };

  struct Hit {
    float measure = 0;  ///< A fraction of a move, or a distance.
    Vec2 normal;
    std::size_t obstacle = 0;
  };

  struct Errand {
    Vec2 move;
    float margin = 0;  ///< How much further than the move it may go.
    /// Those that block it besides walls and tiles.
    std::span<const ColliderSet* const> bodies{};
  };

  /// Takes an offset, a part of the move and whether that is the first part, and returns the offset after it.
  using Leg = Delegate<Vec2(Vec2, Vec2, bool)>;

  /// Cuts a move into legs, and returns where they end. Before each, it finds the obstacles and the way out of walls.
  Vec2 run(const World& world, Space& space, Entity entity, const Collider& collider, Transform at,
           const Errand& errand, Leg leg);

  // The rest is for use within a leg.

  /// Slides as far as it can. It stops dead at a surface whose normal has a dot product of 1 or more with `floor`.
  Vec2 travel(Vec2 offset, Vec2 move, Vec2 floor = {});
  /// Goes up to the hit, and notes nothing.
  Vec2 advance(Vec2 offset, Vec2 move, const Hit& hit) const;
  /// Even the least move is checked, or the two sides of a wedge would push the shape ever deeper into each other.
  Vec2 nudge(Vec2 offset, Vec2 move) const;
  /// Lifts the shape out of what it has sunk into by too little to count as a hit.
  Vec2 settle(Vec2 offset, Vec2 move);

  std::optional<Hit> first_hit(Vec2 offset, Vec2 move) const { return first_hit(shape_, bounds_, offset, move); }
  /// For a point instead of the shape.
  std::optional<Hit> first_hit_of_point(Vec2 point, Vec2 move) const;
  /// With every obstacle that the move would meet if it were the only one.
  void each_hit(Vec2 offset, Vec2 move, Delegate<void(const Hit&)> visit) const;
  /// The deepest overlap with those that `counts` accepts. Its measure is 0 if there is none.
  Hit deepest(Vec2 offset, Delegate<bool(const Obstacle&)> counts) const;
  /// The middle of where the shape touches an obstacle.
  Vec2 contact_point(Vec2 offset, const Hit& hit) const;

  /// Adds to `surfaces`, unless it is much like one that is there.
  void note(const Hit& hit, Vec2 offset);
  /// Those that stopped the latest collider.
  std::span<const Surface> surfaces() const { return surfaces_; }
  /// Keeps only the first so many.
  void forget_surfaces(std::size_t kept = 0) { surfaces_.resize(kept); }

  std::span<const Convex> shape() const { return shape_; }
  /// Where offsets start from, in the level.
  Vec2 origin() const { return origin_; }

  std::vector<Obstacle> obstacles;

 private:
  template <class Visit>
  void each_near(std::span<const Convex> shape, const Box& bounds, Vec2 offset, Vec2 move, Visit visit) const;
  std::optional<Hit> first_hit(std::span<const Convex> shape, const Box& bounds, Vec2 offset, Vec2 move) const;
  void find(const World& world, Space& space, const Reach& reach, const Identity& identity, const Errand& errand);
  Vec2 escape() const;

  Pieces shape_;
  Box bounds_;
  Vec2 origin_;
  Obstacles walls_;
  std::vector<const Piece*> bodies_;
  std::vector<Surface> surfaces_;
};

}  // namespace orrery::detail
