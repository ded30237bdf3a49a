#pragma once

#include <optional>
#include <vector>

#include "orrery/core/color.hpp"
#include "orrery/render/detail/moment.hpp"

namespace orrery::detail {

/// What a level's Ambients come to at this hour.
struct Sky {
  struct Shelter {
    List<Vec2> corners;
    Color light;
  };

  Color light;
  Color fog{255, 255, 255, 0};
  bool tiles_cast_shadows = true;
  std::vector<Shelter> shelters;  ///< The zones in view that have their own, with those that win last.
};

/// Nothing if all that is in view is fully lit and clear, so that lights would change nothing.
std::optional<Sky> sky_of(const Moment& moment, Box visible);

}  // namespace orrery::detail
