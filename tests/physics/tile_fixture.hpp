#pragma once

#include "orrery/scene/edit_map.hpp"
#include "physics/body_fixture.hpp"

namespace orrery::test {

/// Bodies, and a map of 16-pixel tiles with two layers.
struct TileFixture : BodyFixture {
  static constexpr Tile block{1}, ramp{2}, slab{3}, notch{4}, ledge{5}, ice{6}, rubber{7}, stone{8};

  TileFixture() {
    using Form = Outline::Form;
    const Picture square{.area = {{0, 0}, {16, 16}}};
    game.content.add("ground",
                     Tileset{{
                         {.picture = square, .solid = true},
                         {.picture = square, .shapes = {{Form::polygon, {{0, 16}, {16, 0}, {16, 16}}}}},
                         {.picture = square, .shapes = {{Form::box, {{0, 8}, {16, 8}, {16, 16}, {0, 16}}}}},
                         {.picture = square, .shapes = {{Form::polygon, {{0, 0}, {8, 9}, {16, 0}, {16, 16}, {0, 16}}}}},
                         {.picture = square, .solid = true, .one_way = true},
                         {.picture = square, .solid = true, .friction = 0},
                         {.picture = square, .solid = true, .bounce = 1},
                         {.picture = square, .shapes = {{Form::ellipse, {{2, 2}, {14, 2}, {14, 14}, {2, 14}}}}},
                     }});
    map = make_map(world, {{}, {{0, 0}, {1, 1}}, {{.name = "low"}, {.name = "high"}}, {{"ground"}}});
  }

  void fill(IntBox cells, Tile tile, std::size_t layer = 0) {
    each_cell(cells, [&](Int2 cell) { set_tile(world, map, layer, cell, tile); });
  }
  /// Of any kind up to `last`, turned any way.
  void scatter_tiles(Random& random, IntBox cells, float share, Tile last, std::size_t layer = 0) {
    each_cell(cells, [&](Int2 cell) {
      const std::uint32_t turn = random.below(8) << 29, kind = 1 + random.below(last.id());
      set_tile(world, map, layer, cell, random.chance(share) ? Tile{turn | kind} : Tile{});
    });
  }

  Entity map;
};

}  // namespace orrery::test
