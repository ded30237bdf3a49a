#include "orrery/physics/body.hpp"

#include "orrery/physics/detail/body_shapes.hpp"
#include "orrery/world/world.hpp"

namespace orrery {
namespace {

/// From the centre of mass to a point.
Vec2 arm_to(const World& world, Entity body, const Mass& mass, Vec2 point) {
  return point - world.get<Transform>(body) * mass.center;
}

}  // namespace

const PhysicsSettings& physics_settings(const World& world, Level level) {
  const PhysicsSettings* own = world.find<PhysicsSettings>(level);
  return own ? *own : world.get<PhysicsSettings>();
}

Mass mass_of(const World& world, Entity body) {
  thread_local detail::Pieces pieces;
  thread_local std::vector<detail::Material> materials;
  pieces.clear();
  materials.clear();
  detail::add_pieces(pieces, world, body, world.get<Collider>(body), {}, &materials);
  return detail::mass_of(pieces, materials, physics_settings(world, world.level_of(body)).pixels_per_metre);
}

void apply_impulse(World& world, Entity body, Vec2 impulse) {
  apply_impulse(world, body, impulse, world.get<Transform>(body) * mass_of(world, body).center);
}

void apply_impulse(World& world, Entity body, Vec2 impulse, Vec2 point) {
  const Mass mass = mass_of(world, body);
  if (world.get<Body>(body).kinematic || mass.kilograms == 0) return;
  Body& moved = world.edit<Body>(body);
  moved.velocity += impulse / mass.kilograms;
  if (!moved.fixed_rotation) moved.spin += cross(arm_to(world, body, mass, point), impulse) / mass.inertia;
}

void apply_force(World& world, Entity body, Vec2 force, Vec2 point) {
  if (world.get<Body>(body).kinematic) return;
  Body& pushed = world.edit<Body>(body);
  pushed.force += force;
  pushed.torque += cross(arm_to(world, body, mass_of(world, body), point), force);
}

Vec2 velocity_at(const World& world, Entity entity, Vec2 point) {
  const Body* body = world.find<Body>(entity);
  if (!body || body->spin == 0) return body ? body->velocity : Vec2{};
  return body->velocity + perpendicular(arm_to(world, entity, mass_of(world, entity), point)) * body->spin;
}

void wake(World& world, Entity body) { world.edit<Body>(body).still_seconds = 0; }

}  // namespace orrery
