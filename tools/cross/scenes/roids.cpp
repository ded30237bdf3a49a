// The rules of the example game. Its files need the content layer's libraries, so plainer prefabs stand in for them.

#include "../../../examples/roids/roids.hpp"

#include "../scene.hpp"

namespace orrery::scenes::roids_rules {

using namespace roids;

template <class... Ts>
BundledEntity thing(float radius, Ts... components) {
  return {{1, 1}, {}, {Any{Collider{.radius = radius}}, Any{Sprite{"spin"}}, Any{Animation{}}, Any{components}...}};
}

void stand_in(Game& game) {
  SpriteSheet::Clip clip;
  for (std::uint16_t frame = 0; frame < 48; ++frame) clip.steps.push_back({frame, 1 / 26.0F});
  game.content.add("spin", SpriteSheet{std::vector<Picture>(48), {clip}});

  const auto add = [&](Name name, List<BundledEntity> entities) {
    game.content.add(name, Prefab{{std::move(entities)}});
  };
  const BundledEntity flame{{2, 1}, {1, 1}, {Any{Attached{{-15, 0}}}, Any{Sprite{"spin"}}, Any{Emitter{}}}};
  for (int hits = 1; const Hull& hull : hulls)
    add(hull.prefab, {thing(15, Ship{.shot_hits = hits++, .flame = flame.id}), flame});
  add("boulder", {thing(55, Rock{20, 48, "rock"})});
  add("rock", {thing(30, Rock{50, 80, "pebble"})});
  add("pebble", {thing(16, Rock{100, 115})});
  add("jelly", {thing(27, Jelly{4}, Stunner{1.6F})});
  add("spark", {thing(10, Stunner{1.1F, true}, Lifetime{3})});
  add("pickup", {thing(28, Pickup{}, Lifetime{12})});
  game.add(roids::rules);
}

const Added added{{.name = "roids", .rules = stand_in, .ticks = 1500, .players = 4}};

}  // namespace orrery::scenes::roids_rules
