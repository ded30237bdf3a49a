#pragma once

#include "orrery/core/math.hpp"

namespace orrery::online {

/// A guest's smooth estimate of the host's clock, from noisy readings. All is in ticks.
class ClockFollower {
 public:
  /// So many ticks pass by this machine's clock.
  void pass(double ticks) { ticks_ += ticks * rate_; }
  /// A reading that is further than `far` from the estimate replaces it.
  void read(double ticks, double far) {
    const double error = ticks - ticks_;
    if (!(math::abs(error) < far)) return void(ticks_ = ticks);
    ticks_ += 0.05 * error;
    // A host that has had to wait says nothing about its rate, so large errors count for little.
    rate_ = math::clamp(rate_ + 0.0002 * math::clamp(error, -1.0, 1.0), 0.97, 1.03);
  }

  double ticks() const { return ticks_; }
  /// How much quicker the host's clock runs than this machine's.
  double rate() const { return rate_; }

 private:
  double ticks_ = 0, rate_ = 1;
};

}  // namespace orrery::online
