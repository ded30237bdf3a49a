#pragma once

#include "orrery/world/content.hpp"
#include "orrery/world/world.hpp"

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

/// Content, under the empty name, in a game that has `staging`. Dialogue goes through it, so that a game with no
/// staging links none of the stock parts, whose names it may want for components of its own.
struct Takeovers {
  /// All that is in force, and not already on its way back.
  List<Takeover> (*in_force)(const World& world);
  /// The screen and the camera take a moment.
  void (*give_back)(World& world, const Takeover& takeover);
};

inline List<Takeover> takeovers_in(const World& world) {
  const auto* takeovers = world.content().find<Takeovers>({});
  return takeovers ? takeovers->in_force(world) : List<Takeover>{};
}

}  // namespace orrery::parts
