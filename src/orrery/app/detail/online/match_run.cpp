#include "orrery/app/detail/online/match_run.hpp"

#include <fmt/core.h>

#include "orrery/app/detail/commands/outputs.hpp"
#include "orrery/app/detail/player/data_folder.hpp"
#include "orrery/content/project.hpp"
#include "orrery/platform/program.hpp"
#include "orrery/world/inputs.hpp"

namespace orrery::app {
namespace {

void complete(MatchOptions& options, const Launch& launch) {
  options.bots = options.bots || launch.request.bot;
  if (!options.save_key) options.save_key = launch.data.key;
  // The name and the data folder tell two players at one account apart.
  if (options.ticket.empty())
    options.ticket = user_token(concat(launch.game.name, '\n', options.name, '\n', chosen_data_root(launch.request)));
}

}  // namespace

Result<std::unique_ptr<MatchRun>> MatchRun::host(const Launch& launch, World start, HostRequest request) {
  MatchOptions& options = request.match;
  complete(options, launch);
  if (options.content.empty()) {
    options.content = launch.lone_file.empty() ? fingerprints_of_folder(launch.game)
                                               : fingerprints_of_file(launch.game, launch.lone_file);
  }
  Result<Hosting> hosting = open_hosting(request.network);
  if (!hosting) return hosting.errors();
  const bool made_up_key = request.network.key.empty(), shows_key = made_up_key || hosting->address.empty();
  auto run = std::make_unique<MatchRun>(
      launch, OnlineMatch::host(std::move(start), std::move((*hosting).transport), std::move(options)),
      Invitation{hosting->address, hosting->key, hosting->invite}, shows_key);

  if (!hosting->address.empty()) fmt::print("listening {}\n", hosting->address);
  if (made_up_key) fmt::print("key {}\n", hosting->key);
  if (shows_key) fmt::print("invite {}\n", hosting->invite);
  std::fflush(stdout);
  return run;
}

Result<std::unique_ptr<MatchRun>> MatchRun::join(const Launch& launch, JoinRequest request) {
  complete(request.match, launch);
  Result<std::unique_ptr<Transport>> transport = open_joining(request.network);
  if (!transport) return transport.errors();
  return std::make_unique<MatchRun>(launch,
                                    OnlineMatch::join(launch.game, std::move(*transport), std::move(request.match)));
}

void MatchRun::report_end(OnlinePlay& online, const Errors& errors, std::string text) {
  online.errors_ = errors;
  online.orders_.clear();
  online.wants_to_leave_ = false;
  const MatchEvent event{MatchEvent::Kind::ended, std::move(text)};
  for (const auto& handler : online.event_handlers_) handler(event);
}

MatchRun::MatchRun(const Launch& launch, OnlineMatch opened, Invitation invitation, bool shows_key)
    : match(std::move(opened)), online_(launch.online), shows_key_(shows_key) {
  online_.match_ = &match;
  online_.invitation_ = std::move(invitation);
}

MatchRun::~MatchRun() {
  online_.match_ = nullptr;
  online_.invitation_ = {};
}

void MatchRun::update(OnlineMatch::InputSource source) {
  for (const auto& order : std::exchange(online_.orders_, {})) order(match);
  if (online_.wants_to_leave_ || StopSignals::have_come()) leave();

  const Clock::time_point now = Clock::now();
  const float seconds = std::chrono::duration<float>(now - std::exchange(updated_at_, now)).count();
  match.update(seconds, source);

  const MatchStatus status = match.status();
  seconds_held_up_ = status == MatchStatus::playing && match.stats().is_waiting ? seconds_held_up_ + seconds : 0;
  if (!has_scene_ && match.has_world() && match.lobby().has_started && status != MatchStatus::catching_up)
    has_scene_ = !Inputs{match.world()}.players().empty();
  if ((status == MatchStatus::playing || status == MatchStatus::paused) && !is_leaving_) network.follow(match, seconds);
  events_ = match.take_events();
  for (const MatchEvent& event : events_) tell(event);
}

void MatchRun::tell(const MatchEvent& event) {
  const bool is_last = event.kind == MatchEvent::Kind::ended;
  const bool lacks_path = event.text.find(event.path) == std::string::npos;
  // A failure is printed by whoever ends the program, or goes back to solo play.
  if (!is_last || match.errors().empty())
    fmt::print(stderr, "{}{}\n", event.text, lacks_path ? concat(" (", event.path, ')') : "");
  if (is_last) {
    last_words_ = event.text;  // The view hears of it once it could host or join again.
    return;
  }
  for (const auto& handler : online_.event_handlers_) handler(event);
}

void MatchRun::leave() {
  if (!std::exchange(is_leaving_, true)) match.leave();
}

void MatchRun::offer_idle_input(const IdleInput& input) const {
  for (const auto& handler : online_.idle_handlers_) handler(input);
}

List<Player> MatchRun::present_players() const {
  List<Player> present;
  for (const Player player : match.local_players()) {
    if (Inputs{match.world()}.of(player).present()) present.push_back(player);
  }
  return present;
}

void MatchRun::conclude(Errors errors) const {
  const MatchStats& stats = match.stats();
  if (match.has_world()) {
    fmt::print("rollbacks {} desyncs {}\n", stats.rollbacks, stats.desyncs);
    print_checksum(match.confirmed().tick(), match.confirmed().checksum());
    std::fflush(stdout);
  }
  if (stats.desyncs > 0)
    errors.push_back({.message = "the peers' worlds came apart; `synctest` finds most causes on one machine"});
  fail_on(errors);
}

}  // namespace orrery::app
