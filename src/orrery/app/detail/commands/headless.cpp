#include "orrery/app/detail/commands/headless.hpp"

#include "orrery/app/detail/commands/outputs.hpp"
#include "orrery/app/detail/start.hpp"
#include "orrery/app/detail/window/screen.hpp"
#include "orrery/content/animated_png.hpp"
#include "orrery/timeline/recorder.hpp"

namespace orrery::app {
namespace {

/// How many of the run's last ticks `--capture` takes.
std::uint64_t captured_ticks(const Request& request, const World& world, std::uint64_t ticks) {
  if (request.capture.empty()) return 0;
  const std::uint64_t end = world.tick() + ticks, from = request.capture_from.value_or(world.tick());
  if (from < world.tick() || from >= end)
    fail(concat("nothing to capture from tick ", from, ": the run goes from ", world.tick(), " to ", end));
  if (end - from > world.ticks(60))
    fail(concat("a capture lasts up to a minute; give --from ", end - world.ticks(60), " or later, or stop sooner"));
  return end - from;
}

/// Runs a Timeline or a Playback on by calling `advance`, and obeys `--screenshot` and `--capture`. The half second
/// before those is drawn too, so that they have the camera and particles that a player would see.
template <class Source, class Advance>
Errors run_ticks(const Launch& launch, Source& source, std::uint64_t ticks, Advance advance) {
  const Request& request = launch.request;
  const std::uint64_t captured = captured_ticks(request, source.world(), ticks);
  const bool draws = captured > 0 || !request.screenshot.empty();
  const std::uint64_t drawn = draws ? math::min<std::uint64_t>(ticks, captured + source.world().ticks(0.5F)) : 0;
  const auto run_tick = [&] {
    source.clear_cues();
    advance();
  };
  for (std::uint64_t i = drawn; i < ticks; ++i) run_tick();
  if (!draws) return {};

  Window window = *Window::open({.size = window_size_for(launch.view.camera), .hidden = true});
  StageView stage{launch.game, launch.menus};
  Renderer renderer{window, view_of(launch, stage, launch.request.shows_physics)};
  DialogueStills stills{launch};
  const auto overlay = [&](Canvas& canvas) { stills.draw(canvas, source.world()); };
  if (drawn == 0) renderer.draw({.world = source.world(), .overlay = overlay});
  AnimatedPng film;
  const auto second = static_cast<std::uint16_t>(source.world().ticks(1));
  const auto stride = static_cast<std::uint16_t>(math::max(1, second / 20));
  for (std::uint64_t left = drawn; left > 0; --left) {
    run_tick();
    renderer.draw({.world = source.world(), .seconds = source.world().dt(), .cues = source.cues(), .overlay = overlay});
    if (left <= captured && (left - 1) % stride == 0) film.add(renderer.screenshot(), stride, second);
  }
  Errors errors = request.screenshot.empty() ? launch.game.content.take_reports() : write_screenshot(launch, renderer);
  if (captured > 0) append(errors, film.write(request.capture));
  return errors;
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
