// A rotation over arrays: the loop that compilers most like to fuse.

#include "../scene.hpp"

namespace orrery::scenes::rotation {

struct Wheel {
  Rotation turn;
  List<Rotation> spins;
  List<Vec2> spokes, tips;
};
ORRERY_DESCRIBE(Wheel, turn, spins, spokes, tips);

[[gnu::noinline]] void rotate(const Rotation* __restrict by, const Vec2* __restrict from, Vec2* __restrict to,
                              std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) to[i] = by[i] * from[i];
}

void rules(Game& game) {
  game.on_start([](Wheel& wheel, Random& random) {
    wheel.turn = Rotation::from_radians(random.angle());
    for (int i = 0; i < 203; ++i) {
      wheel.spins.push_back(Rotation::from_radians(random.angle()));
      wheel.spokes.push_back(random.point_in({{-500, -500}, {500, 500}}));
    }
    wheel.tips.resize(wheel.spokes.size());
  });
  game.system(Phase::move, [](Wheel& wheel) {
    rotate(wheel.spins.data(), wheel.spokes.data(), wheel.tips.data(), wheel.tips.size());
    for (Vec2& spoke : wheel.spokes) spoke = wheel.turn * spoke;
    for (Rotation& spin : wheel.spins) spin = spin * wheel.turn;
  });
}

const Added added{{.name = "rotation", .rules = rules, .ticks = 100}};

}  // namespace orrery::scenes::rotation
