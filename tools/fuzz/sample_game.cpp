#include "sample_game.hpp"

#include "orrery/physics/physics.hpp"
#include "orrery/scene/animation.hpp"
#include "orrery/scene/edit_map.hpp"
#include "orrery/scene/lifetime.hpp"
#include "orrery/scene/motion.hpp"
#include "orrery/scene/named.hpp"
#include "orrery/timeline/bot.hpp"
#include "orrery/world/states.hpp"

namespace orrery::fuzz {
namespace {

enum class Shift : std::uint8_t { day, night };
ORRERY_DESCRIBE(Shift, day, night);

struct Miner {
  Text name;
  List<Any> finds;
  std::uint32_t bumps = 0;
};
ORRERY_DESCRIBE(Miner, name, finds, bumps);

struct Dig {
  Vec2 at;
};
ORRERY_DESCRIBE(Dig, at);

struct Bell {
  Entity ringer;
};
ORRERY_DESCRIBE(Bell, ringer);

struct Rest {
  std::uint32_t ticks = 40;
};
ORRERY_DESCRIBE(Rest, ticks);

void add_content(Content& content) {
  const Outline wedge{Outline::Form::polygon, {{0, 16}, {16, 0}, {16, 16}}};
  content.add("rock", Tileset{{{.solid = true}, {.picture = {"", {{}, {16, 16}}}, .shapes = {wedge}}, {}}});
  content.add("ore", Tileset{{{.solid = true}}});
  content.add("miner", SpriteSheet{.frames = std::vector<Picture>(3),
                                   .clips = {{"walk", {{0, 0.1F}, {1, 0.1F}}}, {"dig", {{2, 0.05F}}, false}}});

  TileMap cave{.cells = {{0, 0}, {8, 4}}, .tilesets = {{"rock", 1}}};
  cave.layers = {{.kind = MapLayer::Kind::objects, .style = {.name = "things"}}, {.style = {.name = "walls"}}};
  for (std::int32_t x = 0; x < 8; ++x) cave.layers[1].chunks[{0, 0}][index_in_chunk({x, 3})] = {x == 5 ? 2U : 1U};
  const Outline hook{Outline::Form::polygon, {{0, 0}, {30, 0}, {30, 30}, {20, 10}, {0, 12}}};
  const Outline pool{Outline::Form::ellipse, {{0, 0}, {40, 0}, {40, 20}, {0, 20}}};
  cave.objects.entities = {
      {{1, 1}, {}, {Any{Transform{{60, 0}}}, Any{MapObject{1, "cave", "", hook}}, Any{Collider{.outline = true}}}},
      {{2, 1}, {}, {Any{MapObject{2, "cave", "", pool}}, Any{Collider{.outline = true, .sensor = true}}}},
      {{3, 1}, {}, {Any{TileSprite{"rock", {2}, {{-20, 0}, {-4, 16}}}}, Any{Collider{.outline = true}}}}};
  content.add("cave", std::move(cave));
}

void start(World& world) {
  const Entity cave = place_map(world, "cave");
  set_tile(world, cave, "walls", {9, 1}, tile_of(world, cave, "ore", 0));
  world.edit<Wrap>(main_level).area = {{-64, -64}, {256, 128}};

  const Level hive = world.add_level("hive");
  world.keep_awake(hive);
  const Grid hexagons{.orientation = Orientation::hexagonal, .hex_side = 8};
  const Entity comb = make_map(world, {.grid = hexagons, .layers = {{.name = "walls", .solid = true}}}, hive);
  set_tile(world, comb, "walls", {1, 1}, tile_of(world, comb, "rock", 1));
  world.spawn_in(hive, Collider{.radius = 5}, Velocity{{30, 30}, 1}, TimeScale{0.5F});
  const Entity cart =
      world.spawn(Transform{{20, 38}}, Collider{.bounce = 0.2F}, Body{.bullet = true}, ExtraShapes{{{{.radius = 3}}}});
  world.spawn(Transform{{20, 30}},
              Joint{.kind = JointKind::wheel, .a = cart, .limit = {-9, 9}, .spring = {2}, .motor = {1, 9}});
  world.spawn(Transform{{150, 0}}, Collider{.size = {12, 6}, .capsule = true}, Body{.gravity_scale = 0});
  world.edit<PhysicsSettings>().sleep_seconds = 0.05F;
  world.spawn_in(world.add_level("attic"), Named{"trunk"}, Lifetime{}, Label{"keep out"});
}

void join(World& world, Player player, const Miner& brought) {
  const Entity miner = world.spawn(player, brought, Transform{{20, 20}}, Velocity{}, Collider{.size = {10, 12}},
                                   Sprite{"miner"}, Animation{"walk"});
  world.set_parent(world.spawn(Attached{{8, 0}}, Collider{.radius = 4, .sensor = true, .owner = miner}), miner);
  start_action(world, {"rest", Any{Rest{}}}, miner);
  world.queue_after(0.5F, Bell{miner});
}

void dig(World& world, Player /*player*/, const Dig& command) {
  for (const Entity map : maps_in(world)) {
    const MapReader reader{world, map};
    if (const auto walls = reader.find_layer("walls"))
      set_tile(world, map, *walls, reader.grid().cell_at(command.at), {});
  }
}

void walk(World& world, Query<Entity, const Player, const Transform, Velocity, Miner> miners, const Inputs& inputs) {
  for (auto [entity, player, at, velocity, miner] : miners) {
    velocity.linear = inputs.of(player).axis("move") * 200;
    miner.bumps += static_cast<std::uint32_t>(contacts_of(world, entity).size());
    if (!inputs.of(player).pressed_within("action", 0.1F)) continue;
    if (miner.finds.size() < 2)
      miner.finds.push_back(Any{overlapping(world, {.radius = 30}, at).size() > 1 ? Shift::day : Shift::night});
    play(world, entity, fits(world, {}, at) ? "walk" : "dig");
  }
}

Game make_game() {
  Game game{"miners"};
  game.settings.checked = false;
  game.settings.bot_area = {{0, 0}, {128, 64}};
  game.add(physics);
  add_content(game.content);
  game.actions.add("rest", [](const ActionCall& /*call*/, Rest& rest) {
    return rest.ticks-- > 0 ? Status::running : Status::success;
  });
  game.on_start(start);
  game.on_join(join);
  game.on_command<Dig>(dig);
  game.on<Bell>([](World& world, const Bell& bell) {
    world.slow(bell.ringer, 0.5F, 1);
    world.enter(Shift::night);
  });
  game.on<Blocked>([](World& world, const Blocked& blocked) { world.cue(blocked); });
  game.on_enter(Shift::night, [](World& world) { world.spawn(Lifetime{0.5F}, during(Shift::night)); });
  game.system(Phase::control, walk);
  return game;
}

}  // namespace

const Game& sample_game() {
  static const Game game = make_game();
  return game;
}

TickInput sample_input(std::uint64_t tick) {
  TickInput input = bots_input(sample_game(), 1, 2, tick);
  input.players[0].brings = Any{Miner{"Ann"}};
  input.players[1].leave = tick % 50 == 49;
  return input;
}

World sample_world(std::uint64_t ticks) {
  World world = sample_game().start();
  while (world.tick() < ticks) sample_game().step(world, sample_input(world.tick()));
  return world;
}

}  // namespace orrery::fuzz
