#pragma once

#include "orrery/core/color.hpp"
#include "orrery/core/list.hpp"
#include "orrery/core/name.hpp"
#include "orrery/scene/transform.hpp"

namespace orrery {

/// Shines from the entity's Transform, in a level that has an Ambient. It is a point light, or with `cone_degrees` a
/// spot light, or with `shape` a picture.
struct Light {
  using Needs = Components<Transform>;

  Color color;
  float radius = 96;    ///< How far it reaches.
  float intensity = 1;  ///< Multiplies the colour. Above 1, more of its reach is fully lit.
  float falloff = 2;    ///< At distance d it has (1 - d²/radius²) to this power. 0 is an even disc.
  Vec2 offset;          ///< In the entity's own coordinates, as `direction` is.
  Rotation direction;   ///< Where a cone points, and how a shape is turned.
  float cone_degrees = 360;
  float cone_softness = 0.4F;  ///< The share of the cone's width over which it fades.
  /// An image that takes the place of the falloff. Its middle is at the light, and its longer side is twice `radius`.
  Name shape;
  float flicker = 0;  ///< The share of its intensity that it loses at its dimmest.
  float flickers_per_second = 8;
  bool shadows = false;
  float source_radius = 4;  ///< The light comes from a disc of this size: the larger, the wider the penumbra.
};
ORRERY_DESCRIBE((Light, seen_by(Audience::everyone)), color, (radius, range(0, 1e6)), (intensity, range(0, 1000)),
                (falloff, range(0, 100)), offset, direction, (cone_degrees, range(0, 360)),
                (cone_softness, range(0, 1)), shape, (flicker, range(0, 1)), (flickers_per_second, range(0, 1000)),
                shadows, (source_radius, range(0, 1e6)));

/// Blocks lights that have `shadows`, except those inside it. Its shape is the first that it has of `points`, `size`,
/// `radius`, a shape that was drawn in the editor, and the convex hull of its sprite's opaque pixels.
struct ShadowCaster {
  using Needs = Components<Transform>;

  List<Vec2> points;  ///< A polygon, which may be concave and wind either way; or the two ends of a line.
  Vec2 size;          ///< A box around the entity's position.
  float radius = 0;
  Vec2 offset;
  bool shades_itself = false;  ///< Otherwise it is lit, and its shadow starts behind it.
};
ORRERY_DESCRIBE((ShadowCaster, seen_by(Audience::everyone)), points, (size, range(0, 1e6)), (radius, range(0, 1e6)),
                offset, shades_itself);

/// The entity's Sprite, TileSprite or Label keeps its colours in the dark. It lights nothing else.
struct Emissive {
  float strength = 1;
};
ORRERY_DESCRIBE((Emissive, seen_by(Audience::everyone)), (strength, range(0, 1)));

/// The light where no Light reaches. It is a level's singleton, or a component of any entity in the level. On a Zone it
/// holds in that area alone, which is also clear of fog.
struct Ambient {
  Color color;                     ///< With `daylight`, it tints that.
  bool daylight = false;           ///< Whether the light and the fog follow the DayClock.
  Name cycle;                      ///< A DayCycle, in place of the default one. It implies `daylight`.
  Color fog{255, 255, 255, 0};     ///< Its alpha is the density. It lies over the day's fog.
  bool tiles_cast_shadows = true;  ///< Whether solid tiles do, unless a property `shadow` says otherwise.

  bool follows_clock() const { return daylight || !cycle.empty(); }
};
ORRERY_DESCRIBE((Ambient, seen_by(Audience::everyone)), color, daylight, cycle, fog, tiles_cast_shadows);

}  // namespace orrery
