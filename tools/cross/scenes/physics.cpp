// The physics layer: a crowd that bounces among tiles, slopes and turned walls, and shoves whatever it overlaps.

#include "orrery/physics/physics.hpp"

#include "../scene.hpp"
#include "orrery/scene/edit_map.hpp"
#include "orrery/scene/motion.hpp"

namespace orrery::scenes::crowd {

struct Bouncer {
  std::uint32_t bumps = 0, neighbours = 0;
};
ORRERY_DESCRIBE(Bouncer, bumps, neighbours);

constexpr Box area{{0, 0}, {480, 320}};

Tileset rocks() {
  using Form = Outline::Form;
  const Picture square{.area = {{0, 0}, {16, 16}}};
  const List<Vec2> frame{{1, 3}, {15, 3}, {15, 12}, {1, 12}};
  return {{{.picture = square, .solid = true},
           {.picture = square, .shapes = {{Form::polygon, {{0, 16}, {16, 0}, {16, 16}}}}},
           {.picture = square, .shapes = {{Form::polygon, {{0, 0}, {8, 9}, {16, 0}, {16, 16}, {0, 16}}}}},
           {.picture = square, .shapes = {{Form::ellipse, frame}}},
           {.picture = square, .shapes = {{Form::capsule, frame}}},
           {.picture = square, .shapes = {{Form::polyline, frame}}}}};
}

Transform anywhere(Random& random) { return {random.point_in(area), Rotation::from_radians(random.angle())}; }

void build(World& world, Random& random) {
  world.edit<Wrap>(main_level).area = area;
  const IntBox cells{{0, 0}, {30, 20}};
  const Entity map = make_map(world, {{}, cells, {{.name = "rocks"}}, {{"rocks"}}});
  each_cell(cells, [&](Int2 cell) {
    const std::uint32_t flips = random.below(8) << 29;
    if (random.chance(0.08F)) set_tile(world, map, 0, cell, {flips | (1 + random.below(6))});
  });
  for (int i = 0; i < 12; ++i) world.spawn(Collider{.size = {40, 7}, .sensor = i % 4 == 0}, anywhere(random));
  for (int i = 0; i < 60; ++i) {
    const Collider shape = i % 2 == 0 ? Collider{.radius = random.range(2, 7)} : Collider{.size = {9, 5.5F}};
    const Transform at = anywhere(random);
    if (fits(world, shape, at)) world.spawn(Bouncer{}, shape, at, Velocity{random.direction() * 150, i % 3 * 0.8F});
  }
}

void fall(World& world, Query<Bouncer, const Transform, Velocity> bouncers) {
  for (auto [bouncer, at, velocity] : bouncers) {
    velocity.linear = clamp_length(velocity.linear + Vec2{0, 120} * world.dt(), 400);
    bouncer.neighbours += static_cast<std::uint32_t>(overlapping(world, {.size = {40, 12}}, at).size());
  }
}

void shove(World& world, Entity a, Entity b) {
  const Vec2 way = normalized(world.get<Transform>(b).position - world.get<Transform>(a).position);
  world.edit<Velocity>(a).linear -= way * 30;
  world.edit<Velocity>(b).linear += way * 30;
}

void rules(Game& game) {
  game.content.add("rocks", rocks());
  game.on_start(build);
  game.system(Phase::forces, fall);
  on_overlap<Bouncer, Bouncer>(game, shove);
  game.on<Blocked>([](World& world, const Blocked& hit) {
    world.edit<Velocity>(hit.entity).linear -= hit.normal * dot(hit.velocity, hit.normal) * 0.9F;
    ++world.edit<Bouncer>(hit.entity).bumps;
  });
}

const Added added{{.name = "physics", .rules = rules}};

}  // namespace orrery::scenes::crowd
