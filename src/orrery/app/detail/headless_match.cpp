#include <deque>
#include <thread>

#include "orrery/app/detail/headless.hpp"
#include "orrery/app/detail/match_requests.hpp"
#include "orrery/app/detail/match_run.hpp"
#include "orrery/app/detail/outputs.hpp"
#include "orrery/app/detail/start.hpp"

namespace orrery::app {
namespace {

constexpr std::chrono::milliseconds update_interval{3};

/// The last half second of a match, so that `--screenshot` has the camera and particles that a player would see. It is
/// drawn afterwards, since drawing with no GPU would hold the other peers up.
class LastMoments {
 public:
  void follow(const OnlineMatch& match) {
    cues_.insert(cues_.end(), match.cues().begin(), match.cues().end());
    const World& world = match.confirmed();
    if (!moments_.empty() && world.tick() < moments_.back().world.tick() + world.ticks(step_seconds)) return;
    if (moments_.size() == kept) moments_.pop_front();
    moments_.push_back({world, std::exchange(cues_, {})});
  }

  Errors write_picture(const Launch& launch, const MatchRun& run) const {
    Window window = *Window::open({.size = window_size_for(launch.view.camera), .hidden = true});
    StageView stage{launch.game, launch.menus};
    Renderer renderer{window, view_of(launch, stage, launch.request.shows_physics)};
    const List<Player> players = run.has_scene() ? run.present_players() : List<Player>{};
    for (const auto& [world, cues] : moments_)
      renderer.draw({.world = world, .seconds = step_seconds, .players = players, .cues = cues});

    const World last = run.has_scene() ? run.match.confirmed() : backdrop_of(launch.game);
    const auto overlay = [&](Canvas& canvas) {
      DialogueStills{launch}.draw(canvas, last);
      if (launch.request.online.shows_network) run.network.draw(canvas);
    };
    renderer.draw({.world = last, .seconds = last.dt(), .players = players, .cues = cues_, .overlay = overlay});
    return write_screenshot(launch, renderer);
  }

 private:
  static constexpr float step_seconds = 0.05F;
  static constexpr std::size_t kept = 10;

  struct Moment {
    World world;
    std::vector<Cue> cues;
  };

  std::deque<Moment> moments_;
  std::vector<Cue> cues_;
};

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
    if (takes_picture && run->has_scene()) last_moments.follow(match);
    match.clear_cues();
    std::this_thread::sleep_until(next);
  }

  Errors errors = match.errors();
  if (match.has_world()) {
    append(errors, write_save(launch, match.confirmed()));
    if (takes_picture) append(errors, last_moments.write_picture(launch, *run));
  }
  run->conclude(std::move(errors));
}

}  // namespace orrery::app
