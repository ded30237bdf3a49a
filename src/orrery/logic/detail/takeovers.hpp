#pragma once

#include "orrery/core/list.hpp"
#include "orrery/world/entity.hpp"

namespace orrery {
class World;
}

namespace orrery::parts {

enum class Taken : std::uint8_t { controls, screen, camera };
ORRERY_DESCRIBE(Taken, controls, screen, camera);

/// Something that `hold`, `fade_out` or `pan` has taken from a player.
struct Takeover {
  Entity body;
  Taken what = Taken::controls;

  bool operator==(const Takeover&) const = default;
};
ORRERY_DESCRIBE(Takeover, body, what);

/// All that is in force, and not already on its way back.
List<Takeover> takeovers_in(const World& world);
/// The screen and the camera take a moment.
void give_back(World& world, const Takeover& takeover);

}  // namespace orrery::parts
