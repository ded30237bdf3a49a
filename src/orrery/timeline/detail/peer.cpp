#include "orrery/timeline/detail/peer.hpp"

#include <algorithm>

#include "orrery/archive/detail/printable.hpp"
#include "orrery/world/game.hpp"

namespace orrery::online {
namespace {

/// After a longer stall the game goes on from where it was, rather than racing to catch up.
constexpr float longest_step_seconds = 0.25F;
/// A wait for inputs that is shorter than so many ticks is made up for at once.
constexpr double clock_slack = 4;

std::uint32_t whole_ticks(double ticks) {
  return static_cast<std::uint32_t>(math::to_int(math::ceil(static_cast<float>(std::max(ticks, 0.0)))));
}

}  // namespace

Peer::Peer(const Game& game, std::unique_ptr<Transport> transport, MatchOptions options)
    : game_(game),
      options_(std::move(options)),
      transport_(std::move(transport)),
      recording_(options_.record),
      stop_tick_(options_.last_tick.value_or(no_tick)),
      fixed_delay_(options_.delay_ticks) {
  require(transport_ != nullptr, "a match needs a transport");
  require(options_.local_players <= std::min(max_match_players, game.settings.max_players),
          "local_players is more than the game or a match can take");
  require(options_.delay_ticks <= most_delay_ticks, "delay_ticks may be at most 120");
  require(options_.most_rollback_ticks <= most_rollback_ticks, "most_rollback_ticks may be at most 60");
  require(options_.timeout_seconds > 0, "timeout_seconds must be above 0");
  options_.name = archive::printable(options_.name, 64);
}

MatchStatus Peer::status() const {
  if (has_ended_) return MatchStatus::ended;
  if (!is_live_) return lobby_.has_started ? MatchStatus::catching_up : MatchStatus::lobby;
  return shown_tick() >= pause_tick_ ? MatchStatus::paused : MatchStatus::playing;
}

void Peer::update(float seconds, OnlineMatch::InputSource source) {
  require(seconds >= 0 && math::is_finite(seconds), "a match's time must go forwards");
  if (has_ended_) return;
  now_ += seconds;
  seconds = math::min(seconds, longest_step_seconds);

  constexpr int most_events = 8192;
  for (int count = 0; count < most_events && !has_ended_; ++count) {
    const std::optional<TransportEvent> event = transport_->receive();
    if (!event) break;
    receive(*event);
  }
  stats_.is_waiting = false;
  if (!has_ended_) before_ticks(seconds);
  if (has_ended_) return;
  if (is_live_) run_due_ticks(seconds, source);
  keep_stats(seconds);
  tell_of_troubles();
  after_ticks(seconds);
  if (!has_ended_) transport_->flush(now_);
}

void Peer::go_live(double clock) {
  if (!std::exchange(is_live_, true) && lobby_.mode == MatchMode::rollback && !players_.empty())
    worlds_->start_guessing();
  clock_ = clock;
}

void Peer::adapt_to_reach() {
  const double reach = ticks_in(reach_seconds_);
  const auto delay_for = [&](double ticks) {
    if (!worlds_->is_guessing()) return std::min(whole_ticks(ticks), most_delay_ticks);
    // A little delay is not felt, and spares the shortest rollbacks, which are most of them.
    const std::uint32_t unfelt = std::min(whole_ticks(ticks / 4), worlds_->confirmed().tick_rate() / 30);
    return std::min(std::max(unfelt, whole_ticks(ticks - options_.most_rollback_ticks)), most_delay_ticks);
  };
  // It falls only once there is a margin, so that it does not flutter.
  wanted_delay_ = fixed_delay_.value_or(std::clamp(wanted_delay_, delay_for(reach), delay_for(reach + 0.75)));
  const std::uint32_t limit = std::min(whole_ticks(reach + ticks_in(0.1)), options_.most_rollback_ticks);
  stats_.rollback_limit_ticks = worlds_->is_guessing() ? limit : 0;
}

void Peer::run_due_ticks(float seconds, OnlineMatch::InputSource source) {
  adapt_to_reach();
  if (const std::uint32_t depth = worlds_->correct(book_); depth > 0) {
    ++stats_.rollbacks;
    stats_.ticks_rerun += depth;
    deepest_rollback_ = std::max(deepest_rollback_, depth);
  }

  clock_ += ticks_in(seconds) * clock_speed_;
  const std::uint32_t most_ticks = whole_ticks(ticks_in(longest_step_seconds));
  std::uint32_t ticks = 0;
  for (; ticks < most_ticks && shown_tick() < limit_tick() && static_cast<double>(shown_tick() + 1) <= clock_;
       ++ticks) {
    if (inputs_) {
      inputs_->read(worlds_->shown().world(), shown_tick() + wanted_delay_, stop_tick_, source,
                    LocalInputs::Emit::of<&Peer::share>(*this));
      if (inputs_->next_tick() > inputs_->first_tick() && inputs_->next_tick() < stop_tick_) {
        stats_.delay_ticks = static_cast<std::uint32_t>(inputs_->next_tick() - shown_tick() - 1);
      }
    }
    stats_.is_waiting = !run_tick();
    if (stats_.is_waiting) break;
  }
  const auto shown = static_cast<double>(shown_tick());
  clock_ = std::min(clock_, shown + (shown_tick() < limit_tick() ? clock_slack : 1));
  blend_ = std::clamp(static_cast<float>(clock_ - shown), ticks > 0 ? 0 : blend_, 1.0F);

  // Inputs come in bursts after a loss. Spreading their ticks out keeps the worst frame short.
  const std::uint64_t until = std::min({final_ticks(), shown_tick(), limit_tick(), confirmed_tick() + ticks + 1});
  while (confirmed_tick() < until) confirm_tick();
  worlds_->release_cues(final_ticks());
}

bool Peer::run_tick() {
  if (book_.complete_ticks() + stats_.rollback_limit_ticks <= shown_tick()) return false;
  if (!worlds_->is_guessing()) return confirm_tick(), true;
  if (!worlds_->has_room_to_guess()) return false;
  worlds_->guess_next(book_);
  return true;
}

void Peer::confirm_tick() {
  if (worlds_->confirm_next(book_) || ++stats_.desyncs > most_desync_reports) return;
  tell(MatchEvent::Kind::desync,
       concat("desync: this machine got two results from the same inputs, shortly before tick ", confirmed_tick() - 1,
              "; synctest can find the cause"));
}

void Peer::note_path(const PathMeter& path) {
  stats_.ping_seconds = math::max(stats_.ping_seconds, path.round_trip());
  stats_.jitter_seconds = math::max(stats_.jitter_seconds, path.jitter());
  stats_.loss = math::max(stats_.loss, path.loss());
}

void Peer::keep_stats(float seconds) {
  stats_.ping_seconds = stats_.jitter_seconds = stats_.loss = 0;  // Until `note_path`.
  stats_.seconds_waited += stats_.is_waiting ? seconds : 0;
  stats_.bytes_sent = traffic_.sent;
  stats_.bytes_received = traffic_.received;
  stats_.rollback_ticks = std::max(stats_.rollback_ticks, deepest_rollback_);
  const double span = now_ - stats_since_;
  if (span < 1) return;
  stats_.bytes_sent_per_second = static_cast<float>(static_cast<double>(traffic_.sent - earlier_traffic_.sent) / span);
  stats_.bytes_received_per_second =
      static_cast<float>(static_cast<double>(traffic_.received - earlier_traffic_.received) / span);
  stats_.rollback_ticks = std::exchange(deepest_rollback_, 0);
  earlier_traffic_ = traffic_;
  stats_since_ = now_;
}

void Peer::tell(MatchEvent event) {
  constexpr std::size_t most_events = 256;
  if (events_.size() == most_events) events_.erase(events_.begin());
  events_.push_back(std::move(event));
}

void Peer::tell_of(const Pause& pause) {
  const bool is_paused = pause.tick != no_tick;
  tell(is_paused ? MatchEvent::Kind::paused : MatchEvent::Kind::resumed,
       concat(archive::printable(pause.by),
              is_paused ? concat(" paused the match at tick ", pause.tick) : " resumed the match"));
}

void Peer::tell_of_troubles() {
  if (inputs_) {
    for (std::string& warning : inputs_->take_warnings()) tell(MatchEvent::Kind::warning, std::move(warning));
  }
  for (Error& error : recording_.take_errors()) {
    tell(MatchEvent::Kind::warning, to_string(error));
    if (!options_.record.empty()) errors_.push_back(std::move(error));
  }
}

void Peer::end(std::string why, Errors errors) {
  has_ended_ = true;
  blend_ = 1;
  if (worlds_) {
    worlds_->withdraw_to(confirmed_tick());
    recording_.finish(worlds_->confirmed());
  }
  tell_of_troubles();
  errors_.insert(errors_.begin(), errors.begin(), errors.end());
  tell(MatchEvent::Kind::ended, std::move(why));
  transport_->flush(now_);
  transport_.reset();
}

}  // namespace orrery::online
