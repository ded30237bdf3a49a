#include <orrery/orrery.hpp>

using namespace orrery;

namespace {

/// Drifts towards a player who is near. assets/prefabs/coin.toml gives it to the coins.
struct Magnetic {
  using Needs = Components<Displacement>;

  float range = 40;
  float speed = 60;
};
ORRERY_DESCRIBE(Magnetic, range, speed);

void attract(Query<const Magnetic, const Transform, Displacement> things, Query<const Transform, With<Player>> heroes,
             const Inputs& inputs) {
  for (auto [magnetic, at, displacement] : things) {
    for (auto [hero] : heroes) {
      const Vec2 way = hero.position - at.position;
      if (length(way) < magnetic.range) displacement.push(clamp_length(way, magnetic.speed * inputs.dt));
    }
  }
}

}  // namespace

int main(int argc, char** argv) {
  Game game{"@TITLE@", "0.1"};
  game.system(Phase::forces, attract);
  // from_project places the start map of assets/orrery.toml, and gives each player its prefab.
  return run(game, from_project, argc, argv);
}
