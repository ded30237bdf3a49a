#pragma once

#include "orrery/rpg/combat.hpp"

namespace orrery::rpg {

/// The feature for blasts, clouds, walls and portals.
void areas(Game& game);

struct AreaRule {
  using Kind = kind::area;

  PrefabName prefab;  ///< Shown at each of its spots.
  float radius = 24;
  float arc_degrees = 360;  ///< About the way that it was aimed.
  float delay_seconds = 0;  ///< It shows for so long before it acts.
  float seconds = 0;        ///< How long it then lasts. With 0 it acts once.
  /// It hits all who are inside so often. With 0, it hits each as they come in.
  float pulse_seconds = 0;
  float spacing = 16;  ///< Between the spots of a line. With 0 there are only its ends.
  Sides affects = Sides::foes;
  bool follows = false;  ///< It goes with whoever placed it.
  bool solid = false;    ///< Each spot is a wall.
  bool passes_walls = false;
  bool knocks_aside = false;  ///< Out of the way that it goes, rather than away from its middle.
  FileName sound;             ///< As it starts to act.
  Script on_end;
  Impact deals;
};
ORRERY_DESCRIBE(AreaRule, prefab, (radius, range(0.1, 4096)), (arc_degrees, range(0, 360)),
                (delay_seconds, range(0, 3600)), (seconds, range(0, 1e6)), (pulse_seconds, range(0, 1e6)),
                (spacing, range(0, 4096)), affects, follows, solid, passes_walls, knocks_aside, sound, on_end, deals);

/// One who is at several of its spots is in it once.
struct Area {
  Ref<kind::area> kind;
  List<Vec2> spots;  ///< From its position.
  Vec2 direction;
  Entity follows;
  Timer delay, left, pulse;
  bool has_begun = false;
  List<Entity> inside;
};
ORRERY_DESCRIBE(Area, kind, spots, direction, follows, delay, left, pulse, has_begun, inside);

/// At `at`, or along the line from there to `to`. It is owned as a shot is. Returns none if it was not made.
Entity place_area(World& world, Entity from, Name area, Vec2 at, std::optional<Vec2> to = {});

inline constexpr std::int32_t most_spots = 256;

}  // namespace orrery::rpg
