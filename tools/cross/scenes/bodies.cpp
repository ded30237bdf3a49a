// Rigid bodies: every shape and every joint in a pen, with bullets, sleep and touches that feed back into the state.

#include "../scene.hpp"
#include "orrery/physics/physics.hpp"

namespace orrery::scenes::bodies {

struct Tally {
  float impulses = 0;
  std::uint32_t ends = 0;
};
ORRERY_DESCRIBE(Tally, impulses, ends);

void build(World& world, Random& random) {
  using Form = Outline::Form;
  world.spawn(Collider{.outline = true},
              Outline{Form::polyline, {{-300, -900}, {-300, 0}, {0, 20}, {300, 0}, {300, -900}}});
  world.spawn(Transform{{-150, -90}}, Collider{.size = {90, 8}, .one_way = true});
  world.spawn(Transform{{200, -30}}, Collider{.size = {90, 8}}, Body{.spin = 2, .kinematic = true});
  world.spawn(Transform{{600, 8}}, Collider{.size = {400, 16}});
  for (int row = 0; row < 7; ++row) {
    for (int column = row; column < 7; ++column)
      world.spawn(Transform{to_vec2({540 + 16 * column - 8 * row, -8 - 16 * row})}, Body{});
  }

  const std::array colliders{Collider{.size = {24, 18}}, Collider{.radius = 11, .bounce = 0.5F},
                             Collider{.size = {30, 12}, .capsule = true}, Collider{.outline = true}};
  Entity last;
  for (std::uint32_t i = 0; i < 36; ++i) {
    const Transform at{random.point_in({{-280, -300}, {280, -40}}), Rotation::from_radians(random.angle())};
    const Entity body =
        world.spawn(at, colliders[i % 4], Outline{Form::polygon, {{-12, 9}, {0, -12}, {12, 9}, {0, 3}}}, Body{});
    Joint joint{.kind = static_cast<JointKind>(i / 3 % 6), .a = body, .b = std::exchange(last, body)};
    if (i >= 18) joint.limit = {-40, 60}, joint.spring = {2}, joint.motor = {1, 300};
    if (i % 3 == 1) world.spawn(Transform{at.position + Vec2{9, 4}}, joint);
  }
}

void shoot(World& world, Random& random) {
  if (world.tick() % 90 != 89) return;
  world.spawn(Transform{{350, random.range(-60, -10)}}, Collider{.radius = 3, .density = 20},
              Body{.velocity = {5000, 0}, .bullet = true});
}

void rules(Game& game) {
  game.add(physics);
  game.on_start(build);
  game.system(Phase::control, shoot);
  game.on<TouchBegan>([](World& world, const TouchBegan& touch) { world.edit<Tally>().impulses += touch.impulse; });
  game.on<TouchEnded>([](World& world, const TouchEnded&) { ++world.edit<Tally>().ends; });
}

const Added added{{.name = "bodies", .rules = rules}};

}  // namespace orrery::scenes::bodies
