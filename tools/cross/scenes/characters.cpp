// Characters that bots steer over slopes, lifts and loose bodies, all of which they can rewind.

#include "../scene.hpp"
#include "orrery/physics/physics.hpp"
#include "orrery/scene/rewind.hpp"

namespace orrery::scenes::playground {

void build(World& world, Random& random) {
  for (const float side : {-1.0F, 1.0F}) {
    world.spawn(Transform{{side * 60, 100}, Rotation::from_degrees(side * -12)}, Collider{.size = {200, 20}});
    world.spawn(Transform{{side * 160, 0}, Rotation::from_degrees(side * 20)}, Collider{.size = {20, 400}});
    world.spawn(Transform{{side * 50, 70}}, Collider{.size = {50, 6}, .one_way = side < 0},
                Body{.spin = side / 8, .kinematic = true}, Rewindable{.seconds = 2});
  }
  for (int i = 0; i < 12; ++i) {
    const Collider shape = i % 2 == 0 ? Collider{.radius = random.range(4, 9)} : Collider{.size = {14, 11}};
    world.spawn(Transform{random.point_in({{-110, -60}, {110, 20}})}, shape, Body{}, Rewindable{.seconds = 2});
  }
}

void steer(Query<const Player, Character> characters, const Inputs& inputs) {
  for (auto [player, character] : characters) {
    character.steer = inputs.of(player).axis("move");
    character.jump = inputs.of(player).held("action");
    character.drop = character.steer.y > 0.9F;
  }
}

void sway(World& world, Query<Body> bodies) {
  const float seconds = static_cast<float>(world.tick()) * world.dt();
  for (auto [body] : bodies) {
    if (body.kinematic) body.velocity = Vec2{20, 40} * math::cos(seconds * 2);
  }
}

void rules(Game& game) {
  game.add(physics);
  game.add(rewind_command);
  game.on_start(build);
  game.on_join([](World& world, Player player) {
    world.spawn(player, Transform{{static_cast<float>(player.index) * 30 - 45, 40}},
                Character{.gravity = {0, player.index == 3 ? 0.0F : 1000.0F}},
                Collider{.size = {10, 16}, .capsule = player.index % 2 == 1});
  });
  game.system(Phase::control, steer);
  game.system(Phase::forces, sway);
}

const Added added{{.name = "characters", .rules = rules, .ticks = 600, .players = 4}};

}  // namespace orrery::scenes::playground
