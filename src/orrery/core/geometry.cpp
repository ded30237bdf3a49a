#include "orrery/core/geometry.hpp"

namespace orrery {

Rotation Rotation::from_degrees(float degrees) {
  const float turned = math::wrap(degrees, -180, 180);
  if (turned == 90) return {0, 1};
  if (turned == -90) return {0, -1};
  if (turned == -180) return {-1, 0};
  return from_radians(math::radians(turned));
}

}  // namespace orrery
