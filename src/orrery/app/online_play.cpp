#include "orrery/app/online_play.hpp"

namespace orrery {

void OnlinePlay::start() {
  order([](OnlineMatch& match) { match.start(); });
}

void OnlinePlay::set_ready(bool is_ready) {
  order([is_ready](OnlineMatch& match) { match.set_ready(is_ready); });
}

void OnlinePlay::set_paused(bool is_paused) {
  order([is_paused](OnlineMatch& match) { match.set_paused(is_paused); });
}

void OnlinePlay::remove(std::uint32_t peer_id) {
  order([peer_id](OnlineMatch& match) { match.remove(peer_id); });
}

void OnlinePlay::leave() { wants_to_leave_ = match_ || wish_; }

MatchStatus OnlinePlay::status() const {
  if (match_) return match_->status();
  return wish_ ? MatchStatus::connecting : MatchStatus::ended;
}

void OnlinePlay::wish_for(Wish wish) {
  if (match_) return;
  wish_ = std::make_unique<Wish>(std::move(wish));
  errors_.clear();
}

/// View code may be running inside the match's own `update`.
void OnlinePlay::order(std::function<void(OnlineMatch&)> function) {
  if (match_ || wish_) orders_.push_back(std::move(function));
}

}  // namespace orrery
