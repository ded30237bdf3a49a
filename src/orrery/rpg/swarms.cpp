#include "orrery/rpg/swarms.hpp"

#include <algorithm>

#include "orrery/logic/actor.hpp"
#include "orrery/logic/navigation.hpp"
#include "orrery/logic/vocabulary.hpp"
#include "orrery/logic/wiring.hpp"
#include "orrery/rpg/detail/rule_files.hpp"
#include "orrery/rpg/detail/swarm_layers.hpp"
#include "orrery/rpg/reach.hpp"
#include "orrery/scene/placed_map.hpp"
#include "orrery/scene/prefab.hpp"

namespace orrery::rpg {
namespace {

constexpr std::uint32_t ticks_between_looks = 10;
/// How long a point at which no swarm came up waits, unless one that it has would wait longer.
constexpr float least_rest_seconds = 5;

struct NestsAreMade {};
ORRERY_DESCRIBE(NestsAreMade);

Errors prepare_map(const Content& content, TileMap& map, Name file) {
  const SwarmLayers layers{content, map};
  for (std::size_t i = 0; i < map.layers.size(); ++i) {
    // Walls, paths, shadows and ground all pass over a layer that has parallax.
    LayerStyle& style = map.layers[i].style;
    if (layers.has(i)) style = {.name = style.name, .offset = style.offset, .parallax = {}, .visible = false};
  }
  return layers.check(file);
}

void make_nests(World& world, Entity map) {
  world.add<NestsAreMade>(map);
  const MapReader reader{world, map};
  if (!reader.source()) return;
  const SwarmLayers layers{world.content(), *reader.source()};
  const Vec2 origin = reader.origin();
  for (auto& [point, nest] : layers.nests())
    world.spawn_in(world.level_of(map), Transform{origin + point}, std::move(nest));
}

void make_all_nests(World& world) {
  List<Entity> maps;
  for (const auto [map] : world.query<Entity, With<PlacedMap>, Without<NestsAreMade>>().everywhere())
    maps.push_back(map);
  for (const Entity map : maps) make_nests(world, map);
}

using Members = std::vector<SwarmProbe::Member>;

Members spawn_swarm(World& world, Entity nest, const SwarmRule& rule) {
  std::vector<float> weights(rule.kinds.size());
  std::ranges::transform(rule.kinds, weights.begin(), &SwarmKind::weight);
  const Vec2 home = world.get<Transform>(nest).position;
  const Level level = world.level_of(nest);
  Members members;
  for (std::int32_t left = world.random().between(rule.count.least, rule.count.most); left > 0; --left) {
    const Name prefab = rule.kinds[world.random().weighted(weights)].prefab.name;
    const Entity member = spawn_prefab(world, prefab, {home}, level);
    members.push_back({member, prefab});
    if (auto* actor = world.try_edit<Actor>(member)) actor->level = world.get<Nest>(nest).level;
    // Being ready, it knows which ground would not bear it.
    ready(world, member);
    const std::optional<Vec2> at = rule.radius > 0 ? random_point_near(world, world.random(), home, rule.radius,
                                                                       traveller_of(world, member), level)
                                                   : std::nullopt;
    if (at && world.has<Transform>(member)) teleport(world, member, level, *at);
  }
  return members;
}

Members wake_nest(World& world, Entity entity, bool ignores_conditions = false) {
  const Nest nest = world.get<Nest>(entity);
  float rest_seconds = least_rest_seconds;
  for (const Ref<kind::swarm> swarm : nest.swarms) {
    const auto* rule = rules_of(world).find<SwarmRule>(swarm);
    if (!rule || nest.level < rule->levels.least || nest.level > rule->levels.most ||
        (!ignores_conditions && !passes(world, rule->when, {.self = entity})))
      continue;
    if (!world.random().chance(rule->chance)) {
      // Otherwise a player who stood by would soon see every swarm, however rare.
      rest_seconds = math::max(rest_seconds, rule->return_seconds > 0 ? rule->return_seconds : 1e6F);
      continue;
    }
    Members members = spawn_swarm(world, entity, *rule);
    auto& woken = world.edit<Nest>(entity);
    woken.members.clear();
    for (const SwarmProbe::Member& member : members) woken.members.push_back(member.entity);
    woken.present = swarm;
    fire_output(world, entity, "on_swarm");
    return members;
  }
  world.edit<Nest>(entity).rest = world.timer(rest_seconds);
  return {};
}

void mourn(World& world, Entity entity) {
  auto& nest = world.edit<Nest>(entity);
  const auto* rule = rules_of(world).find<SwarmRule>(std::exchange(nest.present, {}));
  nest.members.clear();
  nest.is_spent = rule && rule->return_seconds == 0;
  nest.rest = world.timer(rule ? rule->return_seconds : 0);
  fire_output(world, entity, "on_cleared");
}

bool is_awaited(const World& world, Entity entity, const Nest& nest) {
  const Level level = world.level_of(entity);
  float nearest = math::infinity;
  for (const auto [at] : world.query<const Transform, With<Player>>().in(level))
    nearest = math::min(nearest, length(way_between(world, level, world.get<Transform>(entity).position, at.position)));
  return nearest <= nest.wakes_within && nearest >= nest.keeps_away;
}

void tend_nests(World& world) {
  make_all_nests(world);
  List<Entity> waking;
  world.query<Entity, const Nest>().each([&](Entity entity, const Nest& nest) {
    if (nest.is_spent || (world.tick() + entity.index / 32) % ticks_between_looks != 0) return;
    if (nest.present) {
      if (std::ranges::all_of(nest.members,
                              [&world](Entity member) { return !world.alive(member) || world.has<Dead>(member); }))
        mourn(world, entity);
    } else if (nest.rest.running()) {
      world.edit<Nest>(entity).rest.advance(ticks_between_looks * world.time_scale(entity));
    } else if (is_awaited(world, entity, nest)) {
      waking.push_back(entity);
    }
  });
  for (const Entity entity : waking) {
    if (world.has<Nest>(entity)) wake_nest(world, entity);
  }
}

std::vector<SwarmProbe::Hatched> hatch(World& world, Level level, std::size_t most_members, bool ignores_conditions) {
  make_all_nests(world);
  List<Entity> empty;
  for (const auto [entity, nest] : world.query<Entity, const Nest>().in(level)) {
    if (!nest.present && !nest.is_spent) empty.push_back(entity);
  }
  std::vector<SwarmProbe::Hatched> all;
  for (std::size_t count = 0; const Entity entity : empty) {
    if (count >= most_members) break;
    Members members = wake_nest(world, entity, ignores_conditions);
    count += members.size();
    const Nest& nest = world.get<Nest>(entity);
    all.push_back({world.get<Transform>(entity).position, nest.level, nest.present.name, std::move(members)});
  }
  return all;
}

constexpr SwarmProbe swarm_probe{
    [](const World& world) {
      const std::span<const Name> names = rules_of(world).names<SwarmRule>();
      return std::vector<Name>{names.begin(), names.end()};
    },
    [](const Content& content, const TileMap& map) { return SwarmLayers{content, map}.listed(); }, hatch};

void check_swarm(const SwarmRule& rule, RuleCheck& check) {
  const auto is_nameless = [](const SwarmKind& each) { return each.prefab.name.empty(); };
  if (rule.kinds.empty() || std::ranges::any_of(rule.kinds, is_nameless))
    check.refuse("kinds", "it needs kinds, such as kinds = { rat = 3, bat = 1 }");
  if (rule.count.least < 1 || rule.count.most > 1000) check.refuse("count", "count must be from 1 to 1000");
  if (rule.levels.least < 1) check.refuse("levels", "levels start at 1");
}

}  // namespace

void swarms(Game& game) {
  game.add(stats);
  game.add(navigation);
  add_rule_kind<SwarmRule>(game, "swarm", check_swarm);
  part<Nest>(game, "A spawn point for [swarms](swarms.md).")
      .output("on_swarm", "A swarm has appeared.")
      .output("on_cleared", "Its last member is dead or gone.");
  game.content.find<RuleChecks>({})->prepare_map = prepare_map;
  game.content.add({}, swarm_probe);
  game.system(Phase::late, tend_nests).named("rpg.swarms").early().before("rpg.delays");
}

}  // namespace orrery::rpg
