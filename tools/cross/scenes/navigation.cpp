// Navigation: a hall of pillars, where most trips have many equally short paths; doors, edits, a budget and a crowd.

#include "orrery/logic/navigation.hpp"

#include "../scene.hpp"
#include "orrery/scene/edit_map.hpp"

namespace orrery::scenes::ways {

struct Pilgrim {
  Entity leader;
  List<Vec2> way_home;
  Vec2 flow;
};
ORRERY_DESCRIBE(Pilgrim, leader, way_home, flow);

struct Hall {
  Entity map, gate;
};
ORRERY_DESCRIBE(Hall, map, gate);

constexpr Vec2 home{24, 24};

void lay_out(World& world, Hall& hall) {
  const IntBox cells{{0, 0}, {31, 31}};
  hall.map = make_map(world, {{}, cells, {{.name = "floor"}}, {{"hall"}}});
  each_cell(cells, [&](Int2 cell) {
    if (cell.x % 3 == 0 && cell.y % 3 == 0) set_tile(world, hall.map, 0, cell, {1});
  });
  // While it is shut, searches use the finer lattice.
  hall.gate = world.spawn(Transform{{230, 200}, Rotation::from_degrees(20)}, Collider{.size = {120, 3}});
  world.edit<NavigationSettings>(main_level).budget = 1500;
  Entity leader;
  for (std::int32_t i = 0; i < 40; ++i) {
    const Collider shape = i % 8 == 0 ? Collider{.size = {20, 20}} : Collider{.radius = 5};
    const Entity pilgrim = world.spawn(Transform{to_vec2({i % 8, i / 8}) * 48 + Vec2{32, 32}}, shape,
                                       Navigator{.speed = 110, .or_nearest = true}, Pilgrim{leader});
    if (i == 8) leader = pilgrim;
  }
}

void lead(World& world, const Hall& hall, Query<Entity, Pilgrim, const Transform> pilgrims) {
  if (world.tick() % 50 == 0) world.edit<Collider>(hall.gate).sensor = world.tick() % 100 == 0;
  const Int2 cell{world.random().between(0, 10) * 3, world.random().between(0, 30)};
  if (world.tick() % 7 == 0) set_tile(world, hall.map, 0, cell, {world.random().below(3)});

  for (auto [entity, pilgrim, at] : pilgrims) {
    const Traveller traveller = traveller_of(world, entity);
    if (pilgrim.leader) {
      go_to(world, entity, pilgrim.leader, 20);
    } else if (world.get<Navigator>(entity).status != Travel::moving) {
      go_to(world, entity, random_point_near(world, world.random(), at.position, 300, traveller).value_or(home));
    }
    if ((world.tick() + entity.index) % 20 != 0) continue;
    pilgrim.way_home = find_path(world, at.position, home, {.traveller = traveller, .smooth = false}).points;
    pilgrim.flow = flow_at(world, at.position, home).value_or(Flow{}).direction;
  }
}

void rules(Game& game) {
  game.add(navigation);
  Tileset tiles{{{.solid = true}, {}}};
  tiles.tiles[1].properties.set("cost", Value::of_integer(3));
  game.content.add("hall", tiles);
  game.on_start(lay_out);
  game.system(Phase::control, lead);
}

const Added added{{.name = "navigation", .rules = rules}};

}  // namespace orrery::scenes::ways
