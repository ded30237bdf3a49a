// Choices among equals, which standard libraries make differently: forty equally near targets, many equally short
// paths, and events that fall due together.

#include "../scene.hpp"
#include "orrery/core/sort.hpp"
#include "orrery/physics/physics.hpp"
#include "orrery/scene/motion.hpp"

namespace orrery::scenes::ties {

struct Target {};
ORRERY_DESCRIBE(Target);

struct Echo {
  Entity target;
};
ORRERY_DESCRIBE(Echo, target);

struct Choices {
  Entity nearest;
  List<Entity> ranked, echoes;
  List<Int2> path;
};
ORRERY_DESCRIBE(Choices, nearest, ranked, echoes, path);

void place_targets(World& world) {
  // Each is exactly 1105 from the origin.
  for (const Vec2 corner : {Vec2{47, 1104}, {105, 1100}, {169, 1092}, {264, 1073}, {272, 1071}}) {
    for (Vec2 at : {corner, Vec2{corner.y, corner.x}}) {
      for (int turn = 0; turn < 4; ++turn, at = perpendicular(at)) world.spawn(Target{}, Collider{}, Transform{at});
    }
  }
}

void choose_targets(World& world, Query<Entity, With<Target>> targets, Choices& choices) {
  choices.ranked.clear();
  choices.path.clear();
  for (const auto [entity] : targets) choices.ranked.push_back(entity);
  sort_by(choices.ranked, [&](Entity entity) { return length(world.get<Transform>(entity).position); });
  for (const Entity target : choices.ranked) world.queue_after(0.05F, Echo{target});

  // Putting a new target in its place shuffles both the ids and the rows.
  choices.nearest = nearest(world, {.radius = 1200}, {});
  for (const Entity old : {choices.nearest, world.random().pick(choices.ranked)}) {
    if (!world.alive(old)) continue;
    const Entity fresh = world.spawn(Target{}, Collider{}, world.get<Transform>(old));
    if (world.random().chance(0.5F)) world.add<Displacement>(fresh);
    world.destroy(old);
  }
}

/// A* from corner to corner of a field with a few walls, where nearly every step ties with another.
void choose_path(Choices& choices, Random& random) {
  constexpr std::int32_t side = 12;
  constexpr Int2 goal{side - 1, side - 1};
  struct Step {
    Int2 cell, from;
    std::int32_t cost;
  };
  std::array<std::array<bool, side>, side> closed{};
  std::array<std::array<Int2, side>, side> came_from{};
  for (int i = 0; i < 10; ++i) {
    const Int2 wall{random.between(1, side - 2), random.between(1, side - 2)};
    closed[wall.y][wall.x] = true;
  }

  List<Step> open{{{}, {}, 0}};
  while (!closed[goal.y][goal.x]) {
    sort_by(open, [](const Step& step) { return step.cost - step.cell.x - step.cell.y; });
    const Step best = open.front();
    open.erase(0);
    if (std::exchange(closed[best.cell.y][best.cell.x], true)) continue;
    came_from[best.cell.y][best.cell.x] = best.from;
    std::array ways{Int2{1, 0}, Int2{0, 1}, Int2{-1, 0}, Int2{0, -1}};
    random.shuffle(ways);
    for (const Int2 way : ways) {
      const Int2 next = best.cell + way;
      if (IntBox{{}, {side, side}}.contains(next) && !closed[next.y][next.x])
        open.push_back({next, best.cell, best.cost + 1});
    }
  }
  for (Int2 cell = goal; cell != Int2{}; cell = came_from[cell.y][cell.x]) choices.path.push_back(cell);
  require(choices.path.size() == 2 * (side - 1), "the path is not one of the shortest");
}

void rules(Game& game) {
  game.add(physics);
  game.on_start(place_targets);
  game.system(Phase::control, choose_targets);
  game.system(Phase::control, choose_path);
  game.on<Echo>([](World& world, const Echo& echo) { world.edit<Choices>().echoes.push_back(echo.target); });
}

const Added added{{.name = "ties", .rules = rules, .ticks = 60}};

}  // namespace orrery::scenes::ties
