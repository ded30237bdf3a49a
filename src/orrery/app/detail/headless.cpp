#include "orrery/app/detail/headless.hpp"

#include "orrery/app/detail/outputs.hpp"
#include "orrery/app/detail/screen.hpp"
#include "orrery/app/detail/start.hpp"
#include "orrery/timeline/recorder.hpp"

namespace orrery::app {
namespace {

/// Runs a Timeline or a Playback on by calling `advance`, and obeys `--screenshot`. The last half second is drawn for
/// that, so that it has the camera and particles that a player would see.
template <class Source, class Advance>
Errors run_ticks(const Launch& launch, Source& source, std::uint64_t ticks, Advance advance) {
  const std::string& picture = launch.request.screenshot;
  const std::uint64_t drawn = picture.empty() ? 0 : math::min<std::uint64_t>(ticks, source.world().ticks(0.5F));
  const auto run_tick = [&] {
    source.clear_cues();
    advance();
  };
  for (std::uint64_t i = drawn; i < ticks; ++i) run_tick();
  if (picture.empty()) return {};

  Window window = *Window::open({.size = window_size_for(launch.view.camera), .hidden = true});
  StageView stage{launch.game, launch.menus};
  Renderer renderer{window, view_of(launch, stage, launch.request.shows_physics)};
  DialogueStills stills{launch};
  const auto overlay = [&](Canvas& canvas) { stills.draw(canvas, source.world()); };
  if (drawn == 0) renderer.draw({.world = source.world(), .overlay = overlay});
  for (std::uint64_t i = 0; i < drawn; ++i) {
    run_tick();
    renderer.draw({.world = source.world(), .seconds = source.world().dt(), .cues = source.cues(), .overlay = overlay});
  }
  return write_screenshot(launch, renderer);
}

}  // namespace

void play_headless(const Launch& launch) {
  const Request& request = launch.request;
  Timeline timeline{starting_world(launch, false)};
  const World& world = timeline.world();
  const LocalPlayers players{world, request};
  std::optional<Recorder> recorder;
  if (!request.record.empty()) timeline.record_to(&recorder.emplace(*Recorder::start(world, {.path = request.record})));

  Errors errors = run_ticks(launch, timeline, request.ticks.value_or(default_ticks),
                            [&] { timeline.advance(players.input(world, players.seats())); });
  if (recorder) append(errors, recorder->finish(world));
  end_with(launch, world, std::move(errors));
}

void replay_headless(const Launch& launch, Playback& playback) {
  const Request& request = launch.request;
  fail_on(playback.errors());
  const std::uint64_t ticks = request.to.value_or(playback.replay().last_tick()) - playback.tick();
  Errors errors = run_ticks(launch, playback, ticks, [&] {
    if (!playback.step()) fail(to_string(playback.errors()));
  });
  append(errors, record_start_of(launch, playback));
  end_with(launch, playback.world(), std::move(errors));
}

}  // namespace orrery::app
