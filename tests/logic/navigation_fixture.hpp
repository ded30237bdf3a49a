#pragma once

#include <gtest/gtest.h>

#include <string_view>
#include <vector>

#include "orrery/logic/navigation.hpp"
#include "orrery/physics/physics.hpp"
#include "orrery/scene/edit_map.hpp"
#include "support/worlds.hpp"

namespace orrery::test {

/// A game with navigation, and maps that are drawn as text.
struct Maze : testing::Test {
  /// Of the tiles, by their index: a wall, mud, a road and water.
  static constexpr std::string_view letters = "#m=~";

  static Game make_game() {
    Game made{"maze"};
    made.add(navigation);
    const auto costing = [](Value cost) {
      TileInfo info;
      info.properties.set("cost", std::move(cost));
      return info;
    };
    made.content.add(
        "tiles",
        Tileset{
            {{.solid = true}, costing(Value::of_integer(4)), costing(Value::of_real(0.5)), {.class_name = "Water"}}});
    made.on_start([](World& start) { start.keep_awake(main_level); });
    return made;
  }

  static Tile tile_for(char letter) { return {static_cast<std::uint32_t>(letters.find(letter) + 1)}; }
  static Vec2 middle(int x, int y) { return to_vec2({x, y}) * 16 + Vec2{8, 8}; }

  Entity draw(const std::vector<std::string>& rows, Vec2 position = {}, const Grid& grid = {}) {
    const IntBox cells{{}, {static_cast<int>(rows[0].size()), static_cast<int>(rows.size())}};
    map = make_map(world, {grid, cells, {{.name = "ground"}}, {{"tiles"}}}, main_level, position);
    each_cell(cells, [&](Int2 cell) { put(cell, rows[cell.y][cell.x]); });
    return map;
  }
  void put(Int2 cell, char letter) { set_tile(world, map, 0, cell, tile_for(letter)); }

  /// Two rooms, with a doorway at (5, 1) and another at (5, 7).
  void draw_two_rooms() {
    draw({"###########",  //
          "#         #",  //
          "#    #    #",  //
          "#    #    #",  //
          "#    #    #",  //
          "#    #    #",  //
          "#    #    #",  //
          "#         #",  //
          "###########"});
  }
  Entity add_door(int x, int y) { return world.spawn(Transform{middle(x, y)}, Collider{.sensor = true}); }
  void shut(Entity door, bool is_shut = true) { world.edit<Collider>(door).sensor = !is_shut; }

  Game game = make_game();
  World world = game.start();
  Entity map;
};

/// Rows in which each letter comes in blobs and in specks.
inline std::vector<std::string> scatter(Random& random, Int2 size, std::string_view letters) {
  std::vector<std::string> rows(size.y, std::string(size.x, ' '));
  for (int blob = random.between(0, size.x * size.y / 8); blob > 0; --blob) {
    const char letter = letters[random.below(static_cast<std::uint32_t>(letters.size()))];
    const Int2 corner{random.between(0, size.x - 1), random.between(0, size.y - 1)};
    const Int2 extent = random.chance(0.7F) ? Int2{1, 1} : Int2{random.between(1, 6), random.between(1, 6)};
    each_cell(IntBox{corner, corner + extent}.intersection({{}, size}), [&](Int2 at) { rows[at.y][at.x] = letter; });
  }
  return rows;
}

}  // namespace orrery::test
