// The world layer: entities that come, go and change shape; families, levels, states, events, actions and inputs.

#include "../scene.hpp"
#include "orrery/core/text.hpp"
#include "orrery/world/bundle.hpp"
#include "orrery/world/states.hpp"

namespace orrery::scenes::colony {

enum class Season : std::int8_t { winter = -1, spring, summer };
ORRERY_DESCRIBE(Season, winter, spring, summer);

/// Its padding and its size differ between targets.
struct Ant {
  std::uint8_t caste = 0;
  std::uint64_t food = 0;
  bool asleep = false;
  List<Entity> friends;
  std::int16_t mood = 0;
  Text diary;
  Name nest;
  Any load;
  double age = 0;
};
ORRERY_DESCRIBE(Ant, caste, food, asleep, friends, mood, diary, nest, load, age);

struct Winged {};
ORRERY_DESCRIBE(Winged);

struct Hatch {
  Vec2 at;
  List<std::uint8_t> castes;
  Text motto;
};
ORRERY_DESCRIBE(Hatch, at, castes, motto);

struct Forage {
  Timer left;
};
ORRERY_DESCRIBE(Forage, left);

void hatch(World& world, const Hatch& egg) {
  const List<Level> levels = world.levels();
  const Level level = world.random().pick(levels);
  const Entity first = world.spawn_in(level, Ant{.diary = egg.motto, .nest = world.name_of(level), .load = Any{egg}});
  for (const std::uint8_t caste : egg.castes) {
    world.set_parent(world.spawn(Ant{.caste = caste, .friends = {first}}, during(world.state<Season>())), first);
  }
}

void live(World& world, Query<Entity, Ant> ants, Random& random) {
  Entity previous;
  for (auto [entity, ant] : ants) {
    ant.age += world.dt(entity);
    ant.food = mix(ant.food, previous.index);
    switch (random.below(160)) {
      case 0: world.destroy(entity); break;
      case 1: world.add<Winged>(entity); break;
      case 2: world.remove<Winged>(entity); break;
      case 3: ant.friends.push_back(previous); break;
      case 4: world.slow(entity, 0.3F, 0.2F); break;
      case 5: start_action(world, {"forage", Any{Forage{world.timer(0.4F)}}}, entity); break;
      case 6: world.queue_after(random.unit(), Hatch{.motto = concat("égg ", world.tick())}); break;
      case 7: world.move_to(entity, main_level); break;
      default: previous = entity;
    }
  }
}

void rule(World& world, Query<Entity, const Player> queens, const Inputs& inputs) {
  for (const auto [queen, player] : queens) {
    const PlayerControls controls = inputs.of(player);
    if (controls.pressed("action")) world.queue(Hatch{controls.pointer() + controls.axis("move"), {1, 200}});
    if (!controls.combo({"move.left", "action"}, 0.6F)) continue;
    const Name name = concat("nest ", world.tick() % 3);
    if (const Level old = world.find_level(name); old && old != world.level_of(queen)) world.discard(old);
    if (!world.alive(queen) || world.find_level(name)) continue;
    world.move_to(queen, world.add_level(name));
    const Entity envoy = world.spawn(Ant{.friends = {queen}}, Winged{});
    import_entities(world, export_entity(world, envoy), world.find_level(name));
  }
  if (world.seconds_in<Season>() > 1.5F) world.enter(static_cast<Season>(world.random().between(-1, 1)));
}

void rules(Game& game) {
  game.on_start([](World& world) {
    world.keep_awake(main_level);
    for (int i = 0; i < 300; ++i) hatch(world, {});
  });
  game.on_join([](World& world, Player player) { world.spawn(player); });
  game.on<Hatch>(hatch);
  game.on_command<Hatch>([](World& world, Player, const Hatch& egg) { hatch(world, egg); });
  game.on_enter(Season::winter, [](Query<Ant, With<Winged>> ants) { ants.each([](Ant& ant) { ant.asleep = true; }); });
  game.actions.add("forage", [](const ActionCall& call, Forage& forage) {
    call.world.edit<Ant>(call.self).mood -= 3;
    return forage.left.advance(call.world.time_scale(call.self)) ? Status::success : Status::running;
  });
  game.system(Phase::control, rule);
  game.system(Phase::react, live);
}

const Added added{{.name = "world", .rules = rules, .players = 3}};

}  // namespace orrery::scenes::colony
