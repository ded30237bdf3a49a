// Rocks, jellies and the wind.

#include "roids.hpp"

namespace roids {
namespace {

void drop_pickup(World& world, Vec2 position) {
  constexpr std::array odds{4.0F, 4.0F, 3.0F, 1.0F};
  const Entity pickup = launch(world, "pickup", position, world.random().direction() * 30);
  const std::size_t gift = world.random().weighted(odds);
  world.edit<Pickup>(pickup).gift = static_cast<Gift>(gift);
  world.edit<Sprite>(pickup).frame = static_cast<std::uint16_t>(gift);
}

void break_rock(World& world, Entity entity, Entity pilot) {
  const Rock rock = world.get<Rock>(entity);
  const Vec2 position = world.get<Transform>(entity).position;
  const float radius = world.get<Collider>(entity).radius;
  award(world, pilot, rock.points, Cause::rock, entity, radius, dust_color);
  if (radius > 40) world.slow(main_level, 0, 0.05F);
  world.destroy(entity);

  if (world.random().chance(0.06F)) drop_pickup(world, position);
  if (rock.splits_into.empty()) return;
  const Vec2 apart = world.random().direction();
  for (const Vec2 way : {apart, -apart}) launch_rock(world, rock.splits_into, position + way * radius * 0.6F, way);
}

/// Returns the pilot who fired it.
Entity spend(World& world, Entity shot) {
  const Entity pilot = world.get<Shot>(shot).pilot;
  if (--world.edit<Shot>(shot).hits_left == 0) world.destroy(shot);
  return pilot;
}

void bounce(World& world, Entity a, Entity b) {
  const Vec2 way = normalized(Wrap{arena}.shortest(world.get<Transform>(a).position, world.get<Transform>(b).position));
  const float closing = math::max(0.0F, dot(world.get<Velocity>(a).linear - world.get<Velocity>(b).linear, way));
  const float share = world.get<Collider>(b).radius / (world.get<Collider>(a).radius + world.get<Collider>(b).radius);
  world.edit<Velocity>(a).linear -= way * closing * 2 * share;
  world.edit<Velocity>(b).linear += way * closing * 2 * (1 - share);
}

void shoot_jelly(World& world, Entity shot, Entity jelly) {
  world.edit<Velocity>(jelly).linear += world.get<Velocity>(shot).linear / 7;
  blast(world, Cause::jelly, shot, 12, jelly_color);
  const Entity pilot = spend(world, shot);
  if (--world.edit<Jelly>(jelly).health > 0) return world.slow(jelly, 0, 0.1F);
  award(world, pilot, 300, Cause::jelly, jelly, 70, jelly_color);
  drop_pickup(world, world.get<Transform>(jelly).position);
  world.destroy(jelly);
}

/// The way to the nearest ship; far off if there is none.
Vec2 to_nearest_ship(const World& world, Vec2 from) {
  Vec2 nearest = arena.size();
  for (auto [at] : world.query<const Transform, With<Ship>>()) {
    const Vec2 way = Wrap{arena}.shortest(from, at.position);
    if (length(way) < length(nearest)) nearest = way;
  }
  return nearest;
}

void hunt(World& world, Query<Entity, Jelly, const Transform, Velocity> jellies) {
  for (auto [entity, jelly, at, velocity] : jellies) {
    const Vec2 way = to_nearest_ship(world, at.position);
    velocity.linear = lerp(velocity.linear, normalized(way) * 75, world.dt(entity));
    if (jelly.until_spit.advance(world.time_scale(entity))) launch(world, "spark", at.position, normalized(way) * 230);
    if (!jelly.until_spit.running()) jelly.until_spit = world.timer(world.random().range(2.5F, 4));
  }
}

/// It knows nothing of thrust or stuns.
void blow(World& world, Query<Displacement> things, Wind& wind, const Match& match) {
  const float dt = world.dt() * world.time_scale(main_level);
  wind.age += dt;
  if (wind.age > Wind::gust_seconds || wind.gust == Vec2{}) {
    const float speed = math::min(90 + 15 * static_cast<float>(match.wave), 220.0F);
    wind = {.gust = world.random().direction() * speed, .age = -world.random().range(5, 9)};
  }
  world.edit<Ambience>() = {"sounds/wind.ogg", wind.strength()};
  wind.blown += wind.gust * wind.strength() * dt;
  for (auto [displacement] : things) displacement.push(wind.gust * wind.strength() * world.dt());
}

}  // namespace

void hazards(Game& game) {
  game.system(Phase::control, hunt);
  game.system(Phase::forces, blow).during(Mode::play);
  game.on_exit(Mode::play, [](World& world) {
    world.edit<Wind>() = {};
    world.edit<Ambience>() = {};
  });

  on_overlap<Rock, Rock>(game, bounce);
  on_overlap<Jelly, Jelly>(game, bounce);
  on_overlap<Shot, Jelly>(game, shoot_jelly);
  on_overlap<Shot, Rock>(game,
                         [](World& world, Entity shot, Entity rock) { break_rock(world, rock, spend(world, shot)); });
  // A ship that has not crashed is shielded.
  on_overlap<Ship, Rock>(
      game, [](World& world, Entity ship, Entity rock) { break_rock(world, rock, world.get<Ship>(ship).pilot); });
}

Entity launch_rock(World& world, Name prefab, Vec2 position, Vec2 direction) {
  const Entity rock = launch(world, prefab, position, {});
  const float pace = world.random().range(0.8F, 1.2F) * (1 + 0.06F * static_cast<float>(world.get<Match>().wave));
  world.edit<Velocity>(rock).linear = direction * world.get<Rock>(rock).speed * pace;
  world.edit<Animation>(rock).speed = pace;
  world.edit<Animation>(rock).step = world.random().below(48);
  return rock;
}

Vec2 open_place(World& world) {
  Vec2 best;
  float most_room = 0;
  for (int i = 0; i < 24; ++i) {
    const Vec2 place = world.random().point_in(arena);
    float room = math::infinity;
    for (auto [at, ship] : world.query<const Transform, const Ship*, With<Collider>, Without<Lifetime>>()) {
      room = math::min(room, length(Wrap{arena}.shortest(place, at.position)) / (ship ? 2.0F : 1.0F));
    }
    if (room < most_room) continue;
    best = place;
    most_room = room;
  }
  return best;
}

void launch_wave(World& world, int wave) {
  const int pilots = static_cast<int>(world.query<const Pilot>().size());
  for (int i = 0; i < math::min(1 + wave + pilots, 12); ++i) {
    const Vec2 position = open_place(world);
    launch_rock(world, "boulder", position, world.random().direction());
  }
  for (int i = 0; i < math::min((wave + pilots - 1) / 2, 5); ++i) launch(world, "jelly", open_place(world), {});
  for (auto [entity, collider] : world.query<Entity, const Collider, Without<Player>, Without<Lifetime>>()) {
    blast(world, Cause::arrival, entity, collider.radius, Color::rgb(0x7a8cff));
  }
}

}  // namespace roids
