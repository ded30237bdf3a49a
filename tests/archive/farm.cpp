#include "archive/farm.hpp"

#include "orrery/world/states.hpp"

namespace orrery::test {
namespace {

enum class Daytime : std::uint8_t { day, night };
ORRERY_DESCRIBE(Daytime, day, night);

struct Hatch {
  Entity mother;
};
ORRERY_DESCRIBE(Hatch, mother);

struct Strut {
  std::int32_t steps_left = 12;
};
ORRERY_DESCRIBE(Strut, steps_left);

Status strut(const ActionCall& call, Strut& progress) {
  call.world.edit<Hen>(call.self).place.x += call.world.dt(call.self);
  return --progress.steps_left > 0 ? Status::running : Status::success;
}

void hatch(World& world, const Hatch& event) {
  if (!world.alive(event.mother)) return;
  const Entity chick = world.spawn(Hen{.name = concat("chick ", world.tick()), .rival = event.mother});
  world.set_parent(chick, event.mother);
}

void act(World& world, Entity hen, Random& random) {
  switch (random.below(24)) {
    case 0: world.queue_after(0.3F, Hatch{hen}); break;
    case 1: world.edit<Hen>(hen).eggs.push_back(static_cast<std::uint16_t>(random.bits())); break;
    case 2: world.add<Broody>(hen); break;
    case 3: world.remove<Broody>(hen); break;
    case 4: start_action(world, {"strut", Any{Strut{}}}, hen); break;
    case 5: world.slow(hen, 0.5F, 0.2F); break;
    case 6: world.move_to(hen, random.pick(world.cache<List<Level>>() = world.levels())); break;
    case 7: world.destroy(random.chance(0.5F) ? hen : Entity{}); break;
    default: break;
  }
}

void live(World& world, const Inputs& inputs, Random& random) {
  for (auto [entity, hen] : world.query<Entity, Hen>()) {
    if (!world.alive(entity)) continue;
    if (inputs.of({0}).pressed_within("action", 0.2F)) hen.place.y += 1;
    act(world, entity, random);
  }
  if (world.tick() % 7 == 0) world.spawn(Hen{.breed = Breed::bantam}, during(world.state<Daytime>()));
  if (world.seconds_in<Daytime>() > 1)
    world.enter(world.state<Daytime>() == Daytime::day ? Daytime::night : Daytime::day);
}

void build_barn(World& world) {
  const Level barn = world.add_level("barn");
  world.keep_awake(barn, world.random().chance(0.5F));
  world.edit<Weather>(barn).rain = world.random().unit();
}

}  // namespace

Game farm_game() {
  Game game{"farm", "1.0"};
  game.actions.add("strut", strut);
  game.on<Hatch>(hatch);
  game.on_start([](World& world) {
    for (const char* name : {"Pip", "Dot", "Æsa", "Mo"}) world.spawn(Hen{.name = name});
  });
  game.on_enter(Daytime::day, build_barn);
  game.on_exit(Daytime::night, [](World& world) { world.discard(world.find_level("barn")); });
  game.system(Phase::control, live);
  return game;
}

TickInput farm_input(std::uint64_t tick) {
  TickInput input;
  input.of({0}).join = true;
  input.of({0}).frame.set_button(0, tick % 23 < 3);
  return input;
}

}  // namespace orrery::test
