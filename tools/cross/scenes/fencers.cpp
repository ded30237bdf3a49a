// What sprites and zones give the simulation: points, hit boxes, frame events, fitted animations and the day's clock.

#include "../scene.hpp"
#include "orrery/scene/animation.hpp"
#include "orrery/scene/daylight.hpp"
#include "orrery/scene/motion.hpp"
#include "orrery/scene/scene.hpp"
#include "orrery/scene/sprite_marks.hpp"
#include "orrery/scene/zone.hpp"

namespace orrery::scenes::fencers {

struct Fencer {
  std::uint32_t hits = 0;
  Vec2 last_thrust;
};
ORRERY_DESCRIBE(Fencer, hits, last_thrust);

constexpr Box piste{{-60, -40}, {60, 40}};

SpriteSheet sheet() {
  SpriteSheet made{.frames = std::vector<Picture>(3, {{}, {{}, {24, 30}}}),
                   .clips = {{"lunge", {{0, 0.07F}, {1, 0.11F}, {2, 0.05F}}, false}}};
  for (const float reach : {13.5F, 21.0F, 29.25F}) {
    made.marks.push_back({.pivot = Vec2{reach / 50, 0.9F},
                          .points = {{"hand", {reach, 11}, Rotation::from_degrees(reach * 3)}},
                          .boxes = {{"body", {{4, 0}, {18, 30}}}, {"blade", {{reach, 9}, {reach + 17, 12}}}},
                          .events = {"thrust"}});
  }
  return made;
}

Entity add_fencer(World& world, Random& random) {
  const Transform at{random.point_in(piste)};
  const Entity fencer =
      world.spawn(Fencer{}, at, Sprite{"fencer"}, Velocity{random.direction() * 45, random.symmetric(2)});
  world.set_parent(world.spawn(Attached{{3, -1}, Rotation::from_degrees(17)}, Pinned{"hand"}), fencer);
  play_for(world, fencer, "lunge", random.range(0.1F, 0.7F));
  return fencer;
}

void thrust(World& world, const FrameEvent& event) {
  world.edit<Fencer>(event.entity).last_thrust = point_of(world, event.entity, "hand")->position;
  for (auto [other, fencer] : world.query<Entity, Fencer>()) {
    if (other != event.entity && boxes_meet(world, event.entity, "blade", other, "body")) ++fencer.hits;
  }
}

void turn_and_lunge(World& world, const AnimationFinished& finished) {
  world.edit<Sprite>(finished.entity).scale.x *= -1;
  play_for(world, finished.entity, "lunge", 0.1F + static_cast<float>(world.get<DayClock>().hour) / 40);
}

void rules(Game& game) {
  game.add(scene);
  game.content.add("fencer", sheet());
  game.on_start([](World& world, Random& random) {
    world.edit<Wrap>(main_level).area = piste;
    world.edit<DayClock>().day_seconds = 1.7F;
    world.spawn(Transform{{5, 3}, Rotation::from_degrees(21)}, Zone{{{-50, -25}, {50, 25}}, 0, true});
    for (int count = 0; count < 12; ++count) add_fencer(world, random);
  });
  game.on_join([](World& world, Player player) { world.add(add_fencer(world, world.random()), player); });
  game.on<FrameEvent>(thrust);
  game.on<AnimationFinished>(turn_and_lunge);
}

const Added added{{.name = "fencers", .rules = rules}};

}  // namespace orrery::scenes::fencers
