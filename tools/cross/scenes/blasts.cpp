// Tile outlines, casts and explosions: bodies on rough ground, which a turret shoots at and digs into.

#include "../scene.hpp"
#include "orrery/physics/physics.hpp"
#include "orrery/scene/edit_map.hpp"

namespace orrery::scenes::blasts {

struct Gunner {
  Entity map;
  List<CastHit> seen;
};
ORRERY_DESCRIBE(Gunner, map, seen);

constexpr Vec2 muzzle{320, 40};

void build(World& world, Random& random) {
  const IntBox cells{{0, 0}, {40, 24}};
  const Entity map = make_map(world, {{}, cells, {{.name = "ground"}}, {{"rough"}}});
  world.edit<Gunner>().map = map;
  each_cell(cells, [&](Int2 cell) {
    const std::uint32_t flips = random.below(8) << 29;
    const bool is_edge = cell.x == 0 || cell.x == 39 || cell.y == 0 || cell.y >= 22;
    if (is_edge || (cell.y > 14 && random.chance(0.5F)))
      set_tile(world, map, 0, cell, {is_edge ? 1 : flips | (1 + random.below(4))});
  });
  const Outline hook{Outline::Form::polygon, {{0, 0}, {7, 0}, {7, 12}, {20, 12}, {20, 19}, {0, 19}}};
  for (int i = 0; i < 36; ++i) {
    const Collider shape = i % 3 == 0 ? Collider{.radius = 7} : Collider{.outline = i % 3 == 1};
    world.spawn(shape, hook, Body{}, Transform{random.point_in({{40, 80}, {600, 300}})});
  }
}

void shoot(World& world, Gunner& gunner, Random& random) {
  const Vec2 way = Rotation::from_degrees(random.range(20, 160)).forward() * 700;
  gunner.seen = cast_ray_all(world, {muzzle, muzzle + way});
  gunner.seen.append(cast_shape_all(world, {.size = {14, 6}, .capsule = world.tick() % 2 == 0}, {muzzle}, way));
  if (gunner.seen.empty() || world.tick() % 15 != 0) return;
  const CastHit hit = gunner.seen.front();
  gunner.seen.append(penetrations(world, {.radius = 20}, {hit.point}));
  explode(world, {.center = hit.point + hit.normal * 3, .strength = 6, .walls_shelter = world.tick() % 2 == 0});
  const Int2 cell = floor_to_int2((hit.point - hit.normal) / 16);
  if (IntBox{{1, 1}, {39, 22}}.contains(cell)) set_tile(world, gunner.map, 0, cell, {});
}

void rules(Game& game) {
  using Form = Outline::Form;
  const Picture square{.area = {{0, 0}, {16, 16}}};
  game.content.add(
      "rough", Tileset{{{.picture = square, .solid = true},
                        {.picture = square, .shapes = {{Form::polygon, {{0, 16}, {16, 0}, {16, 16}}}}, .bounce = 0.5F},
                        {.picture = square, .shapes = {{Form::polygon, {{0, 0}, {8, 9}, {16, 0}, {16, 16}, {0, 16}}}}},
                        {.picture = square, .solid = true, .one_way = true}}});
  game.add(physics);
  game.on_start(build);
  game.system(Phase::control, shoot);
}

const Added added{{.name = "blasts", .rules = rules}};

}  // namespace orrery::scenes::blasts
