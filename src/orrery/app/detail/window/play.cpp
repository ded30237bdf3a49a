#include "orrery/app/detail/window/play.hpp"

#include <algorithm>
#include <random>

#include "orrery/app/detail/online/match_requests.hpp"
#include "orrery/app/detail/online/server_link.hpp"
#include "orrery/app/detail/online/windowed_client.hpp"
#include "orrery/app/detail/online/windowed_match.hpp"
#include "orrery/app/detail/screens/panel.hpp"
#include "orrery/app/detail/start.hpp"
#include "orrery/app/detail/window/solo_play.hpp"
#include "orrery/app/detail/window/viewer.hpp"

namespace orrery::app {
namespace {

/// A match's last world, a tick later, when all but this machine's players have left it.
World without_guests(const OnlineMatch& match) {
  World world = match.confirmed();
  TickInput input;
  for (const Player player : Inputs{world}.players())
    input.of(player).leave = std::ranges::count(match.local_players(), player) == 0;
  world.game().step(world, input);
  return world;
}

/// Solo play, and the matches and visits to servers that the game's own menus start from it.
class MenuPlay {
 public:
  MenuPlay(Station& station, SoloPlay& solo) : station_(station), solo_(solo), online_(station.launch.online) {}

  void run() try {
    while (!solo_.is_over() && play_frame(station_.screen.begin_frame())) station_.screen.end_frame();
    solo_.end();
  } catch (const std::exception& error) {
    fail(error.what() + (match_ ? match_->whereabouts() : solo_.whereabouts()));
  }

 private:
  /// Returns whether to play on.
  bool play_frame(float seconds) {
    // A save or a load that was asked for first is of the solo game.
    if (!match_ && !visit_ && !station_.launch.data.busy()) grant_wish();
    if (visit_) return play_visit_frame(seconds);
    if (!match_) show_wanted_replay();
    if (!match_) return solo_.play_frame(seconds);
    match_->play_frame(seconds);
    if (!match_->is_over()) return true;
    const bool is_closing = match_->is_closing();
    return_to_solo();
    return !is_closing;
  }

  bool play_visit_frame(float seconds) {
    visit_->play_frame(seconds);
    if (!visit_->is_over()) return true;
    const bool is_closing = visit_->is_closing();
    const Errors errors = visit_->errors();
    if (!errors.empty() && !visit_->has_connected()) station_.notices.fail("The world cannot be joined", errors);
    visit_.reset();
    solo_.resume({});
    MatchRun::report_end(online_, errors, to_string(errors));
    return !is_closing;
  }

  void show_wanted_replay() {
    const std::string path = std::exchange(station_.shell.wanted_replay, {});
    if (path.empty()) return;
    if (const Errors errors = show_replay(station_.launch, station_.screen, path); !errors.empty())
      station_.notices.fail("The replay cannot be shown", errors);
    solo_.resume({});
    // What ended the replay is not for the menus too, unless it closed the window.
    if (!station_.screen.devices.pressed(EngineKey::close)) station_.screen.begin_frame();
  }

  void grant_wish() {
    const std::unique_ptr<MatchRun::Wish> wish = MatchRun::take_wish(online_);
    if (!wish) return;
    if (const auto* joining = std::get_if<JoinRequest>(wish.get());
        joining && leads_to_server(joining->network.address, joining->network.key)) {
      visit_ = std::make_unique<WindowedClient>(station_, joining->network.address, joining->network.key);
      return;
    }
    HostRequest* hosting = std::get_if<HostRequest>(wish.get());
    shares_world_ = hosting && hosting->from_present_world;
    Result<std::unique_ptr<WindowedMatch>> opened =
        hosting ? host(std::move(*hosting))
                : WindowedMatch::join(station_, std::get<JoinRequest>(std::move(*wish)), &solo_.world());
    if (opened) {
      match_ = std::move(*opened);
      return;
    }
    station_.notices.fail(hosting ? "The match cannot be hosted" : "The match cannot be joined", opened.errors());
    MatchRun::report_end(online_, opened.errors(), to_string(opened.errors()));
  }

  Result<std::unique_ptr<WindowedMatch>> host(HostRequest request) {
    const World& present = solo_.world();
    if (!shares_world_) {
      World fresh = present.game().start({.seed = request.seed.value_or(std::random_device{}())});
      return WindowedMatch::host(station_, std::move(fresh), std::move(request), &present);
    }
    const auto playing = static_cast<std::uint32_t>(Inputs{present}.players().size());
    request.match.local_players = math::max(request.match.local_players, playing);
    return WindowedMatch::host(station_, present, std::move(request), &present);
  }

  void return_to_solo() {
    const MatchRun& run = match_->run();
    const Errors errors = match_->finish();
    const std::string last_words = run.last_words();
    if (!errors.empty()) {
      station_.notices.fail(run.has_scene() ? "The match is over" : "The match did not begin", errors);
    } else if (online_.notices && !run.is_leaving()) {
      station_.notices.show("The match is over", sentence(last_words), Tone::hint);
    }
    std::optional<World> shared;
    if (shares_world_ && run.has_scene()) shared.emplace(without_guests(run.match));
    match_.reset();
    solo_.resume(std::move(shared));
    MatchRun::report_end(online_, errors, last_words);
  }

  Station& station_;
  SoloPlay& solo_;
  OnlinePlay& online_;
  std::unique_ptr<WindowedMatch> match_;
  std::unique_ptr<WindowedClient> visit_;
  bool shares_world_ = false;
};

std::unique_ptr<WindowedMatch> open_match(Station& station) {
  const Launch& launch = station.launch;
  if (launch.request.command == Command::join) return *WindowedMatch::join(station, join_request_of(launch), nullptr);
  const std::unique_ptr<World> loaded = station.keeper.load_at_start();
  if (loaded) require_fit(launch.request, *loaded);
  World start = loaded ? std::move(*loaded) : starting_world(launch, true);
  HostRequest request = host_request_of(launch, start);
  return *WindowedMatch::host(station, std::move(start), std::move(request), nullptr);
}

void play_match(Station& station) {
  const std::unique_ptr<WindowedMatch> match = open_match(station);
  try {
    while (!match->is_over()) {
      match->play_frame(station.screen.begin_frame());
      station.screen.end_frame();
    }
  } catch (const std::exception& error) {
    fail(error.what() + match->whereabouts());
  }
  match->end();
}

void visit_server(Station& station) {
  const OnlineRequest& asked = station.launch.request.online;
  WindowedClient visit{station, asked.address, asked.key};
  while (!visit.is_over()) {
    visit.play_frame(station.screen.begin_frame());
    station.screen.end_frame();
  }
  visit.end();
}

}  // namespace

void play_in_window(const Launch& launch) {
  Screen screen{launch, *Screen::open_window(launch)};
  const Request& request = launch.request;
  const bool visits = request.command == Command::join && leads_to_server(request.online.address, request.online.key);
  require(screen.is_attended() || (request.ticks && !visits),
          "there is no display; add --headless, and --screenshot PNG to see the last tick");
  Station station{launch, screen};
  if (visits) return visit_server(station);
  if (request.is_match()) return play_match(station);
  SoloPlay solo{station};
  MenuPlay{station, solo}.run();
}

void open_editor(const Launch& launch) {
  const Request& request = launch.request;
  require(launch.open_tools, "this program was built without the editor");
  std::optional<Playback> playback;
  if (!request.file.empty()) playback = *Playback::open(*Replay::open(request.file), launch.game);
  Screen screen{
      launch,
      *Window::open({.title = launch.game.name + " - editor", .size = {1400, 860}, .hidden = request.headless})};
  require(screen.is_attended() || request.headless,
          "there is no display; add --headless, and --screenshot PNG to see it");
  if (playback) return edit_replay(launch, screen, *playback);
  Station{launch, screen}.tools().edit(nullptr, nullptr);
}

void edit_replay(const Launch& launch, Screen& screen, const Playback& playback) {
  Station{launch, screen}.tools().edit(&playback.world(), &playback.replay());
}

void take_over(const Launch& launch, Screen& screen, const Playback& playback) {
  MatchRun::take_wish(launch.online);  // The view was only watching.
  Station station{launch, screen};
  SoloPlay solo{station, playback};
  MenuPlay{station, solo}.run();
}

}  // namespace orrery::app
