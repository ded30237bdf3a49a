#pragma once

#include <map>
#include <string>

#include "orrery/net/detail/allowance.hpp"

namespace orrery::net {

/// An Allowance for each of many keys: so many times at once, and from then on once in so many seconds.
class Throttle {
 public:
  Throttle(int burst, double seconds_each) : whole_(1 / seconds_each, burst) {}

  /// Until the key may. 0 if it may now.
  double seconds_left(const std::string& key, double now) const {
    const auto found = used_.find(key);
    return found == used_.end() ? 0 : found->second.seconds_left(now);
  }

  void charge(const std::string& key, double now) {
    if (used_.size() >= prune_at_) {
      std::erase_if(used_, [now](const auto& each) { return each.second.is_whole(now); });
      prune_at_ = 2 * used_.size() + 64;
    }
    used_.try_emplace(key, whole_).first->second.charge(now);
  }

  void refund(const std::string& key) {
    if (const auto found = used_.find(key); found != used_.end()) found->second.refund();
  }

 private:
  Allowance whole_;
  std::map<std::string, Allowance> used_;
  std::size_t prune_at_ = 0;
};

/// Whether limits by origin apply. They don't to this machine, where a load test's bots all are.
inline bool is_remote(std::string_view origin) { return !origin.empty() && !origin.starts_with("127."); }

}  // namespace orrery::net
