#pragma once

#include <algorithm>

namespace orrery::serving {

/// How often something may happen: `most` times at once, and `each_second` in the long run.
class Allowance {
 public:
  Allowance(double each_second, double most) : each_second_(each_second), most_(most), left_(most) {}

  /// Returns false, and spends nothing, if there is too little left.
  bool spend(double now, double cost = 1) {
    left_ = std::min(most_, left_ + std::max(now - at_, 0.0) * each_second_);
    at_ = now;
    if (left_ < cost) return false;
    left_ -= cost;
    return true;
  }

 private:
  double each_second_, most_, left_, at_ = 0;
};

}  // namespace orrery::serving
