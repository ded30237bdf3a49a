#pragma once

#include <algorithm>
#include <map>
#include <string>

namespace orrery::serving {

/// Lets each of many keys do something so many times at once, and from then on once in so many seconds.
class Throttle {
 public:
  Throttle(int burst, double seconds_each) : slack_((burst - 1) * seconds_each), seconds_each_(seconds_each) {}

  /// Until the key may. 0 if it may now.
  double seconds_left(const std::string& key, double now) const {
    const auto found = rested_at_.find(key);
    const double seconds = found == rested_at_.end() ? 0 : found->second - slack_ - now;
    return seconds > 1e-3 ? seconds : 0;  // Less is only rounding.
  }

  void charge(const std::string& key, double now) {
    if (rested_at_.size() >= prune_at_) {
      std::erase_if(rested_at_, [now](const auto& each) { return each.second <= now; });
      prune_at_ = 2 * rested_at_.size() + 64;
    }
    double& rested_at = rested_at_.try_emplace(key, now).first->second;
    rested_at = std::max(rested_at, now) + seconds_each_;
  }

  void refund(const std::string& key) {
    if (const auto found = rested_at_.find(key); found != rested_at_.end()) found->second -= seconds_each_;
  }

 private:
  double slack_, seconds_each_;
  std::map<std::string, double> rested_at_;
  std::size_t prune_at_ = 0;
};

/// Whether limits by origin apply. They don't to this machine, where a load test's bots all are.
inline bool is_remote(std::string_view origin) { return !origin.empty() && !origin.starts_with("127."); }

}  // namespace orrery::serving
