#include "orrery/app/detail/commands/last_moments.hpp"

#include "orrery/app/detail/commands/outputs.hpp"

namespace orrery::app {
namespace {

constexpr float step_seconds = 0.05F;
constexpr std::size_t most_moments = 10;

}  // namespace

void LastMoments::follow(const World& world, std::span<const Cue> cues) {
  cues_.insert(cues_.end(), cues.begin(), cues.end());
  if (!moments_.empty() && world.tick() < moments_.back().world.tick() + world.ticks(step_seconds)) return;
  if (moments_.size() == most_moments) moments_.pop_front();
  moments_.push_back({world, std::exchange(cues_, {})});
}

Errors LastMoments::write_picture(const Launch& launch, const World& last, std::span<const Player> players,
                                  Delegate<void(Canvas&)> overlay) const {
  Window window = *Window::open({.size = window_size_for(launch.view.camera), .hidden = true});
  StageView stage{launch.game, launch.menus};
  Renderer renderer{window, view_of(launch, stage, launch.request.shows_physics)};
  for (const auto& [world, cues] : moments_)
    renderer.draw({.world = world, .seconds = step_seconds, .players = players, .cues = cues});

  const auto over_all = [&](Canvas& canvas) {
    DialogueStills{launch}.draw(canvas, last);
    if (overlay) overlay(canvas);
  };
  renderer.draw({.world = last, .seconds = last.dt(), .players = players, .cues = cues_, .overlay = over_all});
  return write_screenshot(launch, renderer);
}

}  // namespace orrery::app
