#pragma once

#include <deque>
#include <span>
#include <vector>

#include "orrery/app/detail/launch.hpp"

namespace orrery::app {

/// The last half second of headless play in real time, so that `--screenshot` has the camera and particles that a
/// player would see. It is drawn afterwards, since drawing with no GPU would hold the others up.
class LastMoments {
 public:
  void follow(const World& world, std::span<const Cue> cues);
  Errors write_picture(const Launch& launch, const World& last, std::span<const Player> players,
                       Delegate<void(Canvas&)> overlay = {}) const;

 private:
  struct Moment {
    World world;
    std::vector<Cue> cues;
  };

  std::deque<Moment> moments_;
  std::vector<Cue> cues_;
};

}  // namespace orrery::app
