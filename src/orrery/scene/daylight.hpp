#pragma once

#include <cstdint>

#include "orrery/core/color.hpp"
#include "orrery/core/list.hpp"

namespace orrery {

/// The time of day: a singleton of the world. It starts when code first edits it, or as a copy of the first entity's
/// that has one, or with these values once an Ambient follows it. It obeys the world's TimeScale.
struct DayClock {
  double hour = 8;          ///< From 0 up to 24.
  float day_seconds = 600;  ///< 0 stops it.
  std::uint32_t day = 0;    ///< How many midnights have passed.
  bool is_held = false;     ///< The engine sets it while there are players, and each is in a Zone that holds time.
};
ORRERY_DESCRIBE((DayClock, seen_by(Audience::everyone)), (hour, range(0, 24), precision(0.005)),
                (day_seconds, range(0, 1e9)), day, is_held);

/// The sky at one hour.
struct Daylight {
  float hour = 0;
  Color light;
  Color fog{255, 255, 255, 0};  ///< Its alpha is the density.
};
ORRERY_DESCRIBE(Daylight, (hour, range(0, 24)), light, fog);

/// Content: the skies of a day, in any order. Only the view reads these.
struct DayCycle {
  List<Daylight> daylight;

  /// A blue night, a misty dawn, a white noon and an amber dusk.
  static const DayCycle& standard();
  /// Blends the two skies around that hour, across midnight too. With none it is white and clear.
  Daylight at(float hour) const;
};
ORRERY_DESCRIBE(DayCycle, daylight);

}  // namespace orrery
