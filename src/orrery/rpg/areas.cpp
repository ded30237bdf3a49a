#include "orrery/rpg/areas.hpp"

#include <algorithm>

#include "orrery/logic/vocabulary.hpp"
#include "orrery/physics/collider.hpp"
#include "orrery/rpg/aiming.hpp"
#include "orrery/rpg/detail/conjuring.hpp"
#include "orrery/scene/prefab.hpp"
#include "orrery/scene/sound.hpp"

namespace orrery::rpg {
namespace {

struct Placing {
  Ref<kind::area> area;
  Place at = Place::nowhere(), to = Place::nowhere();
};
ORRERY_DESCRIBE(Placing, area, at, to);

List<Vec2> spots_along(Vec2 way, float spacing) {
  const std::int32_t gaps =
      spacing > 0 ? math::clamp(math::to_int(math::ceil(length(way) / spacing)), 0, most_spots - 1) : 1;
  List<Vec2> spots{Vec2{}};
  for (std::int32_t i = 1; i <= gaps; ++i) spots.push_back(way * (static_cast<float>(i) / static_cast<float>(gaps)));
  return spots;
}

void show_spots(World& world, Entity entity, const AreaRule& rule) {
  const Area area = world.get<Area>(entity);
  const Vec2 origin = world.get<Transform>(entity).position;
  const Rotation turn = rule.arc_degrees < 360 ? Rotation::facing(area.direction) : Rotation{};
  for (const Vec2 spot : rule.prefab.name.empty() ? List<Vec2>{} : area.spots) {
    const Entity shown = spawn_prefab(world, rule.prefab.name, {origin + spot, turn}, world.level_of(entity));
    if (rule.follows) world.add(shown, Attached{spot, turn});
    world.set_parent(shown, entity);
  }
}

void begin(World& world, Entity entity, const AreaRule& rule) {
  world.edit<Area>(entity).has_begun = true;
  if (!rule.sound.name.empty()) play_sound(world, rule.sound.name, entity);
  const Vec2 origin = world.get<Transform>(entity).position;
  for (const Vec2 spot : rule.solid ? world.get<Area>(entity).spots : List<Vec2>{})
    world.set_parent(world.spawn_in(world.level_of(entity), Transform{origin + spot}, Collider{.radius = rule.radius}),
                     entity);
}

/// For each who is inside, once.
List<Contact> contacts_of_area(const World& world, Entity entity, const AreaRule& rule) {
  const auto& area = world.get<Area>(entity);
  const auto& by = world.get<Conjured>(entity);
  const Level level = world.level_of(entity);
  const Vec2 origin = world.get<Transform>(entity).position;
  List<Contact> contacts;
  for (const Vec2 spot : area.spots) {
    const Vec2 middle = origin + spot;
    // A wall is touched from outside.
    for (const Entity other :
         actors_within(world, level, middle, rule.radius + (rule.solid ? 1 : 0), area.direction, rule.arc_degrees)) {
      if (!affects(world, by, other, rule.affects) ||
          (area.spots.size() > 1 && std::ranges::count(contacts, other, &Contact::target) > 0))
        continue;
      if (!rule.passes_walls && !rule.solid && !is_exposed(world, middle, other, by.owner)) continue;
      Vec2 away = normalized(way_between(world, level, middle, middle_of(world, other)));
      if (rule.knocks_aside) away = perpendicular(area.direction) * (cross(area.direction, away) < 0 ? -1.0F : 1.0F);
      const Vec2 far_end = origin + (2 * length(spot) > length(area.spots.back()) ? Vec2{} : area.spots.back());
      contacts.push_back({other, by.owner, entity, away != Vec2{} ? away : area.direction, 1, {middle, far_end}});
    }
  }
  return contacts;
}

/// Returns whether it goes on.
bool act(World& world, Entity entity, const AreaRule& rule, float scale) {
  if (const Entity leader = world.get<Area>(entity).follows) {
    if (!world.has<Transform>(leader) || world.has<Dead>(leader) || world.level_of(leader) != world.level_of(entity))
      return false;
    world.edit<Transform>(entity).position = middle_of(world, leader);
  }
  if (Timer& delay = world.edit<Area>(entity).delay; delay.running() && !delay.advance(scale)) return true;
  const bool is_first = !world.get<Area>(entity).has_begun;
  if (is_first) begin(world, entity, rule);

  auto& area = world.edit<Area>(entity);
  const bool pulses = rule.pulse_seconds > 0 && (is_first || area.pulse.advance(scale));
  if (pulses) area.pulse = world.timer(rule.pulse_seconds);
  area.left.advance(scale);
  const bool goes_on = area.left.running();
  if (rule.pulse_seconds > 0 && !pulses) return goes_on;

  const List<Contact> contacts = contacts_of_area(world, entity, rule);
  const List<Entity> before = std::exchange(area.inside, {});
  for (const Contact& contact : contacts) {
    if (!pulses) area.inside.push_back(contact.target);
  }
  for (const Contact& contact : contacts) {
    if (!before.contains(contact.target) && can(world, contact.target, Act::be_hit)) land(world, rule.deals, contact);
  }
  return goes_on;
}

void run_areas(World& world) {
  List<Entity> all;
  world.query<Entity, With<Area>, With<Conjured>, With<Transform>>().each(
      [&all](Entity entity) { all.push_back(entity); });
  for (const Entity entity : all) {
    if (!world.has<Area>(entity) || world.time_scale(entity) <= 0) continue;
    const auto* rule = rules_of(world).find<AreaRule>(world.get<Area>(entity).kind);
    if (!rule) {
      world.destroy(entity);
    } else if (!act(world, entity, *rule, world.time_scale(entity)) && world.has<Area>(entity)) {
      unconjure(world, entity, rule->on_end, world.get<Area>(entity).direction);
    }
  }
}

bool place_given(const ActionCall& call, const Placing& given) {
  World& world = call.world;
  if (!world.has<Transform>(call.self)) return false;
  const Vec2 at = aim_at(world, call.self, given.at, 0).to;
  const bool is_line = position_of(world, given.to).has_value();
  return bool{place_area(world, call.self, given.area.name, at,
                         is_line ? std::optional{aim_at(world, call.self, given.to, 0).to} : std::nullopt)};
}

void check_area(const AreaRule& rule, RuleCheck& check) {
  check.refuse_negative("damage", rule.deals.damage);
  if (rule.solid && rule.follows) check.refuse("solid", "what is solid cannot follow");
  if (rule.follows && rule.seconds == 0 && rule.arc_degrees == 360)
    check.refuse("follows", "it would be over at once; give it seconds");
  if (rule.seconds == 0 && (rule.solid || rule.pulse_seconds > 0))
    check.refuse(rule.solid ? "solid" : "pulse_seconds", "it would be over at once; give it seconds");
}

}  // namespace

Entity place_area(World& world, Entity from, Name area, Vec2 at, std::optional<Vec2> to) {
  const auto* rule = rules_of(world).find<AreaRule>(area);
  if (!rule || !world.has<Transform>(from)) return {};
  const Vec2 middle = middle_of(world, from);
  const Vec2 direction = direction_of(world, from, to ? Aim{at, *to} : Aim{middle, at});
  const Entity entity = conjure(world, from, {}, {rule->follows ? middle : at});
  if (!entity) return {};
  world.add(entity, Area{.kind = {area},
                         .spots = to ? spots_along(*to - at, rule->spacing) : List<Vec2>{Vec2{}},
                         .direction = direction,
                         .follows = rule->follows ? from : Entity{},
                         .delay = world.timer(rule->delay_seconds),
                         .left = world.timer(rule->seconds)});
  show_spots(world, entity, *rule);
  return entity;
}

void areas(Game& game) {
  game.add(conjuring);
  add_rule_kind<AreaRule>(game, "area", check_area);
  add_entity_action(game, "area",
                    "Places an [area](abilities.md#areas) on itself, or at a place, or from there `to` another.",
                    place_given);
  require_argument(game, "area", "area");
  game.system(Phase::react, run_areas).named("rpg.areas").early();
}

}  // namespace orrery::rpg
