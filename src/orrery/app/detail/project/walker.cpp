#include "orrery/app/detail/project/walker.hpp"

#include "orrery/app/detail/project/start_point.hpp"
#include "orrery/app/detail/project/walker_art.hpp"
#include "orrery/logic/actor.hpp"
#include "orrery/logic/dialogue.hpp"
#include "orrery/physics/collider.hpp"
#include "orrery/scene/animation.hpp"
#include "orrery/scene/motion.hpp"
#include "orrery/scene/placed_map.hpp"
#include "orrery/scene/tile_map.hpp"
#include "orrery/world/persistence.hpp"

namespace orrery::app {
namespace {

struct Wanderer {
  float speed = 0;  ///< Pixels a second.
  float height = 0;
};
ORRERY_DESCRIBE((Wanderer, seen_by(Audience::owner)), speed, height);

constexpr std::array cloaks{Color::rgb(0xffc94a), Color::rgb(0x5ad1ff), Color::rgb(0xff7aa8), Color::rgb(0x8cf08a)};

/// As much of a step as keeps the walker on a map's cells, with its head in view. A ghost may cross between maps.
Vec2 step_within_maps(const World& world, Vec2 from, Vec2 step, float height, bool is_ghost) {
  const auto allowed = [&](Vec2 point) {
    std::optional<Box> around_all;
    bool on_cell = is_ghost;
    for (const auto [entity] : world.query<Entity, With<PlacedMap>>()) {
      const MapReader map{world, entity};
      around_all = map.bounds().merged(around_all.value_or(map.bounds()));
      on_cell = on_cell || map.cells().contains(map.grid().cell_at(point - map.origin()));
    }
    return on_cell && around_all->contains(point) && point.y - height >= around_all->min.y;
  };
  for (const Vec2 part : {step, Vec2{step.x, 0}, Vec2{0, step.y}}) {
    if (allowed(from + part)) return part;
  }
  return allowed(from) ? Vec2{} : step;
}

void walk(World& world, Query<Entity, const Wanderer, const Player, const Transform, Displacement> walkers,
          const Inputs& inputs) {
  for (auto [entity, walker, player, transform, displacement] : walkers) {
    const PlayerControls controls = inputs.of(player);
    const Vec2 direction = world.has<parts::Held>(entity) ? Vec2{} : controls.axis("move");
    const Vec2 step = direction * walker.speed * (controls.held("run") ? 2.5F : 1) * inputs.dt;
    // Maps made for jumping, and worlds with gaps, have places that cannot be walked to.
    const bool is_ghost = controls.held("ghost");
    world.edit<Collider>(entity).sensor = is_ghost;
    displacement.push(step_within_maps(world, transform.position, step, walker.height, is_ghost));

    play(world, entity, direction == Vec2{} ? "stand" : "walk");
    Vec2& scale = world.edit<Sprite>(entity).scale;
    if (direction.x != 0) scale.x = math::sign(direction.x) * scale.y;
  }
}

void show_controls(Canvas& canvas, const World& world) {
  if (is_in_dialogue(world, Player{})) return;
  const float opacity = math::clamp(8 - static_cast<float>(world.tick()) * world.dt(), 0.0F, 1.0F);
  const Box screen = canvas.area();
  const float size = screen.size().y / 36;
  canvas.fill_rect({{screen.min.x, screen.max.y - 2 * size}, screen.max}, Color::rgb(0).faded(0.6F * opacity));
  canvas.text("WASD or arrows: walk     Shift: run     G: pass through walls     Backspace: rewind     F8: saves",
              {screen.center().x, screen.max.y - size},
              {.size = size, .color = Color{}.faded(opacity), .horizontal = Align::center, .vertical = Align::center});
}

}  // namespace

void add_walkers(Game& game, Name map, View& view) {
  const Result<const Atlas*> atlas = game.content.load<Atlas>(map);
  const Result<const TileMap*> first = atlas ? game.content.load<TileMap>((*atlas)->maps.front().map) : Errors{};
  const Int2 tile = first ? (*first)->grid.tile_size : Grid{}.tile_size;
  const auto cell = static_cast<float>(math::min(tile.x, tile.y));
  const float scale = math::max(1.0F, math::floor(cell / walker_art_size));
  const Name art = add_walker_art(game.content);

  game.controls.button("run", {.keys = {"leftshift", "rightshift"}, .pad = "b"});
  game.controls.button("ghost", {.keys = {"g", "/"}, .pad = "rightshoulder"});
  game.on_join([=](World& world, Player player) {
    const Collider feet{.radius = 0.3F * cell};
    const StartingPlace place =
        is_served(world) ? place_for_newcomer(world, feet) : StartingPlace{main_level, start_point(world, feet)};
    world.spawn_in(place.level, player, Wanderer{90 * scale, 0.8F * walker_art_size * scale}, Transform{place.position},
                   Displacement{}, feet, Animation{},
                   Sprite{.sheet = art,
                          .tint = cloaks[player.index % cloaks.size()],
                          .scale = {scale, scale},
                          .pivot = {0.5F, 0.8F}});
  });
  game.system(Phase::control, walk).named("walk").predicted();

  view.camera.size = Vec2{640, 360} * math::max(1.0F, math::floor(scale / 2 + 0.5F));
  view.overlay(show_controls);
}

}  // namespace orrery::app
