// The scene layer: maps on every kind of grid, edited during play; motion, attachments, animation and prefabs.

#include "../scene.hpp"
#include "orrery/core/noise.hpp"
#include "orrery/scene/animation.hpp"
#include "orrery/scene/edit_map.hpp"
#include "orrery/scene/lifetime.hpp"
#include "orrery/scene/motion.hpp"
#include "orrery/scene/named.hpp"
#include "orrery/scene/prefab.hpp"
#include "orrery/scene/scene.hpp"

namespace orrery::scenes::maps {

struct Painter {
  Entity map;
};
ORRERY_DESCRIBE(Painter, map);

constexpr Box area{{-200, -150}, {400, 300}};

void add_content(Content& content) {
  content.add("ground", Tileset{.tiles = std::vector<TileInfo>(8)});
  content.add("brush", SpriteSheet{.frames = std::vector<Picture>(3),
                                   .clips = {{"wave", {{0, 0.07F}, {1, 0.11F}, {2, 0.05F}}},
                                             {"fade", {{2, 0.13F}, {0, 0.21F}}, false}}});
  content.add("painter", Prefab{{{{{1, 1}, {}, {Any{Painter{}}, Any{Sprite{"brush"}}, Any{Animation{"fade", 0.7F}}}},
                                  {{2, 1}, {1, 1}, {Any{Attached{{9, -4}, Rotation::from_degrees(33)}}}}}}});
  MapLayer floor{.style = {.name = "floor"}};
  floor.chunks[{0, 0}][index_in_chunk({1, 2})] = {3 | Tile::flip_diagonal};
  content.add("room", TileMap{.grid = {{28, 18}},
                              .cells = {{0, 0}, {4, 4}},
                              .tilesets = {{"ground"}},
                              .layers = {floor},
                              .objects = {{{{1, 1}, {}, {Any{Transform{{8, 4}}}, Any{Named{"door"}}}}}}});
}

void lay_out(World& world) {
  world.edit<Wrap>(main_level).area = area;
  place_map(world, "room", main_level, {-40.5F, 7.25F});
  for (const MemberInfo& orientation : type_of<Orientation>().members) {
    const Grid grid{.tile_size = {28, 18},
                    .orientation = static_cast<Orientation>(orientation.value),
                    .hex_side = 8,
                    .rows = 9,
                    .skew = {5, 2}};
    const IntBox cells{{-6, -6}, {12, 12}};
    const Entity map = make_map(world, {grid, cells, {{.name = "floor"}}, {{"ground"}}}, main_level, {3.3F, -1.7F});
    each_cell(cells, [&](Int2 cell) {
      if (Noise{.seed = map.index, .size = 5}.at(to_vec2(cell)) > 0.1F) set_tile(world, map, 0, cell, {2});
    });
  }
}

void add_painter(World& world, Random& random) {
  if (!random.chance(0.4F)) return;
  const Entity painter = spawn_prefab(world, "painter", {random.point_in(area), Rotation::facing(random.direction())});
  const List<Entity> maps = maps_in(world);
  const Entity map = random.pick(maps);
  world.add(painter, Painter{map});
  world.add(painter, Velocity{random.direction() * 170, random.symmetric(9)});
  world.add(painter, Lifetime{random.range(0.5F, 2)});
  world.add(painter, TimeScale{random.range(0.4F, 1.6F)});
  if (MapReader{world, map}.grid().orientation == Orientation::orthogonal) {
    stamp(world, map, "room", {random.between(-20, 20), 5});
  }
}

void paint(World& world, Query<const Painter, const Transform, Displacement> painters) {
  const Vec2 door = world.get<Transform>(find_named(world, "door")).position;
  for (auto [painter, at, displacement] : painters) {
    const MapReader map{world, painter.map};
    const Int2 cell = map.grid().cell_at(at.position - map.origin());
    const Tile old = map.tile(0, cell);
    displacement.push((map.origin() + map.grid().center_of(cell) - at.position) * 0.03F + normalized(door) * 0.1F);
    if (old) displacement.damp(0.9F);
    set_tile(world, painter.map, 0, cell, {(old.id() + 1) % 8});
  }
}

void rules(Game& game) {
  game.add(scene);
  add_content(game.content);
  game.on_start(lay_out);
  game.system(Phase::control, add_painter);
  game.system(Phase::forces, paint);
  game.on<AnimationFinished>([](World& world, const AnimationFinished& finished) {
    if (world.alive(finished.entity)) play(world, finished.entity, "wave");
  });
}

const Added added{{.name = "maps", .rules = rules}};

}  // namespace orrery::scenes::maps
