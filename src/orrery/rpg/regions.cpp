#include "orrery/rpg/regions.hpp"

#include "orrery/logic/vocabulary.hpp"
#include "orrery/scene/motion.hpp"
#include "orrery/scene/placed_map.hpp"
#include "orrery/scene/shading.hpp"

namespace orrery::rpg {
namespace {

struct BorderIsUp {};
ORRERY_DESCRIBE(BorderIsUp);

Entity region_at(const World& world, Entity actor, Delegate<bool(const Region&)> wanted) {
  return zone_at(world, world.level_of(actor), world.get<Transform>(actor).position,
                 [&world, &wanted](Entity zone) { return world.has<Region>(zone) && wanted(world.get<Region>(zone)); });
}

void keep_peace(World& world, Entity actor) {
  const Entity region = region_at(world, actor, [](const Region& own) { return own.rules != Peace::usual; });
  const Peace peace = region ? world.get<Region>(region).rules : Peace::usual;
  if (world.get<Bearing>(actor).peace != peace) world.edit<Bearing>(actor).peace = peace;
}

void follow_players(World& world, Query<Entity, const Player, const Whereabouts*, With<Actor>> players) {
  for (const auto [actor, player, old] : players) {
    keep_peace(world, actor);
    const Entity region = region_at(world, actor, [](const Region& own) { return !own.title.empty(); });
    if (region == (old ? old->region : Entity{})) continue;
    const Text title = region ? world.get<Region>(region).title : Text{};
    if (region && (!old || title != old->title))
      world.cue(RegionEntered{player, title, world.get<Bearing>(actor).peace}, player.index);
    world.add(actor, Whereabouts{region, title});
  }
}

Box area_of(const World& world, Entity border) {
  std::optional<Box> area;
  const auto add = [&area](Box box) { area = area.value_or(box).merged(box); };
  for (const Vec2 corner : zone_corners(world, border)) add({corner, corner});
  for (const Entity map : area ? List<Entity>{} : maps_in(world, world.level_of(border)))
    add(MapReader{world, map}.bounds());
  return area.value_or(Box{});
}

/// Each edge is a zone with a Shading, which the view fades in and out by itself.
void raise_border(World& world, Entity entity) {
  const Border border = world.get<Border>(entity);
  const Box area = area_of(world, entity);
  const Level level = world.level_of(entity);
  if (area.empty()) return;
  world.add<BorderIsUp>(entity);
  world.edit<Wrap>(level).area = {
      area.min, {border.sideways ? area.max.x : area.min.x, border.up_and_down ? area.max.y : area.min.y}};

  Shading shading{.chain = border.chain.name, .fade_seconds = 0.5F};
  if (shading.chain.empty()) {
    shading.passes = {{.kind = RenderPass::Kind::radial_blur, .reach = 0.25F},
                      {.kind = RenderPass::Kind::vignette, .threshold = 0.15F, .shade = Color::rgb(0x241a3a)}};
  }
  const auto add_edge = [&](Box strip) {
    if (!strip.empty()) world.set_parent(world.spawn_in(level, Zone{strip}, shading), entity);
  };
  if (border.sideways) {
    add_edge({area.min, {area.min.x + border.width, area.max.y}});
    add_edge({{area.max.x - border.width, area.min.y}, area.max});
  }
  if (border.up_and_down) {
    add_edge({area.min, {area.max.x, area.min.y + border.width}});
    add_edge({{area.min.x, area.max.y - border.width}, area.max});
  }
}

void raise_borders(World& world, Query<Entity, With<Border>, Without<BorderIsUp>> borders) {
  for (const auto [entity] : borders) raise_border(world, entity);
}

}  // namespace

void regions(Game& game) {
  game.add(stats);
  part<Region>(game, "A zone with a [title and rules](ground.md#regions).");
  part<Border>(game, "Wraps its level, and distorts the view near the [edges](ground.md#borders).");
  game.on<Refreshed>([](World& world, const Refreshed& event) { keep_peace(world, event.sheet.entity()); });
  game.system(Phase::control, raise_borders).named("rpg.borders").early();
  game.system(Phase::collide, follow_players).named("rpg.regions");
}

}  // namespace orrery::rpg
