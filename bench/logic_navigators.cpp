// Navigators in a dungeon, with colliders: a tenth roam it, and the rest chase those, while doors swing. All of the
// tick counts, physics and history included. The baseline is the goal: one frame at 60 Hz.

#include <cmath>

#include "harness.hpp"
#include "orrery/logic/navigation.hpp"
#include "rollback.hpp"
#include "rooms.hpp"

namespace orrery::bench {
namespace {

struct Hunter {
  Entity quarry;
};
ORRERY_DESCRIBE(Hunter, quarry);

struct Swinging {};
ORRERY_DESCRIBE(Swinging);

void give_orders(World& world) {
  for (const auto [entity, hunter, at] : world.query<Entity, const Hunter, const Transform>()) {
    const Travel status = world.get<Navigator>(entity).status;
    if (hunter.quarry) {
      go_to(world, entity, hunter.quarry, 24);
    } else if (status != Travel::moving && status != Travel::searching) {
      go_to(world, entity, random_point_near(world, world.random(), at.position, 640).value_or(at.position));
    }
  }
  for (const auto [door] : world.query<Entity, With<Swinging>>()) {
    if ((world.tick() + 37 * door.index) % 240 == 0) world.edit<Collider>(door).sensor ^= true;
  }
}

/// The time of a tick and its snapshot, or of a rollback frame.
template <std::uint64_t depth>
Timing navigators(std::size_t count) {
  const Rooms rooms{static_cast<std::int32_t>(std::sqrt(count * 512 * 512 / 2000)), true};
  Game game{"navigators"};
  rooms.set_up(game);
  game.system(Phase::control, give_orders);
  World world = game.start();
  world.edit<NavigationSettings>(main_level).budget *=
      static_cast<std::uint32_t>(math::max<std::size_t>(count / 2000, 1));
  Random random = Random::seeded(3, "navigators");
  const Collider body{.radius = 5};
  for (std::size_t pack = 0; pack < count / 10; ++pack) {
    const Vec2 home = Rooms::middle(rooms.free_cell(random));
    const Entity quarry = world.spawn(Transform{home}, body, Navigator{.speed = 70}, Hunter{});
    for (int hound = 0; hound < 9; ++hound) {
      world.spawn(Transform{*random_point_near(world, random, home, 800)}, body, Navigator{}, Hunter{quarry});
    }
    if (pack % 10 == 0) world.spawn(Transform{Rooms::middle(rooms.free_cell(random))}, Collider{}, Swinging{});
  }

  while (world.tick() < 300) game.step(world);
  const Timing timing = time_frames(game, world, depth);
  std::size_t moving = 0;
  for (const auto [navigator] : world.query<const Navigator>()) moving += navigator.status == Travel::moving;
  expect_same(moving > count / 2, "whether most were on the move");
  return timing;
}

const bool added = add({"logic.navigators.tick", 8, "ms/tick", {2000}, navigators<0>}) &&
                   add({"logic.navigators.rollback", 1, "ms/frame", {2000}, navigators<8>});

}  // namespace
}  // namespace orrery::bench
