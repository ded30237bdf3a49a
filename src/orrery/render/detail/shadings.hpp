#pragma once

#include <map>
#include <span>
#include <vector>

#include "orrery/render/detail/chain.hpp"
#include "orrery/render/detail/running_effects.hpp"
#include "orrery/world/world.hpp"

namespace orrery::detail {

/// The passes of one frame.
struct FrameChains {
  Chain screen;
  std::map<std::int16_t, Chain> layers;
};

/// Follows the Shadings of the screen and its layers as they come and go.
class Shadings {
 public:
  /// In the first frame, those that hold are at full strength at once.
  void advance(const World& world, Level level, std::span<const Player> players, float seconds);
  /// Those of entities in the order of their ids, then the pulses, then `always`. It lasts until any of them changes.
  FrameChains chains(const Content& content, std::span<const RunningPulse> pulses,
                     std::span<const Shading> always) const;

 private:
  struct Running {
    Shading shading;
    float share = 0;
    bool holds = false;
  };

  std::map<Entity, Running> running_;
  bool has_begun_ = false;
};

}  // namespace orrery::detail
