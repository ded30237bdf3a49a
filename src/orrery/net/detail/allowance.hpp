#pragma once

#include <algorithm>

namespace orrery::net {

/// How often something may happen: `most` times at once, and `each_second` in the long run.
class Allowance {
 public:
  Allowance(double each_second, double most) : seconds_each_(1 / each_second), most_(most) {}

  /// Until there is so much to spend. 0 if there is now.
  double seconds_left(double now, double cost = 1) const {
    const double seconds = std::max(whole_at_ - now, 0.0) + (cost - most_) * seconds_each_;
    return seconds > 1e-3 ? seconds : 0;  // Less is only rounding.
  }
  bool is_whole(double now) const { return whole_at_ <= now; }

  /// It may run into debt.
  void charge(double now, double cost = 1) { whole_at_ = std::max(whole_at_, now) + cost * seconds_each_; }
  void refund() { whole_at_ -= seconds_each_; }

  /// Returns false, and spends nothing, if there is too little left.
  bool spend(double now, double cost = 1) {
    if (seconds_left(now, cost) > 0) return false;
    charge(now, cost);
    return true;
  }

 private:
  double seconds_each_, most_, whole_at_ = 0;
};

}  // namespace orrery::net
