#pragma once

#include "orrery/physics/physics.hpp"
#include "scene/fixture.hpp"

namespace orrery::test {

/// With the default settings a metre is 32 pixels, and gravity is 320 pixels a second each second.
struct BodyFixture : Fixture<physics> {
  static constexpr float metre = 32, gravity = 320;
  static constexpr Collider crate{.size = {metre, metre}}, marble{.radius = metre / 2};

  /// Its top is at y = 0.
  Entity add_floor(Collider collider = {}) {
    collider.size = {4000, 64};
    return world.spawn(Transform{{0, 32}}, collider);
  }
  Entity add(const Collider& collider, Vec2 position, const Body& body = {}) {
    return world.spawn(Transform{position}, collider, body);
  }
  std::vector<Entity> add_stack(int height, float x = 0) {
    std::vector<Entity> stack(static_cast<std::size_t>(height));
    for (float y = -metre / 2; Entity & entity : stack) entity = add(crate, {x, std::exchange(y, y - metre)});
    return stack;
  }

  PhysicsSettings& settings() { return world.edit<PhysicsSettings>(); }
  void wait(float seconds) { step(static_cast<int>(world.ticks(seconds))); }
  const Body& body_of(Entity entity) const { return world.get<Body>(entity); }
  float degrees_of(Entity entity) const { return math::degrees(world.get<Transform>(entity).rotation.radians()); }
  bool sleeps(Entity entity) const { return world.has<Asleep>(entity); }
};

}  // namespace orrery::test
