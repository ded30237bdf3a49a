#pragma once

#include <vector>

#include "orrery/physics/detail/body_shapes.hpp"
#include "orrery/physics/detail/tuning.hpp"

namespace orrery::detail {

/// A body as the solver sees it. Vector code loads it four floats at a time.
struct alignas(32) Motion {
  Vec2 velocity;
  float spin = 0;
  float inverse_mass = 0;
  Vec2 moved;  ///< Since the start of the step.
  float turned = 0;
  float inverse_inertia = 0;
};

/// What acts on a body's velocity and spin in each substep, besides contacts.
struct alignas(16) Drive {
  std::array<float, 4> damping{1, 1, 1, 1};
  std::array<float, 4> gain{};
  /// The velocity and spin without this substep's contacts.
  Vec2 free_velocity;
  float free_spin = 0;
  float inverse_mass = 0;
};

/// Turned further by a small angle, such as that of one step.
inline Rotation turned_by(Rotation rotation, float radians) {
  if (radians == 0) return rotation;
  if (__builtin_fabsf(radians) > 0.25F) return Rotation::from_radians(radians) * rotation;
  const float square = radians * radians;
  return Rotation{1 - square * (0.5F - square * (1.0F / 24)),
                  radians * (1 - square * (1.0F / 6 - square * (1.0F / 120)))} *
         rotation;
}

/// A level's awake bodies during one step, numbered from 1. Number 0 stands for all that cannot move.
/// It lasts until a row of the world moves.
struct AwakeBodies {
  struct Entry {
    Transform* transform = nullptr;
    Body* body = nullptr;
  };

  /// What finding contacts needs to know of a piece.
  struct PieceFacts {
    Entity entity;
    std::uint32_t body = 0;
    std::uint32_t layers = 0, mask = 0;
    std::uint32_t number = 0;  ///< Among its entity's.
    Figure figure = Figure::other;
    bool is_kinematic = false;
    bool is_choosy = false;  ///< Whether an owner, a joint or a one-way side may rule a contact out.
  };

  void gather(World& world, Level level, const Tuning& tuning);

  std::uint32_t end() const { return static_cast<std::uint32_t>(motions.size()); }
  const BodyShapes::Build& build(std::uint32_t body) const { return shapes->bodies[body - 1]; }
  /// 0 if the entity is not among them.
  std::uint32_t number_of(Entity entity);
  /// The same, and 0 unless it is kinematic. A character on such a body is a wall that moves with it.
  std::uint32_t carrier_of(Entity ground) {
    const std::uint32_t body = ground ? number_of(ground) : 0;
    return motions[body].inverse_mass == 0 ? body : 0;
  }
  /// Where a piece now is.
  Convex placed(std::uint32_t piece) const {
    return shapes->pieces[piece].placed(*entries[facts[piece].body].transform);
  }
  /// Where a body is after a fraction of what the solver has moved it by.
  Transform transform_after(std::uint32_t body, float fraction) const {
    const Transform& at = *entries[body].transform;
    const Rotation rotation = turned_by(at.rotation, motions[body].turned * fraction);
    const Vec2 center = build(body).center;
    return {at.position + (motions[body].moved * fraction + (at.rotation * center - rotation * center)), rotation};
  }

  /// Starts a substep. The contacts begin with the impulses that they ended the last one with.
  void accelerate();
  void move(float seconds);

  const BodyShapes* shapes = nullptr;
  // By body.
  std::vector<Entry> entries;
  std::vector<Motion> motions;
  std::vector<Drive> drives;
  std::vector<Vec2> centers;
  // By piece, as in `shapes`.
  std::vector<PieceFacts> facts;
  std::vector<Frame> frames;
  std::vector<Box> boxes;  ///< With half the margin.

 private:
  void add(std::uint32_t number, Transform& transform, Body& body, const Tuning& tuning);

  std::vector<std::uint32_t> numbers_;  ///< By Entity::index, and perhaps stale.
  bool has_numbers_ = false;
};

}  // namespace orrery::detail
