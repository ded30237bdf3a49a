#include "orrery/physics/detail/tile_clearance.hpp"
#include "orrery/physics/physics.hpp"
#include "orrery/scene/edit_map.hpp"
#include "scene/fixture.hpp"

namespace orrery::test {
namespace {

using Clearance = Fixture<physics>;

TEST_F(Clearance, NeverMissesATile) {
  Tileset tileset;
  tileset.tiles.resize(3, {.picture = {.area = {{0, 0}, {16, 16}}}});
  tileset.tiles[0].solid = true;
  tileset.tiles[1].shapes = {{.form = Outline::Form::polygon, .points = {{-5, 3}, {21, 9}, {4, 12}}}};
  tileset.tiles[2].shapes = {{.form = Outline::Form::polyline, .points = {{0, 8}, {16, 8}}}};
  game.content.add("ground", std::move(tileset));
  const Entity map = make_map(world, {{}, {{0, 0}, {1, 1}}, {{}}, {{"ground"}}});

  Random random = Random::seeded(5);
  detail::TileClearance clearance;
  int clear = 0, blocked = 0;
  for (std::uint64_t version = 1; version <= 12; ++version) {
    for (int i = 0; i < 150; ++i)
      set_tile(world, map, 0, {random.between(-60, 60), random.between(-60, 60)}, {random.below(4)});
    const Vec2 origin = world.edit<Transform>(map).position =
        version % 2 == 0 ? Vec2{} : random.point_in({{-9, -9}, {9, 9}});
    detail::SolidTiles tiles{world, map};
    const detail::TileClearance::Source source{world, {&tiles, 1}, version};
    EXPECT_FALSE(clearance.is_clear(source, {}));
    step();
    for (int i = 0; i < 1000; ++i) {
      const Box area = Box::at(random.point_in({{-1000, -1000}, {1000, 1000}}), random.point_in({{0, 0}, {70, 70}}));
      bool is_met = false;
      tiles.each_part(world, area, origin, [&](const detail::SolidTiles::Part& part) {
        is_met = is_met || part.shape.bounds().overlaps(area);
      });
      const bool is_clear = clearance.is_clear(source, area);
      ASSERT_FALSE(is_met && is_clear) << area.min.x << ' ' << area.min.y;
      clear += is_clear;
      blocked += is_met;
    }
  }
  EXPECT_GT(clear, 3000);
  EXPECT_GT(blocked, 2000);
}

}  // namespace
}  // namespace orrery::test
