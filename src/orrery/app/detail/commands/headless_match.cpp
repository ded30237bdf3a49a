#include <thread>

#include "orrery/app/detail/commands/headless.hpp"
#include "orrery/app/detail/commands/last_moments.hpp"
#include "orrery/app/detail/commands/outputs.hpp"
#include "orrery/app/detail/online/match_requests.hpp"
#include "orrery/app/detail/online/match_run.hpp"
#include "orrery/app/detail/start.hpp"

namespace orrery::app {
namespace {

constexpr std::chrono::milliseconds update_interval{3};

Errors write_picture(const Launch& launch, const MatchRun& run, const LastMoments& moments) {
  const List<Player> players = run.has_scene() ? run.present_players() : List<Player>{};
  return moments.write_picture(launch, run.has_scene() ? run.match.confirmed() : backdrop_of(launch.game), players,
                               [&](Canvas& canvas) {
                                 if (launch.request.online.shows_network) run.network.draw(canvas);
                               });
}

std::unique_ptr<MatchRun> open_match(const Launch& launch) {
  if (launch.request.command == Command::join) return *MatchRun::join(launch, join_request_of(launch));
  World start = starting_world(launch, false);
  HostRequest request = host_request_of(launch, start);
  return *MatchRun::host(launch, std::move(start), std::move(request));
}

}  // namespace

void play_match_headless(const Launch& launch) {
  const std::unique_ptr<MatchRun> run = open_match(launch);
  OnlineMatch& match = run->match;
  const bool takes_picture = !launch.request.screenshot.empty();
  LastMoments last_moments;
  while (!run->has_ended()) {
    const auto next = std::chrono::steady_clock::now() + update_interval;
    run->update();
    if (takes_picture && run->has_scene()) last_moments.follow(match.confirmed(), match.cues());
    match.clear_cues();
    std::this_thread::sleep_until(next);
  }

  Errors errors = match.errors();
  if (match.has_world()) {
    append(errors, write_save(launch, match.confirmed()));
    if (takes_picture) append(errors, write_picture(launch, *run, last_moments));
  }
  run->conclude(std::move(errors));
}

}  // namespace orrery::app
