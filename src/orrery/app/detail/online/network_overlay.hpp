#pragma once

#include <deque>

#include "orrery/render/canvas.hpp"
#include "orrery/timeline/online_match.hpp"

namespace orrery::app {

/// A match's ping, loss, delay, rollbacks and traffic, with a graph of the last few seconds.
class NetworkOverlay {
 public:
  /// Call it after each update of the match, whether or not it is shown.
  void follow(const OnlineMatch& match, float seconds);
  void draw(Canvas& canvas) const;

 private:
  struct Sample {
    float ping_ms = 0;
    float rollback_ticks = 0;  ///< The deepest in its time.
    bool waited = false;
  };

  void draw_graph(Canvas& canvas, Box area) const;

  MatchStats stats_;
  MatchMode mode_ = MatchMode::rollback;
  std::deque<Sample> samples_;
  Sample latest_;
  float seconds_sampled_ = 0;
};

}  // namespace orrery::app
