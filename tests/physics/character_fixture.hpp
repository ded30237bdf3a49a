#pragma once

#include "body_fixture.hpp"
#include "orrery/core/reflect.hpp"
#include "orrery/scene/edit_map.hpp"

namespace orrery::test {

/// Heroes are 12 by 16 pixels, and their position is between their feet.
struct CharacterFixture : BodyFixture {
  static constexpr Collider square_feet{.size = {12, 16}, .offset = {0, -8}};
  static constexpr Collider round_feet{.size = {12, 16}, .offset = {0, -8}, .capsule = true};

  CharacterFixture() {
    using Form = Outline::Form;
    const Picture cell{.area = {{0, 0}, {16, 16}}};
    game.content.add("ground", Tileset{{
                                   {.picture = cell, .solid = true},
                                   {.picture = cell, .shapes = {{Form::polygon, {{0, 16}, {16, 0}, {16, 16}}}}},
                                   {.picture = cell, .shapes = {{Form::polygon, {{0, 0}, {16, 16}, {0, 16}}}}},
                                   {.picture = cell, .solid = true, .one_way = true},
                               }});
    game.on<Jumped>([this](World& /*now*/, const Jumped& /*event*/) { ++jumps; });
    game.on<Landed>([this](World& /*now*/, const Landed& event) { landings.push_back(event); });
    game.on<Squeezed>([this](World& /*now*/, const Squeezed& event) { squeezed_by = event.by; });
  }

  /// "#" is a block, "/" and "L" are slopes, and "=" is one-way. Cells are 16 pixels, from (0, 0).
  Entity add_map(const std::vector<std::string>& rows) {
    const Entity map = make_map(world, {{}, {{0, 0}, {1, 1}}, {{}}, {{"ground"}}});
    for (Int2 cell; const std::string& row : rows) {
      for (cell.x = 0; const char symbol : row) {
        set_tile(world, map, 0, cell, {static_cast<std::uint32_t>(std::string_view{" #/L="}.find(symbol))});
        ++cell.x;
      }
      ++cell.y;
    }
    return map;
  }
  Entity add_wall(Box box) { return world.spawn(Transform{box.center()}, Collider{.size = box.size()}); }
  /// Its top passes through (0, 0), and falls to the right for a positive angle.
  Entity add_slope(float degrees) {
    return world.spawn(Transform{{}, Rotation::from_degrees(degrees)}, Collider{.size = {2000, 64}, .offset = {0, 32}});
  }
  /// The middle of its top is at `position`.
  Entity add_platform(Vec2 position, Vec2 velocity, bool one_way = false) {
    return add({.size = {64, 8}, .offset = {0, 4}, .one_way = one_way}, position,
               {.velocity = velocity, .kinematic = true});
  }
  void add_hero(Vec2 position, const Character& character = {}, const Collider& collider = square_feet) {
    world.destroy(hero);
    hero = world.spawn(Transform{position}, character, collider);
    step();
  }

  Character& control() { return world.edit<Character>(hero); }
  const Character& state() const { return world.get<Character>(hero); }
  Vec2 feet() const { return position_of(hero); }

  testing::AssertionResult stays_grounded(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      step();
      if (!state().grounded()) return testing::AssertionFailure() << "in the air at " << to_string(feet());
    }
    return testing::AssertionSuccess();
  }
  /// How high it gets if the button is held for so many ticks.
  float height_of_jump(int held_ticks) {
    const float start = feet().y;
    float top = start;
    for (int tick = 0; tick < 100; ++tick) {
      control().jump = tick < held_ticks;
      step();
      top = math::min(top, feet().y);
    }
    return start - top;
  }

  Entity hero, squeezed_by;
  int jumps = 0;
  std::vector<Landed> landings;
};

}  // namespace orrery::test
