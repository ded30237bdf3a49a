#include "orrery/physics/detail/awake_bodies.hpp"

#include <cstring>

#include "orrery/world/world.hpp"

namespace orrery::detail {
namespace {

/// Both compilers keep it in one register on any target that has vectors.
using Float4 = float __attribute__((vector_size(16)));

Float4 load(const void* from) {
  Float4 four;
  std::memcpy(&four, from, sizeof four);
  return four;
}

void store(void* to, Float4 four) { std::memcpy(to, &four, sizeof four); }

[[noreturn]] void refuse_body(Entity entity, const char* fault) { fail(to_string(entity) + fault); }

}  // namespace

void AwakeBodies::gather(World& world, Level level, const Tuning& tuning) {
  shapes = &BodyShapes::of(world, level);
  has_numbers_ = false;
  const std::size_t count = shapes->bodies.size() + 1;
  entries.resize(count);
  motions.resize(count);
  drives.resize(count);
  centers.resize(count);
  facts.resize(shapes->pieces.size());
  frames.resize(facts.size());
  boxes.resize(facts.size());
  motions[0] = {};
  drives[0] = {};
  if (count == 1) return;

  std::uint32_t number = 0;
  world.query<Transform, Body, With<Collider>, Without<Asleep>>().in(level).each(
      [&](Transform& transform, Body& body) { add(++number, transform, body, tuning); });
}

inline void AwakeBodies::add(std::uint32_t number, Transform& transform, Body& body, const Tuning& tuning) {
  const BodyShapes::Build& made = build(number);
  const Transform at = transform;
  const float sum = at.position.x + at.position.y + at.rotation.cos + at.rotation.sin + body.velocity.x +
                    body.velocity.y + body.spin + body.force.x + body.force.y + body.torque + body.gravity_scale +
                    body.damping + body.spin_damping;
  if (!math::is_finite(sum)) refuse_body(made.entity, ": a number in its Body or Transform is not finite");
  if (made.inverse_mass == 0 && !body.kinematic)
    refuse_body(made.entity, ": its Body has no mass; give it an area and a density, or make it kinematic");

  entries[number] = {&transform, &body};
  centers[number] = at * made.center;
  // Adding 0 clears the sign of a zero, which would otherwise depend on the order in which lanes are stored.
  const Vec2 velocity = at_most(body.velocity, tuning.fastest) + Vec2{};
  // Contacts cannot follow a shape that turns much within a step, unless it is a wheel.
  const float fastest_spin = made.reach > 0 ? tuning.fastest_spin : 16 * tuning.fastest_spin;
  const float spin = body.fixed_rotation ? 0 : math::clamp(body.spin, -fastest_spin, fastest_spin) + 0;
  const float inverse_mass = body.kinematic ? 0 : made.inverse_mass;
  const float inverse_inertia = body.kinematic || body.fixed_rotation ? 0 : made.inverse_inertia;
  const Float4 moving{velocity.x, velocity.y, spin, inverse_mass};
  store(&motions[number].velocity, moving);
  store(&motions[number].moved, Float4{0, 0, 0, inverse_inertia});

  const auto kept = [&](float damping) { return damping > 0 && !body.kinematic ? 1 / (1 + tuning.h * damping) : 1; };
  const Vec2 gain =
      body.kinematic ? Vec2{} : (tuning.gravity * body.gravity_scale + body.force * inverse_mass) * tuning.h;
  const float linear = kept(body.damping);
  Drive& drive = drives[number];
  store(drive.damping.data(), Float4{linear, linear, kept(body.spin_damping), 1});
  store(drive.gain.data(), Float4{gain.x, gain.y, body.torque * inverse_inertia * tuning.h, 0});
  store(&drive.free_velocity, moving);

  for (std::uint32_t piece = made.first_piece; piece < made.end_piece; ++piece) {
    const Material& material = shapes->materials[piece];
    const Figure figure = shapes->figures[piece];
    // Field by field: built whole, it is stored in bytes and loaded in vectors, which stalls.
    PieceFacts& fact = facts[piece];
    fact.entity = made.entity;
    fact.body = number;
    fact.layers = material.layers;
    fact.mask = material.mask;
    fact.number = piece - made.first_piece;
    fact.figure = figure;
    fact.is_kinematic = body.kinematic;
    fact.is_choosy = made.owner || material.only_side != Vec2{};
    const Frame& own = shapes->frames[piece];
    const Vec2 center = at * own.center, forward = at.rotation * own.turn.forward();
    frames[piece] = {center, {forward.x, forward.y}, own.half, own.grip, own.bounce};
    const Vec2 slant{__builtin_fabsf(forward.x), __builtin_fabsf(forward.y)};
    const Vec2 half =
        figure == Figure::box ? Vec2{dot(slant, own.half), slant.y * own.half.x + slant.x * own.half.y} : own.half;
    Box box = Box::around(center, half);
    if (figure == Figure::other) box = placed(piece).bounds();
    if (!math::is_finite(box.size().x + box.size().y)) refuse_body(made.entity, ": its collider is not finite");
    const float margin = tuning.margin / 2;
    store(&boxes[piece], Float4{box.min.x - margin, box.min.y - margin, box.max.x + margin, box.max.y + margin});
  }
}

std::uint32_t AwakeBodies::number_of(Entity entity) {
  if (!std::exchange(has_numbers_, true)) {
    for (std::uint32_t body = 1; body < end(); ++body) {
      const std::uint32_t index = build(body).entity.index;
      if (index >= numbers_.size()) numbers_.resize(2 * std::size_t{index} + 1);
      numbers_[index] = body;
    }
  }
  const std::uint32_t body = entity.index < numbers_.size() ? numbers_[entity.index] : 0;
  return body != 0 && body < end() && build(body).entity == entity ? body : 0;
}

// A contact's anchors stay fixed through the step. So all that its impulses did to a body in one substep is the
// difference from its free velocity, and applying them again needs no pass over the contacts.
void AwakeBodies::accelerate() {
  Drive* drive = drives.data();
  for (Motion& motion : motions) {
    const Float4 velocity = load(&motion.velocity), from_contacts = velocity - load(&drive->free_velocity);
    const Float4 free = velocity * load(drive->damping.data()) + load(drive->gain.data());
    store(&drive->free_velocity, free);
    store(&motion.velocity, free + from_contacts);
    ++drive;
  }
}

void AwakeBodies::move(float seconds) {
  const Float4 step{seconds, seconds, seconds, 0};
  for (Motion& motion : motions) store(&motion.moved, load(&motion.moved) + load(&motion.velocity) * step);
}

}  // namespace orrery::detail
