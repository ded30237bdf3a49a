#include "orrery/render/detail/stage.hpp"

#include <algorithm>

#include "orrery/render/detail/switches.hpp"
#include "orrery/render/detail/tile_quads.hpp"

namespace orrery::detail {
namespace {

/// Further than any part of the text can be from the entity.
float reach_of(const Label& label) {
  return length(label.box) + 2 * label.size * static_cast<float>(label.text.size() + 1);
}

}  // namespace

void Stage::draw_level(const Options& options) {
  const double seconds = options.still ? 0 : moment->seconds();
  map_layers_.trim();
  light_map.begin(*moment, level_lens, options.light_detail, target, options.is_lit && !options.tiles_only);
  plan(options);
  find_sprites(options, seconds);

  for (const Step& step : steps_) {
    sprites_.draw_through(step.kind <= Step::Kind::map_layer ? step.layer - 1 : step.layer, level_lens);
    take(step, options, seconds);
    painter.set_emissive(false);
  }
  sprites_.draw_through(INT16_MAX, level_lens);
  light_map.finish(*moment, target);
  if (options.chains && !options.chains->screen.empty()) {
    offscreen.rework(target, options.chains->screen, level_lens, seconds);
  }
}

void Stage::take(const Step& step, const Options& options, double seconds) {
  const World& world = moment->world();
  switch (step.kind) {
    case Step::Kind::shading_start: return offscreen.open_layer(target, level_lens);
    case Step::Kind::shading_end:
      return offscreen.close_layer(target, options.chains->layers.at(step.layer), level_lens, seconds);
    case Step::Kind::map_layer: {
      const MapReader map{world, step.entity};
      painter.set_emissive(layer_switch(map, step.index, "emissive").value_or(false));
      return map_layers_.draw(step.entity, map, step.index, {level_lens, parallax_away(map, options), seconds});
    }
    case Step::Kind::label: {
      const auto* emissive = world.find<Emissive>(step.entity);
      painter.set_lens(level_lens);
      painter.set_emissive(emissive && emissive->strength > 0);
      return draw_label(step.entity);
    }
    case Step::Kind::drawing: {
      painter.set_lens(level_lens);
      Canvas canvas{*this};
      return options.drawings[step.index].draw(canvas, world);
    }
  }
}

void Stage::plan(const Options& options) {
  steps_.clear();
  for_each_map(moment->world(), moment->level(), [this](Entity entity, const MapReader& map) {
    for (std::size_t index = 0; index < map.layer_count(); ++index) {
      const LayerStyle& style = map.layer(index);
      if (style.visible && style.tint.a != 0) steps_.push_back({style.layer, Step::Kind::map_layer, entity, index});
    }
  });
  if (!options.tiles_only) {
    for (const auto [entity, at, label] :
         moment->world().query<Entity, const Transform, const Label>().in(moment->level())) {
      if (!level_lens.area().grown(reach_of(label)).contains(moment->corrected(entity, at).position)) continue;
      steps_.push_back({label.layer, Step::Kind::label, entity, 0});
    }
  }
  for (std::size_t index = 0; index < options.drawings.size(); ++index) {
    steps_.push_back({options.drawings[index].layer, Step::Kind::drawing, {}, index});
  }
  if (options.chains) {
    for (const auto& [layer, chain] : options.chains->layers) {
      steps_.insert(steps_.end(), {{layer, Step::Kind::shading_start, {}, 0}, {layer, Step::Kind::shading_end, {}, 0}});
    }
  }
  std::ranges::sort(steps_);
}

Vec2 Stage::parallax_away(const MapReader& map, const Options& options) const {
  if (options.still) return {};
  return level_lens.area().center() - map.origin() - (map.source() ? map.source()->parallax_origin : Vec2{});
}

void Stage::find_sprites(const Options& options, double seconds) {
  // Tile sprites take the parallax origin of the level's first map.
  std::optional<Vec2> away;
  for_each_map(moment->world(), moment->level(), [&](Entity, const MapReader& map) {
    if (!away) away = parallax_away(map, options);
  });
  SpriteFinder::Options search{level_lens.area().grown(1), options.sorted_layers,
                               away.value_or(options.still ? Vec2{} : level_lens.area().center()), seconds};
  sprites_.fill([&] {
    if (options.tiles_only) return;
    if (const Box wider = level_lens.area().grown(SpriteStyles::usual_reach);
        styles.begin(*moment, wider, options.flashes)) {
      search.styles = &styles;
      search.visible = wider;
    }
    finder_.add_tile_sprites(*moment, search);
    finder_.add_sprites(*moment, search);
  });
  if (search.styles) styles.finish(players);
}

void Stage::draw_label(Entity entity) {
  const Label& label = moment->world().get<Label>(entity);
  Transform at = moment->transform_of(entity, moment->world().get<Transform>(entity));
  if (level_lens.snaps) at.position = nearest_whole(at.position);
  at.position = at * (label.box * Vec2{fraction_of(label.horizontal), fraction_of(label.vertical)});
  const auto* look = moment->world().find<TextLook>(entity);
  lettering.draw(label.text, at,
                 {label.size, label.color, label.horizontal, label.vertical, label.wraps ? label.box.x : 0,
                  look ? *look : TextLook{}},
                 Blend::normal);
}

}  // namespace orrery::detail
