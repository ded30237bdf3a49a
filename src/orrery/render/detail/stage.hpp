#pragma once

#include <optional>
#include <span>
#include <vector>

#include "orrery/render/detail/lettering.hpp"
#include "orrery/render/detail/light_map.hpp"
#include "orrery/render/detail/loose_pictures.hpp"
#include "orrery/render/detail/map_layers.hpp"
#include "orrery/render/detail/shadings.hpp"
#include "orrery/render/detail/shapes.hpp"
#include "orrery/render/detail/sprite_finder.hpp"
#include "orrery/render/detail/sprite_styles.hpp"
#include "orrery/render/view.hpp"

namespace orrery::detail {

/// All that it takes to draw a game's levels, and what a Canvas draws with.
struct Stage {
  struct Options {
    std::span<const std::int16_t> sorted_layers{};
    std::span<const LayerDrawing> drawings{};
    const FrameChains* chains = nullptr;
    std::span<const FlashingSprite> flashes{};
    float light_detail = 1;
    bool is_lit = true;
    bool tiles_only = false;
    bool still = false;  ///< With no parallax, and every animation at its start.
  };

  explicit Stage(const Content& content) : pictures(content, painter) {}

  /// Draws `moment` through `level_lens`.
  void draw_level(const Options& options);

  Target target;
  Painter painter;
  Pictures pictures;
  LoosePictures loose_pictures{painter};
  Shapes shapes{painter};
  Lettering lettering{pictures.content(), painter};
  Offscreen offscreen{pictures, painter};
  LightMap light_map{pictures, painter, shapes};
  SpriteStyles styles{pictures, painter, offscreen};

  // Of the frame being drawn.
  std::optional<Moment> moment;
  Lens level_lens, screen_lens;
  std::span<const Player> players;
  float frame_seconds = 0;

 private:
  /// Something to draw between sprites. They compare in the order of drawing.
  struct Step {
    enum class Kind : std::uint8_t { shading_start, map_layer, label, drawing, shading_end };

    std::int16_t layer;
    Kind kind;
    Entity entity;
    std::size_t index;  ///< Of the map's layer, or of the drawing.

    auto operator<=>(const Step&) const = default;
  };

  void plan(const Options& options);
  void take(const Step& step, const Options& options, double seconds);
  Vec2 parallax_away(const MapReader& map, const Options& options) const;
  void find_sprites(const Options& options, double seconds);
  void draw_label(Entity entity);

  MapLayers map_layers_{pictures, painter};
  QuadQueue sprites_{painter};
  SpriteFinder finder_{pictures, sprites_};
  std::vector<Step> steps_;
};

/// Calls `visit(Entity, const MapReader&)` for each map in the level.
template <class Function>
void for_each_map(const World& world, Level level, Function visit) {
  for (const auto [entity] : world.query<Entity, With<PlacedMap>>().in(level)) visit(entity, MapReader{world, entity});
}

}  // namespace orrery::detail
