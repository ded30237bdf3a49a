#pragma once

#include <cstdint>

#include "orrery/core/color.hpp"
#include "orrery/core/geometry.hpp"
#include "orrery/core/list.hpp"
#include "orrery/core/name.hpp"
#include "orrery/world/entity.hpp"

namespace orrery {

/// Sets a uniform of a RenderPass's shader.
struct ShaderParameter {
  Name name;
  List<float> value;  ///< For a float, int, bool or vector.
  Name image;         ///< For a sampler2D.
};
ORRERY_DESCRIBE(ShaderParameter, name, value, image);

/// One step of a chain that reworks a picture. Lengths are in the level's pixels.
struct RenderPass {
  enum class Kind : std::uint8_t {
    shader,
    greyscale,
    invert,
    blur,
    radial_blur,
    bloom,
    pixelate,
    vignette,
    grade,
    palette,
  };

  static constexpr std::size_t most_colors = 64;

  Kind kind = Kind::shader;
  float strength = 1;  ///< 0 leaves the picture as it is. Only bloom goes past 1.
  /// How far blur and bloom spread; the side of pixelate's squares; how far a shader draws outside a sprite.
  float radius = 4;
  float threshold = 0.6F;   ///< Bloom: what is brighter glows. Vignette: how far towards the corners it stays clear.
  Vec2 center{0.5F, 0.5F};  ///< Of radial_blur and vignette, as a share of the picture.
  float reach = 0.15F;      ///< Radial_blur: the share of the way to the centre that is smeared.
  Color shade{0, 0, 0};     ///< What a vignette fades to.
  /// Grade applies these, and then `table`: n slices of n by n side by side, with red across, green down and blue from
  /// slice to slice.
  float brightness = 1, contrast = 1, saturation = 1;
  Color tint;
  Name table;
  /// Palette swaps each of `from` for its like in `to`. With no `from`, every colour becomes the nearest of `to`.
  List<Color> from, to;
  Name shader;  ///< A GLSL file that defines `vec4 effect(vec2 uv)`.
  List<ShaderParameter> parameters;
};
ORRERY_DESCRIBE(RenderPass::Kind, shader, greyscale, invert, blur, radial_blur, bloom, pixelate, vignette, grade,
                palette);
ORRERY_DESCRIBE(RenderPass, kind, (strength, range(0, 100)), (radius, range(0, 1024)), (threshold, range(0, 1)), center,
                (reach, range(0, 1)), shade, (brightness, range(0, 100)), (contrast, range(0, 100)),
                (saturation, range(0, 100)), tint, table, from, to, shader, parameters);

/// Content: passes, in the order in which they run. Only the view reads these.
struct PassChain {
  List<RenderPass> pass;
};
ORRERY_DESCRIBE(PassChain, pass);

/// Runs passes on the screen, on a layer, or on the entity's own sprite. On the screen or a layer, one on an entity
/// with a Player is seen by that player alone, and one on a Zone by the players in it.
struct Shading {
  enum class On : std::uint8_t { screen, layer, sprite };

  Name chain;               ///< A PassChain,
  List<RenderPass> passes;  ///< and then these.
  On on = On::screen;
  std::int16_t layer = 0;
  float strength = 1;      ///< Multiplies that of each pass.
  float fade_seconds = 0;  ///< On the screen or a layer, how long it takes to come and to go.
};
ORRERY_DESCRIBE(Shading::On, screen, layer, sprite);
ORRERY_DESCRIBE((Shading, seen_by(Audience::everyone)), chain, passes, on, layer, (strength, range(0, 1)),
                (fade_seconds, range(0, 3600)));

/// A cue that runs passes on the screen for a while.
struct ShadingPulse {
  Name chain;
  List<RenderPass> passes;
  float strength = 1;
  float fade_in_seconds = 0.05F, hold_seconds = 0, fade_out_seconds = 0.4F;
};
ORRERY_DESCRIBE((ShadingPulse, seen_by(Audience::everyone)), chain, passes, strength, fade_in_seconds, hold_seconds,
                fade_out_seconds);

/// Changes how the entity's Sprite or TileSprite looks, at no cost in draw calls. Amounts go from 0 to 1.
struct SpriteEffect {
  float burning = 0, poisoned = 0, frozen = 0;
  Color flash{255, 255, 255, 0};  ///< It covers the sprite's colours as far as its alpha says.
  Color outline{255, 255, 255, 0};
  float outline_width = 1;  ///< In the picture's own pixels.
};
ORRERY_DESCRIBE((SpriteEffect, seen_by(Audience::everyone)), (burning, range(0, 1)), (poisoned, range(0, 1)),
                (frozen, range(0, 1)), flash, outline, (outline_width, range(0, 8)));

/// A cue that fills an entity's sprite with a colour that fades.
struct HitFlash {
  Entity entity;
  Color color;
  float seconds = 0.15F;
};
ORRERY_DESCRIBE((HitFlash, seen_by(Audience::everyone)), entity, color, seconds);

/// The entity's sprite is outlined while a local player's pointer is over one of its opaque pixels. Of several, only
/// the one in front is.
struct Hoverable {
  Color outline;
  float outline_width = 1;
};
ORRERY_DESCRIBE((Hoverable, seen_by(Audience::everyone)), outline, (outline_width, range(0, 8)));

}  // namespace orrery
