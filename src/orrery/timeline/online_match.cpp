#include "orrery/timeline/online_match.hpp"

#include "orrery/timeline/detail/peer.hpp"

namespace orrery {
namespace {

template <class Worlds>
auto& present(Worlds& worlds) {
  require(worlds.has_value(), "the match has no world yet; ask has_world first");
  return *worlds;
}

}  // namespace

OnlineMatch OnlineMatch::host(World start, std::unique_ptr<Transport> transport, MatchOptions options) {
  return OnlineMatch{online::make_host(std::move(start), std::move(transport), std::move(options))};
}

OnlineMatch OnlineMatch::join(const Game& game, std::unique_ptr<Transport> transport, MatchOptions options) {
  return OnlineMatch{online::make_guest(game, std::move(transport), std::move(options))};
}

OnlineMatch::OnlineMatch(std::unique_ptr<online::Peer> peer) : peer_(std::move(peer)) {}
OnlineMatch::OnlineMatch(OnlineMatch&&) noexcept = default;
OnlineMatch& OnlineMatch::operator=(OnlineMatch&&) noexcept = default;
OnlineMatch::~OnlineMatch() = default;

void OnlineMatch::update(float seconds, InputSource source) { peer_->update(seconds, source); }
void OnlineMatch::start() { peer_->start(); }
void OnlineMatch::set_ready(bool is_ready) { peer_->set_ready(is_ready); }
void OnlineMatch::set_paused(bool is_paused) { peer_->set_paused(is_paused); }
void OnlineMatch::remove(std::uint32_t peer_id) { peer_->remove(peer_id); }
void OnlineMatch::leave() { peer_->leave(); }

MatchStatus OnlineMatch::status() const { return peer_->status(); }
const Errors& OnlineMatch::errors() const { return peer_->errors_; }
bool OnlineMatch::is_host() const { return peer_->is_host(); }
const MatchLobby& OnlineMatch::lobby() const { return peer_->lobby_; }
std::uint32_t OnlineMatch::own_id() const { return peer_->id_; }
std::span<const Player> OnlineMatch::local_players() const { return peer_->players_; }
const MatchStats& OnlineMatch::stats() const { return peer_->stats_; }
std::vector<MatchEvent> OnlineMatch::take_events() { return std::exchange(peer_->events_, {}); }

bool OnlineMatch::has_world() const { return peer_->worlds_.has_value(); }
const World& OnlineMatch::world() const { return present(peer_->worlds_).shown().world(); }
const World& OnlineMatch::previous() const { return present(peer_->worlds_).shown().previous(); }
float OnlineMatch::blend() const { return peer_->is_live_ ? peer_->blend_ : 1; }
const World& OnlineMatch::confirmed() const { return present(peer_->worlds_).confirmed(); }
std::span<const Cue> OnlineMatch::cues() const { return has_world() ? peer_->worlds_->cues() : std::span<const Cue>{}; }

void OnlineMatch::clear_cues() {
  if (has_world()) peer_->worlds_->clear_cues();
}

void OnlineMatch::on_correction(std::function<void(const World&)> before, std::function<void(const World&)> after) {
  peer_->watcher_ = {std::move(before), std::move(after)};
}

}  // namespace orrery
